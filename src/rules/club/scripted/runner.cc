#include "rules/club/scripted/runner.h"

#include <algorithm>
#include <regex>
#include <span>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/club/ids.h"
#include "rules/club/limits.h"
#include "rules/club/scripted/functions.h"
#include "rules/club/scripted/sentence.h"
#include "rules/club/things.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

const Program& ProgramOf(const GameView& game) { return Club::In(game).program(); }

bool Includes(const v1::Audience& audience, const v1::Audience& readers) {
  return audience.everyone() ||
         (!readers.everyone() && std::ranges::equal(audience.seats(), readers.seats()));
}

// The words that follow a player who opens a sentence: "the Dwarves are", where the rules have
// "is".
std::string AgreeingWith(const std::string& name, const std::string& words) {
  static const std::regex verb(R"( (is|has|was|(?!versus\b)[a-z]{2,}[^s\W]s)\b)");
  if (words.starts_with("'s")) return Possessive(name).substr(name.size()) + words.substr(2);
  std::smatch match;
  if (!std::regex_search(words, match, verb, std::regex_constants::match_continuous)) return words;
  return WithVerb(name, match.str(1)).substr(name.size()) + match.suffix().str();
}

const lua::Value* FindValue(const lua::Record& record, const std::string& name) {
  const auto found = std::ranges::find(record, name, &lua::Record::value_type::first);
  return found == record.end() ? nullptr : &found->second;
}

}  // namespace

lua::Value PlayerValue(const std::string& id) {
  return id.empty() ? lua::Value() : lua::Object{kPlayerObject, id};
}
lua::Value ThingValue(const std::string& id) {
  return id.empty() ? lua::Value() : lua::Object{kThingObject, id};
}
lua::Value TextValue(const std::string& text) { return text.empty() ? lua::Value() : text; }

std::string KindOfValue(const lua::Value& value) {
  if (const auto* object = value.As<lua::Object>())
    return std::array{"a player", "a thing", "the campaign"}.at(object->type);
  if (const auto* flag = value.As<bool>()) return *flag ? "true" : "false";
  if (value.As<int64_t>() != nullptr) return "a number";
  if (value.As<std::string>() != nullptr) return "a text";
  return value.is_nil() ? "nil" : "a table";
}

absl::StatusOr<lua::Value> Runner::Run(const std::string& script) {
  const Program& program = ProgramOf(game_);
  ScriptUse& use = game_.context().scripts;
  lua::Outcome outcome = lua::Run(program.ScriptOf(script), program.functions(), *this, use.steps,
                                  lua::kMostStepsInAll / use.shares);
  if (outcome.failure) return Refusal(*outcome.failure);
  return std::move(outcome.value);
}

absl::Status Runner::Wrong(const std::string& script, const std::string& why) const {
  return Refusal({&ProgramOf(game_).ScriptOf(script), 1, why});
}

absl::Status Runner::Refusal(const lua::Failure& failure) const {
  const std::string& why = failure.message;
  return Refuse("SCRIPT_ERROR", "the rules fail at ",
                ProgramOf(game_).Where(failure, game_.settings()), ": ",
                CheckSentenceText(why).ok() ? why : Quoted(why))
      .Rule(failure.script->name())
      .Try("asking a referee to mend the rules");
}

std::optional<lua::Value> Runner::Local(const std::string& name) {
  const lua::Value* value = FindValue(scope_.locals, name);
  return value == nullptr ? std::nullopt : std::optional(*value);
}

std::optional<lua::Value> Runner::Global(const std::string& name) {
  if (name == "me" && !scope_.me.empty()) return PlayerValue(scope_.me);
  if (name == "me") throw lua::Error("there is no `me` here, since no player gives it");
  if (name == kOfCampaign) return lua::Object{kCampaignObject};
  if (name == "round") return int64_t{game_.turn()};
  if (name == "last_round") return int64_t{SettingsOf(game_).last_round()};
  if (name == "phase") return TextValue(StateOf(game_).phase);
  for (const pb::Computed& computed : SettingsOf(game_).computed()) {
    if (computed.of() == kOfCampaign && LuaName(computed.id()) == name)
      return Computed(computed, {});
  }
  return std::nullopt;
}

bool Runner::HasFunction(const std::string& name) const {
  return Readings().contains(name) || Effects().contains(name);
}

lua::Value Runner::Call(const std::string& function, const lua::List& arguments) {
  ScriptCall call(*this, function, arguments);
  if (const auto reading = Readings().find(function); reading != Readings().end())
    return reading->second(call);
  if (update_ == nullptr)
    throw lua::Error(absl::StrCat("only an effect can call `", function, "`"));
  standings_.reset();
  return Effects().at(function)(call);
}

std::vector<std::string> Runner::Names() const {
  std::vector<std::string> names = GlobalNames(SettingsOf(game_));
  for (const auto& [name, value] : scope_.locals) names.push_back(name);
  return names;
}

// A referee who is sealed and acts for a seat does not see its secrets.
void Runner::Read(const v1::Audience& audience, const std::string& what) {
  if (audience.everyone()) return;
  if (readers_ != nullptr && !Includes(audience, *readers_))
    throw lua::Error(
        absl::StrCat("the sentence has a secret that its readers may not see (", what, ")"));
  const bool is_own = scope_.sees_own_secrets && Includes(audience, Only(scope_.me)) &&
                      game_.viewer().Sees(audience);
  if (!is_own) {
    if (update_ == nullptr)
      throw lua::Error(absl::StrCat("only an effect can read that secret (", what, ")"));
    WillReveal();
    update_->Reveal();
  }
  has_read_secret_ = true;
}

void Runner::WillReveal() const {
  if (update_->is_trial()) throw lua::Stop();
}

void Runner::WillChange(int64_t events) {
  has_changed_ = true;
  ScriptUse& use = game_.context().scripts;
  use.events += events;
  if (const int most = kMostScriptEvents / use.shares; use.events > most)
    throw lua::Error(absl::StrCat("one command makes more than ", Count(most, "change")));
}

void Runner::CountDice(int64_t dice) const {
  ScriptUse& use = game_.context().scripts;
  use.dice += dice;
  if (const int most = kMostScriptDice / use.shares; use.dice > most)
    throw lua::Error(absl::StrCat("one command rolls more than ", Grouped(most), " dice"));
}

void Runner::ChargeForDepth(const std::string& thing) const {
  for (const std::string* id = &thing; !id->empty(); id = &ThingCalled(game_, *id).inside)
    Charge(4);
}

// The id `guard-40` was found by trying the 39 before it.
void Runner::ChargeForId(const std::string& id) const {
  int64_t tries = 0;
  const size_t hyphen = id.rfind('-');
  if (hyphen == std::string::npos || !absl::SimpleAtoi(id.substr(hyphen + 1), &tries)) return;
  const auto is_used = [&](const std::string& each) {
    return IsUsed(game_, game_.parts(), series::kThings, each) ||
           IsUsed(game_, game_.parts(), series::kGames, each);
  };
  if (is_used(id.substr(0, hyphen)) || is_used(id.substr(0, hyphen) + "-1"))
    Charge(4 * std::min<int64_t>(tries, kMostThings));
}

bool Runner::IsAtStake(const std::string& thing) const {
  ChargeForDepth(thing);
  Charge(std::ssize(battles::Battles::In(game_).open()) / 8);
  return !CheckNotAtStake(game_, thing, "").ok();
}

void Runner::Remember(const std::string& thing) {
  removed_.emplace(thing, NameOfThing(game_, thing));
}

const Standings& Runner::standings() {
  if (scope_.computing > 0)
    throw lua::Error("a computed value cannot read the standings, which may go by it");
  if (!standings_) {
    Charge(int64_t{10} * game_.settings().seats_size());
    standings_ = PlayerStandings(game_);
  }
  return *standings_;
}

// An amendment or a change of phases can bring an occasion round again. Secret dice have their own,
// so that no public label tells whether there were any.
const std::string& Runner::Occasion(bool secret) {
  WillReveal();
  WillChange();
  std::string& occasion = secret ? secret_occasion_ : occasion_;
  if (!occasion.empty()) return occasion;
  const std::string first = absl::StrCat(
      scope_.occasion, scope_.series.empty() ? "" : absl::StrCat(" / no. ", scope_.number),
      secret ? " / in secret" : "");
  occasion = first;
  for (int time = 2; IsUsed(game_, game_.parts(), series::kOccasions, occasion); ++time)
    occasion = absl::StrCat(first, " / ", Ordinal(time), " time");
  update_->Emit(secret ? Only(scope_.me) : Everyone(),
                Make<pb::DiceTaken>(
                    {.occasion = occasion, .series = scope_.series, .number = scope_.number}));
  return occasion;
}

// A player chooses what an action is aimed at, so that must not get them other dice.
Thrower& Runner::DiceFor(const lua::Value& subject, bool secret) {
  const auto* object = subject.As<lua::Object>();
  const bool is_player = object != nullptr && object->type == kPlayerObject;
  const std::string owner = object == nullptr ? scope_.me
                            : is_player       ? object->id
                                              : game_.map().OwnerOf(object->id);
  Thrower::Options options{.seat = scope_.series.empty() ? owner : scope_.me};
  if (object != nullptr && !is_player && IsSecret(object->id)) {
    options.audience = AudienceOfThing(game_, object->id);
  } else if (secret || scope_.secret_dice) {
    options.audience = Only(secret ? owner : scope_.me);
  }
  Read(options.audience, "a secret roll");

  options.label = Occasion(!options.audience.everyone());
  if (!scope_.series.empty()) {
    options.subject = scope_.occasion + (options.audience.everyone() ? "" : " / in secret");
  } else if (object != nullptr) {
    absl::StrAppend(&options.label, is_player ? " / player " : " / ", object->id);
  }
  // Whoever sees a label must not learn from its count of dice that they do not see.
  const std::string seen_by =
      options.audience.everyone()
          ? ""
          : " / for " +
                (options.audience.seats().empty() ? "the referee" : options.audience.seats(0));
  options.label += seen_by;
  if (!options.subject.empty()) options.subject += seen_by;
  return throwers_.try_emplace(options.label, *update_, options).first->second;
}

// A draw is public, so a secret action's goes by the deck's own count and does not name the action.
std::pair<std::string, int> Runner::LabelForDraw(const std::string& deck, const std::string& seat) {
  if (scope_.secret_dice) {
    WillReveal();
    WillChange();
    const int number = NextNumber(game_, game_.parts(), series::DrawsFrom(deck));
    return {absl::StrCat("deck / ", deck, " / no. ", number), number};
  }
  const std::string label =
      absl::StrCat(Occasion(/*secret=*/false), " / deck ", deck,
                   scope_.series.empty() && !seat.empty() ? " for " + seat : "");
  return {absl::StrCat(label, " / ", Ordinal(++draws_[label]), " card"), 0};
}

lua::Value Runner::Named(const std::string& name, const lua::Record& values) {
  if (const lua::Value* value = FindValue(values, name)) return *value;
  if (std::optional<lua::Value> value = Local(name)) return *value;
  if (std::optional<lua::Value> value = Global(name)) return *value;
  const lua::Script lookup("sentence", name, lua::Script::Form::kExpression);
  lua::Outcome constant =
      lua::Run(lookup, ProgramOf(game_).functions(), *this, game_.context().scripts.steps);
  if (!constant.failure) return std::move(constant.value);
  throw lua::Error(absl::StrCat("the sentence has {", name, "}, and was given no such value"));
}

std::string Runner::InWords(const lua::Value& value) {
  if (const auto* number = value.As<int64_t>()) return Grouped(*number);
  if (const auto* text = value.As<std::string>()) return *text;
  if (const auto* flag = value.As<bool>()) return *flag ? "yes" : "no";
  if (const auto* object = value.As<lua::Object>()) return NameOf(*object);
  if (value.As<lua::Record>() != nullptr) throw lua::Error("a sentence cannot show a whole table");
  std::vector<std::string> items;
  if (const auto* list = value.As<lua::List>()) {
    Charge(std::ssize(*list));
    for (const lua::Value& item : *list) items.push_back(InWords(item));
  }
  return items.empty() ? "none" : Listed(items);
}

std::string Runner::Sentence(const std::string& text, const lua::Record& values,
                             const v1::Audience* readers) {
  readers_ = readers;
  const absl::Cleanup restore = [this] { readers_ = nullptr; };
  std::string sentence;
  std::string subject;
  for (const SentencePart& part : OrThrow(ParseSentence(text))) {
    Charge(10);
    sentence += IsPlural(subject) ? AgreeingWith(subject, part.words) : part.words;
    subject.clear();
    if (part.path.empty()) continue;
    lua::Value value = Named(part.path.front(), values);
    for (const std::string& key : std::span(part.path).subspan(1)) {
      const auto* record = value.As<lua::Record>();
      const lua::Value* item = record == nullptr ? nullptr : FindValue(*record, key);
      if (item == nullptr && value.As<lua::Object>() == nullptr)
        throw lua::Error(absl::StrCat("the sentence asks for `", key, "` of ", KindOfValue(value)));
      value = item == nullptr ? Member(*value.As<lua::Object>(), key) : lua::Value(*item);
    }
    const auto* object = value.As<lua::Object>();
    if (object != nullptr && object->type == kPlayerObject &&
        (sentence.empty() || sentence.ends_with(". ")))
      subject = NameOf(*object);
    sentence += InWords(value);
    OrThrow(CheckSentenceText(sentence));
  }
  OrThrow(CheckSentenceText(sentence));
  return sentence;
}

absl::StatusOr<lua::Value> Answer(const GameView& game, const std::string& question,
                                  const Scope& scope) {
  return Runner(game, scope).Run(question);
}

absl::StatusOr<int64_t> AnswerWithNumber(const GameView& game, const std::string& question,
                                         const Scope& scope) {
  Runner runner(game, scope);
  ASSIGN_OR_RETURN(const lua::Value value, runner.Run(question));
  const auto* number = value.As<int64_t>();
  if (number == nullptr)
    return runner.Wrong(question, "it must give a number, and gave " + KindOfValue(value));
  if (*number < -limits::kPoints || *number > limits::kPoints)
    return runner.Wrong(question, "its number is too large");
  return *number;
}

absl::StatusOr<std::vector<std::string>> AnswerWithPlayers(const GameView& game,
                                                           const std::string& question,
                                                           const Scope& scope) {
  Runner runner(game, scope);
  ASSIGN_OR_RETURN(const lua::Value value, runner.Run(question));
  if (auto players = PlayersIn(value)) return *std::move(players);
  return runner.Wrong(question,
                      "it must give a player or a list of players, and gave " + KindOfValue(value));
}

absl::Status CheckCondition(const GameView& game, const pb::Condition& condition,
                            const Scope& scope) {
  Runner runner(game, scope);
  ASSIGN_OR_RETURN(const lua::Value holds, runner.Run(condition.that()));
  if (holds.is_true()) return absl::OkStatus();
  if (condition.otherwise().empty())
    return Refuse("AGAINST_THE_RULES", "the rules do not allow that");
  try {
    // A refusal is a clause, to which a client adds the full stop.
    const std::string sentence = runner.Sentence(condition.otherwise(), {}, nullptr);
    return Refuse("AGAINST_THE_RULES", absl::StripSuffix(sentence, "."));
  } catch (const lua::Error& error) {
    return runner.Wrong(condition.that(), absl::StrCat("in `otherwise`, ", error.what()));
  }
}

absl::StatusOr<lua::Value> ComputedValue(const GameView& game, const pb::Computed& computed,
                                         const lua::Value& it, int depth) {
  constexpr int64_t kLargest = 1'000'000'000'000'000;  // A team's sum must not overflow.
  const Scope scope{.locals = {{"it", it}}, .computing = depth + 1};
  Runner runner(game, scope);
  if (depth == kDeepestComputed)
    return runner.Wrong(computed.is(), "computed values read each other too deeply");
  ASSIGN_OR_RETURN(lua::Value value, runner.Run(computed.is()));
  const auto* text = value.As<std::string>();
  const auto* number = value.As<int64_t>();
  if (value.is_nil() || (text != nullptr && CheckName(*text, "").ok()) ||
      (number != nullptr && *number >= -kLargest && *number <= kLargest))
    return value;
  return runner.Wrong(
      computed.is(), number != nullptr
                         ? "its number is too large"
                         : "it must give a number or a short text, and gave " + KindOfValue(value));
}

void RunEffect(GameUpdate& update, const std::string& effect, const Scope& scope) {
  if (effect.empty() || update.ended()) return;
  Runner runner(update, scope);
  const absl::Status ran = runner.Run(effect).status();
  if (!ran.ok()) Abandon(update, ran, !runner.has_read_secret());
}

void Abandon(GameUpdate& update, const absl::Status& failure, bool may_tell_why) {
  if (update.TryToRefuse(failure)) return;
  const std::string whole = Capitalised(failure.message());
  const std::string told =
      may_tell_why ? whole
                   : whole.substr(0, whole.find(": ")) + ", for a reason that may be secret";
  update.EmitPublic(Make<pb::ScriptFailed>({.sentence = told}));
  if (!may_tell_why) update.Emit(Only(""), Make<pb::ScriptFailed>({.sentence = whole}));
  update.OpenDispute(told +
                     ". Dice had been rolled or a secret opened, so what the script had done "
                     "stands. Muster opened this dispute by itself.");
}

}  // namespace muster::rules::club
