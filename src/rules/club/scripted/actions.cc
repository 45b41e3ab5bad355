// A club's own actions, as verbs.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/arguments.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/club/ids.h"
#include "rules/club/limits.h"
#include "rules/club/scripted/choices.h"
#include "rules/club/scripted/filling.h"
#include "rules/club/scripted/functions.h"
#include "rules/club/things.h"
#include "text/english.h"
#include "text/labels.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

// A verb outlasts a change of the settings, so it keeps only the action's id.
const pb::Action& ActionCalled(const GameView& game, const std::string& id) {
  const pb::Action* action = FindRow(SettingsOf(game).actions(), id);
  return action == nullptr ? pb::Action::default_instance() : *action;
}

// Empty for a referee's action.
std::string GiverOf(const GameView& game, const pb::Action& action) {
  return action.by() == pb::GIVEN_BY_REFEREE ? "" : game.seat();
}

absl::Status CheckActionAvailable(const GameView& game, const pb::Action& action) {
  if (!action.asks().empty() && ChoicesOwed(game, game.seat(), action.id()).empty())
    return Refuse("NOT_ASKED", "the rules have not asked you for that").TryTyping("muster status");
  if (!action.has_per_round()) return absl::OkStatus();
  const std::string giver = GiverOf(game, action);
  if (action.secret())
    RETURN_IF_ERROR(CheckSees(game, Sight::kOwner, giver, "how often that was given", ""));
  if (TimesGiven(game, giver, action.id()) < action.per_round()) return absl::OkStatus();
  return Refuse("TOO_OFTEN", NameOfRow(action), " can be given only ",
                action.per_round() == 1 ? "once" : Count(action.per_round(), "time"),
                " in a round");
}

// One of the field's own kind comes before any other thing of that name.
absl::StatusOr<std::string> MatchThing(const GameView& game, const std::string& kind,
                                       const std::string& typed) {
  if (IsVisible(game, typed) || game.reads_stored_command()) {
    ASSIGN_OR_RETURN(const Name name, game.Match("thing", typed));
    return name.id;
  }
  std::vector<Named> own;
  std::vector<Named> all;
  for (const auto& item : StateOf(game).by_kind.WithPrefix(PairKey(kind, ""))) {
    const std::string id = LastOf(item.first);
    if (!IsVisible(game, id)) continue;
    all.push_back({id, ThingName(game, id)});
    if (ThingCalled(game, id).owner == game.seat()) own.push_back(all.back());
  }
  const std::string& called = CatalogueOf(game).FindKind(kind)->name;
  absl::StatusOr<std::string> id = MatchName(typed, own, called);
  return id.ok() ? id : MatchName(typed, all, called);
}

absl::StatusOr<std::string> MatchValue(const GameView& game, const pb::Action& action,
                                       const std::string& key, const std::string& typed) {
  const pb::ActionField* field = FindRow(action.fields(), key);
  if (field == nullptr) {
    if (StateOf(game).choices.contains(ChoiceKey(game.seat(), action.id(), typed))) return typed;
    std::vector<Named> owed;
    for (const Choice* choice : ChoicesOwed(game, game.seat(), action.id())) {
      const bool is_about_a_thing = StateOf(game).things.contains(choice->about);
      owed.push_back({choice->about, is_about_a_thing ? ThingName(game, choice->about) : ""});
    }
    return MatchName(typed, owed, "choice");
  }
  RETURN_IF_ERROR(CheckName(typed, QuotedField(key)));
  if (field->names().empty()) return typed;
  if (field->names() != kOfSeat) return MatchThing(game, field->names(), typed);
  ASSIGN_OR_RETURN(const Name player, game.Match("seat", typed));
  return player.id;
}

// Leaves the fields in the order of their declaration.
absl::Status MatchFields(const GameView& game, const pb::Action& action, pb::Act& act) {
  std::vector<Named> keys;
  if (!action.asks().empty()) keys.push_back({kAboutField});
  for (const pb::ActionField& field : action.fields()) keys.push_back({field.id()});
  for (v1::Argument& given : *act.mutable_fields()) {
    absl::StatusOr<std::string> key = MatchName(given.key(), keys, "field");
    if (!key.ok()) return Refusal(key.status()).Field(given.key());
    absl::StatusOr<std::string> value = MatchValue(game, action, *key, given.value());
    if (!value.ok()) return Refusal(value.status()).Field(*key);
    given = MakeArgument(*key, *value);
  }
  const auto place = [&](const v1::Argument* given) {
    return std::ranges::find(keys, given->key(), &Named::id);
  };
  std::ranges::sort(act.mutable_fields()->pointer_begin(), act.mutable_fields()->pointer_end(), {},
                    place);
  return absl::OkStatus();
}

// A number is used up only by rolling, so no harmless action can skip one whose dice have been
// seen.
void AssignAction(const GameView& game, const Parts& present, const pb::Act&, pb::Act& act) {
  const std::string giver = GiverOf(game, ActionCalled(game, act.action()));
  if (!act.has_number())
    act.set_number(NextNumberForDice(game, present, series::ActionsOf(giver, act.action())));
}

absl::Status CheckAction(const GameView& game, const pb::Act& act) {
  if (act.has_number()) RETURN_IF_ERROR(CheckRange("number", act.number(), 1, kHighestNumber));
  return Filling::Of(game, ActionCalled(game, act.action()), act).status();
}

void OfferFields(const GameView& game, const pb::Act& so_far, FormBuilder& form) {
  OfferAction(game, ActionCalled(game, so_far.action()), so_far, form);
}

// "march: the Guard, Old Mill".
std::string ActionInWords(const GameView& game, const pb::Act& act) {
  const pb::Action& action = ActionCalled(game, act.action());
  std::vector<std::string> values;
  for (const pb::ActionField& field : action.fields()) {
    const std::string& value = GivenIn(act, field.id());
    if (value.empty()) continue;
    values.push_back(field.names() == kOfSeat ? game.NameOf(value)
                     : !field.names().empty() ? ThingName(game, value)
                     : IsChoice(field)        ? value
                                              : absl::StrCat(NameOrId("", field.id()), " ", value));
  }
  return absl::StrCat(NameOrId(action.name(), act.action()), values.empty() ? "" : ": ",
                      absl::StrJoin(values, ", "));
}

std::optional<Question> ChoiceAnswered(const GameView& game, const pb::Act& act) {
  const Choice* choice =
      StateOf(game).choices.Find(ChoiceKey(game.seat(), act.action(), GivenIn(act, kAboutField)));
  if (choice == nullptr) return std::nullopt;
  return Question{choice->what, "the call to " + choice->what};
}

// Rolls the action's chance, and tells the script how it went.
// The log leaves out what was needed, which may go by a secret.
void TakeChance(Runner& runner, const pb::Action& action, int64_t needs, Scope& scope) {
  const int64_t total = runner.DiceFor({})
                            .Roll(DiceFormula::Parse(action.chance().dice()).value(), scope.why)
                            .total();
  scope.locals.insert(scope.locals.begin(), {{"rolled", total}, {"success", total >= needs}});
}

void PerformAction(GameUpdate& update, const pb::Act& act) {
  if (update.ended()) return;  // An earlier sealed order has won.
  const pb::Action& action = ActionCalled(update, act.action());
  const absl::StatusOr<Filling> filled = Filling::Of(update, action, act);
  if (!filled.ok())
    return Abandon(update, filled.status(), /*may_tell_why=*/false);  // It is out of steps.

  Scope scope = filled->scope();
  const std::string giver = GiverOf(update, action);
  scope.why = action.secret() ? "" : NameOfRow(action);
  scope.occasion = absl::StrCat("action / ", giver.empty() ? "referee" : giver, " / ", action.id());
  scope.series = series::ActionsOf(giver, action.id());
  scope.number = act.number();
  scope.secret_dice = action.secret();

  const bool names_a_secret =
      std::ranges::any_of(action.fields(), [&](const pb::ActionField& field) {
        return !field.names().empty() && IsSecret(GivenIn(act, field.id()));
      });
  const bool is_hidden = action.secret() || action.sealed() || names_a_secret;
  if (names_a_secret && !action.sealed()) update.KeepCommandSecret();
  const v1::Audience audience = is_hidden ? Only(giver) : Everyone();
  const std::string who = giver.empty() ? "The referee" : Capitalised(update.NameOf(giver));
  const auto told = Make<pb::Said>(
      {.sentence = absl::StrCat(WithVerb(who, "chooses "), ActionInWords(update, act), ".")});
  update.Emit(audience, Make<pb::Acted>({.seat = giver, .action = action.id()}));
  if (is_hidden) update.Emit(audience, told);
  if (!action.asks().empty())
    EndChoice(update,
              StateOf(update).choices.Get(ChoiceKey(giver, action.id(), GivenIn(act, kAboutField))),
              /*is_made=*/true);
  for (int i = 0; const int64_t amount : filled->amounts().value_or(std::vector<int64_t>()))
    Pay(update, giver, "", IdFrom(action.cost().prices(i++).id()), amount, scope.why);

  Runner runner(update, scope);
  if (const std::optional<int64_t>& needs = filled->needs()) {
    if (update.is_trial()) return;
    try {
      TakeChance(runner, action, *needs, scope);
    } catch (const lua::Error& error) {
      return Abandon(update, runner.Wrong(action.chance().needs(), error.what()));
    }
  }
  const absl::Status ran =
      action.does().empty() ? absl::OkStatus() : runner.Run(action.does()).status();
  // The fields may be what a secret is made of, and what the script went on to do may depend on
  // one.
  const bool touches_a_secret = runner.has_read_secret() || runner.has_written_secret();
  if (touches_a_secret && !action.sealed()) update.KeepCommandSecret();
  if (!ran.ok()) return Abandon(update, ran, !is_hidden && !runner.has_read_secret());
  if (!runner.has_changed() && !is_hidden)
    update.Emit(touches_a_secret ? Only(giver) : Everyone(), told);
}

Verb VerbFor(const pb::Action& action) {
  const std::string& id = action.id();
  Verb verb = VerbOf<pb::Act>{
      .giver = action.by() == pb::GIVEN_BY_REFEREE ? v1::GIVER_REFEREE : v1::GIVER_SEAT,
      .secrecy = action.secret() ? Secrecy::kAll : Secrecy::kNone,
      .sealing = action.sealed() ? Sealing::kWithTheTurn : Sealing::kNever,
      .assign = AssignAction,
      .check = CheckAction,
      .offer = OfferFields,
      .words = ActionInWords,
      .answers = ChoiceAnswered,
      .perform = PerformAction};
  verb.info.name = id;
  verb.own_blank = std::make_shared<pb::Act>(Make<pb::Act>({.action = id}));
  verb.blank = verb.own_blank.get();
  verb.declared_fields = kMostActionFields;
  verb.available = [id](const GameView& game) {
    return CheckActionAvailable(game, ActionCalled(game, id));
  };
  verb.describe = [id](const GameView& game, v1::Form& form) {
    DescribeAction(ActionCalled(game, id), form);
  };
  verb.match_names = [id](const GameView& game, Verb::Message& command) {
    return MatchFields(game, ActionCalled(game, id), static_cast<pb::Act&>(command));
  };
  return verb;
}

}  // namespace

std::vector<Verb> ActionVerbs(const pb::Settings& settings) {
  std::vector<Verb> verbs;
  for (const pb::Action& action : settings.actions()) verbs.push_back(VerbFor(action));
  return verbs;
}

}  // namespace muster::rules::club
