#include "rules/club/scripted/filling.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "base/arguments.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/club/limits.h"
#include "rules/club/scripted/choices.h"
#include "rules/club/scripted/functions.h"
#include "rules/club/scripted/sentence.h"
#include "rules/club/things.h"
#include "rules/kit/turns/elimination.h"
#include "text/english.h"
#include "text/labels.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

Refusal MissingField(const pb::Action& action, const std::string& key) {
  return Invalid("MISSING_FIELD", QuotedField(key), " must be given")
      .Field(key)
      .TryTyping(key, "=..., as muster do ", action.id(), " --help explains");
}

// `member` is the field of a Binding that has the right type.
absl::StatusOr<pb::Binding> ReadAs(const char* member, const std::string& typed) {
  pb::Binding read;
  RETURN_IF_ERROR(
      muster::SetValue(typed, *pb::Binding::descriptor()->FindFieldByName(member), read));
  return read;
}

// A text goes by its id, unless another has the same, as "+1" and "-1" do.
void NameTexts(std::vector<Option>& options) {
  std::map<std::string, int> uses;
  for (const Option& option : options) ++uses[IdFrom(option.name.name)];
  for (Option& option : options) {
    if (const std::string id = IdFrom(option.name.name); uses[id] == 1) option.name.id = id;
  }
}

}  // namespace

bool IsChoice(const pb::ActionField& field) {
  return !field.names().empty() || !field.options().empty() || !field.among().empty();
}

bool IsMeant(const Option& option, const pb::ActionField& field, const std::string& typed) {
  return option.name.id == typed || (field.names().empty() && option.name.id == IdFrom(typed));
}

const std::string& GivenIn(const pb::Act& act, const std::string& key) {
  const auto given = std::ranges::find(act.fields(), key, &v1::Argument::key);
  return (given == act.fields().end() ? v1::Argument::default_instance() : *given).value();
}

absl::StatusOr<Filling> Filling::Begin(const GameView& game, const pb::Action& action,
                                       const std::string& about) {
  Filling filling(game, action);
  if (action.by() != pb::GIVEN_BY_REFEREE)
    filling.scope_ = {.me = game.seat(), .sees_own_secrets = true};
  if (!action.asks().empty()) {
    if (about.empty()) return MissingField(action, kAboutField);
    const Choice* choice = StateOf(game).choices.Find(ChoiceKey(game.seat(), action.id(), about));
    if (choice == nullptr) return Refuse("NOT_ASKED", "that choice is not owed").Field(kAboutField);
    filling.scope_.locals = ValuesOf(*choice);
  }
  RETURN_IF_ERROR(filling.Advance());
  return filling;
}

absl::StatusOr<Filling> Filling::Of(const GameView& game, const pb::Action& action,
                                    const pb::Act& act) {
  ASSIGN_OR_RETURN(Filling filling, Begin(game, action, GivenIn(act, kAboutField)));
  while (const pb::ActionField* field = filling.next())
    RETURN_IF_ERROR(filling.Give(GivenIn(act, field->id())));
  return filling;
}

const pb::ActionField* Filling::next() const {
  return fields_done_ < action_->fields_size() ? &action_->fields(fields_done_) : nullptr;
}

bool Filling::Awaits(const std::string& script) const {
  return std::any_of(
      action_->fields().begin() + fields_done_, action_->fields().end(),
      [&](const pb::ActionField& field) { return Mentions(script, LuaName(field.id())); });
}

// The words of a sentence may well be those of a field's id.
bool Filling::AwaitsInSentence(const std::string& sentence) const {
  if (!Awaits(sentence)) return false;
  return std::ranges::any_of(ParseSentence(sentence).value(), [&](const SentencePart& part) {
    return !part.path.empty() && Awaits(part.path.front());
  });
}

absl::Status Filling::WorkOutCost() {
  const auto& prices = action_->cost().prices();
  if (amounts_ ||
      std::ranges::any_of(prices, [&](const pb::Price& price) { return Awaits(price.amount()); }))
    return absl::OkStatus();
  std::vector<int64_t> amounts;
  for (const pb::Price& price : prices) {
    const absl::StatusOr<int64_t> amount = AnswerWithNumber(*game_, price.amount(), scope_);
    // It may count on a condition that has yet to be tried.
    if (!amount.ok())
      return conditions_done_ < action_->require_size() ? absl::OkStatus() : amount.status();
    if (*amount < 0)
      return Runner(*game_, scope_).Wrong(price.amount(), "a cost cannot be less than 0");
    const pb::Currency& currency = *FindRow(SettingsOf(*game_).currencies(), IdFrom(price.id()));
    const int64_t balance = game_->Balance(CurrencyAccount(currency.id(), scope_.me));
    if (*amount > 0 && balance - *amount < FloorOf(currency)) {
      return Refuse("CANNOT_PAY", "it costs ", Grouped(*amount), " ", NameOfRow(currency), ", and ",
                    WithVerb(game_->NameOf(scope_.me), "has "), Grouped(balance));
    }
    amounts.push_back(*amount);
  }
  amounts_ = std::move(amounts);
  return absl::OkStatus();
}

absl::Status Filling::Advance() {
  for (; conditions_done_ < action_->require_size(); ++conditions_done_) {
    const pb::Condition& condition = action_->require(conditions_done_);
    if (Awaits(condition.that()) || AwaitsInSentence(condition.otherwise())) break;
    RETURN_IF_ERROR(CheckCondition(*game_, condition, scope_));
  }
  RETURN_IF_ERROR(WorkOutCost());
  if (needs_ || !action_->has_chance() || Awaits(action_->chance().needs()))
    return absl::OkStatus();
  const absl::StatusOr<int64_t> needs = AnswerWithNumber(*game_, action_->chance().needs(), scope_);
  if (needs.ok()) needs_ = *needs;
  return conditions_done_ < action_->require_size() ? absl::OkStatus() : needs.status();
}

bool Filling::MayKnowOf(const std::string& thing) const {
  return !IsSecret(thing) || (IsVisible(*game_, thing) &&
                              Viewer{.seat = scope_.me}.Sees(AudienceOfThing(*game_, thing)));
}

absl::StatusOr<std::vector<Option>> Filling::OptionsAmong(const pb::ActionField& field) const {
  Runner runner(*game_, scope_);
  ASSIGN_OR_RETURN(const lua::Value answer, runner.Run(field.among()));
  if (answer.As<lua::List>() == nullptr)
    return runner.Wrong(field.among(), "it must give a list, and gave " + KindOfValue(answer));
  std::vector<Option> options;
  std::set<std::string> seen;
  for (const lua::Value& value : *answer.As<lua::List>()) {
    const auto* text = value.As<std::string>();
    const auto* object = value.As<lua::Object>();
    const bool is_player = object != nullptr && object->type == kPlayerObject;
    Name name;
    if (field.names().empty() && text != nullptr && CheckLabel("", *text).ok()) {
      name = {*text, *text};
    } else if (is_player && field.names() == kOfSeat) {
      name = {object->id, game_->NameOf(object->id)};
    } else if (object != nullptr && object->type == kThingObject &&
               ThingCalled(*game_, object->id).kind == field.names()) {
      name = NameOfThing(*game_, object->id);
    } else {
      return runner.Wrong(
          field.among(), absl::StrCat("each item must be ",
                                      field.names().empty() ? "a short text" : "a " + field.names(),
                                      ", and one is ", KindOfValue(value)));
    }
    if (seen.insert(name.id).second) options.push_back({std::move(name), value});
  }
  if (field.names().empty()) NameTexts(options);
  return options;
}

absl::StatusOr<std::vector<Option>> Filling::OptionsOf(const pb::ActionField& field,
                                                       const std::string& given) const {
  if (!field.among().empty()) return OptionsAmong(field);
  std::vector<Option> options;
  for (const std::string& text : field.options()) options.push_back({{text, text}, text});
  NameTexts(options);
  if (field.names() == kOfSeat) {
    for (const Name& player : Players(*game_)) options.push_back({player, PlayerValue(player.id)});
  } else if (!field.names().empty()) {
    std::set<std::string> seen;
    const auto add = [&](const std::string& id) {
      if (MayKnowOf(id) && seen.insert(id).second)
        options.push_back({NameOfThing(*game_, id), ThingValue(id)});
    };
    if (StateOf(*game_).things.Get(given).kind == field.names()) add(given);
    for (const std::string& owner :
         {PairKey(scope_.me, ""), std::string()}) {  // The giver's come first.
      for (const auto& item : StateOf(*game_).by_kind.WithPrefix(PairKey(field.names(), owner))) {
        if (std::ssize(options) >= kMostChoicesOffered) break;
        add(LastOf(item.first));
      }
    }
  }
  game_->context().scripts.steps += std::ssize(options);
  return options;
}

absl::StatusOr<std::pair<int64_t, int64_t>> Filling::RangeOf(const pb::ActionField& field) const {
  std::pair<int64_t, int64_t> range = {0, limits::kPoints};
  if (!field.least().empty()) {
    ASSIGN_OR_RETURN(range.first, AnswerWithNumber(*game_, field.least(), scope_));
  }
  if (!field.most().empty()) {
    ASSIGN_OR_RETURN(range.second, AnswerWithNumber(*game_, field.most(), scope_));
  }
  if (range.first <= range.second) return range;
  return Refuse("OUT_OF_RANGE", NameOrId("", field.id()), " must be at least ",
                Grouped(range.first), ", and cannot now be more than ", Grouped(range.second));
}

// A player or thing is already an id.
absl::StatusOr<lua::Value> Filling::Read(const pb::ActionField& field,
                                         const std::string& typed) const {
  if (field.holds() == pb::ENTERED_FLAG) {
    ASSIGN_OR_RETURN(const pb::Binding read, ReadAs("flag", typed.empty() ? "false" : typed));
    return read.flag();
  }
  if (typed.empty())
    return field.optional() ? absl::StatusOr<lua::Value>(lua::Value())
                            : absl::Status(MissingField(*action_, field.id()));
  if (field.holds() == pb::ENTERED_NUMBER) {
    ASSIGN_OR_RETURN(const pb::Binding read, ReadAs("number", typed));
    ASSIGN_OR_RETURN(const auto range, RangeOf(field));
    RETURN_IF_ERROR(CheckRange(field.id(), read.number(), range.first, range.second));
    return read.number();
  }
  if (!IsChoice(field)) {
    RETURN_IF_ERROR(CheckLabel(field.id(), typed));
    return typed;
  }
  if (field.among().empty() && field.names() == kOfSeat) {
    RETURN_IF_ERROR(CheckNotOut(*game_, typed));
    return PlayerValue(typed);
  }
  if (field.among().empty() && StateOf(*game_).things.contains(typed) && MayKnowOf(typed) &&
      ThingCalled(*game_, typed).kind == field.names())
    return ThingValue(typed);

  ASSIGN_OR_RETURN(const std::vector<Option> options, OptionsOf(field));
  constexpr size_t kMostListed = 8;
  std::vector<std::string> ids;
  for (const Option& option : options) {
    if (IsMeant(option, field, typed)) return option.value;
    ids.push_back(option.name.id);
  }
  const std::string name = field.names().empty()      ? Quoted(typed)
                           : field.names() == kOfSeat ? game_->NameOf(typed)
                                                      : ThingName(*game_, typed);
  return Refuse("NOT_A_CHOICE", name, " is not one of the choices")
      .TryTyping(ids.empty() || ids.size() > kMostListed
                     ? absl::StrCat("muster do ", action_->id(), " --help")
                     : Listed(ids, "or"));
}

absl::Status Filling::Give(const std::string& typed) {
  const pb::ActionField& field = *next();
  absl::StatusOr<lua::Value> value = Read(field, typed);
  if (!value.ok()) return Refusal(value.status()).Field(field.id());
  return Take(*std::move(value));
}

absl::Status Filling::Take(lua::Value value) {
  const std::string& id = next()->id();
  scope_.locals.emplace(scope_.locals.begin(), LuaName(id), std::move(value));
  ++fields_done_;
  absl::Status advanced = Advance();
  return advanced.ok() ? advanced : Refusal(advanced).Field(id);
}

}  // namespace muster::rules::club
