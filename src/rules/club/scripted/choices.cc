#include "rules/club/scripted/choices.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "rules/club/scripted/runner.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

template <typename Test>
void DropChoicesThat(GameUpdate& update, const Test& test) {
  const SharedMap<Choice> choices = StateOf(update).choices;
  for (const auto& [key, choice] : choices) {
    if (test(choice)) EndChoice(update, choice, /*is_made=*/false);
  }
}

void OfferChoicesOwed(const GameView& game, const pb::DropChoice&, FormBuilder& form) {
  form.Choices("choice", ChoiceNames(game));
}

std::optional<Question> ChoiceDropped(const GameView& game, const pb::DropChoice& drop) {
  const Choice* choice = StateOf(game).choices.Find(drop.choice());
  if (choice == nullptr) return std::nullopt;
  return Question{choice->what, "the call to " + choice->what};
}

void DropChoice(GameUpdate& update, const pb::DropChoice& drop) {
  EndChoice(update, StateOf(update).choices.Get(drop.choice()), /*is_made=*/false);
}

}  // namespace

std::vector<const Choice*> ChoicesOwed(const GameView& game, const std::string& seat,
                                       const std::string& action) {
  std::vector<const Choice*> owed;
  for (const auto& [key, choice] : StateOf(game).choices.WithPrefix(
           action.empty() ? PairKey(seat, "") : ChoiceKey(seat, action, "")))
    owed.push_back(&choice);
  return owed;
}

lua::Record ValuesOf(const Choice& choice) {
  lua::Record values;
  for (const auto& [name, type, value] : choice.values) {
    const int64_t number = value.number.value_or(0);
    values.emplace_back(name, type == pb::Binding::kSeat     ? PlayerValue(value.text)
                              : type == pb::Binding::kThing  ? ThingValue(value.text)
                              : type == pb::Binding::kNumber ? lua::Value(number)
                              : type == pb::Binding::kFlag   ? lua::Value(number != 0)
                                                             : lua::Value(value.text));
  }
  return values;
}

// It goes by its players and things, so that no amendment of another choice changes it.
void AskChoice(GameUpdate& update, pb::ChoiceAsked asked) {
  std::vector<std::string> ids;
  for (const pb::Binding& value : asked.values()) {
    if (value.has_seat() || value.has_thing()) ids.push_back(value.seat() + value.thing());
  }
  asked.set_about(
      FreeId(ids.empty() ? asked.action() : absl::StrJoin(ids, "-"), [&](const std::string& about) {
        return StateOf(update).choices.contains(ChoiceKey(asked.seat(), asked.action(), about));
      }));
  update.EmitPublic(asked);
}

void EndChoice(GameUpdate& update, const Choice& choice, bool is_made) {
  update.EmitPublic(Make<pb::ChoiceEnded>({.seat = choice.seat,
                                           .action = choice.action,
                                           .about = choice.about,
                                           .lapsed = is_made ? "" : choice.what}));
}

void DropChoicesOf(GameUpdate& update, const std::string& seat) {
  DropChoicesThat(update, [&](const Choice& choice) { return choice.seat == seat; });
}

void DropChoicesAbout(GameUpdate& update, const std::string& thing) {
  const auto is_it = [&](const Binding& bound) {
    return bound.type == pb::Binding::kThing && bound.value.text == thing;
  };
  DropChoicesThat(update,
                  [&](const Choice& choice) { return std::ranges::any_of(choice.values, is_it); });
}

std::vector<Name> ChoiceNames(const GameView& game) {
  std::vector<Name> names;
  for (const auto& [key, choice] : StateOf(game).choices)
    names.push_back({key, absl::StrCat(game.NameOf(choice.seat), " to ", choice.what)});
  return names;
}

void AwaitChoices(const GameView& game, v1::View& view) {
  for (const auto& [key, choice] : StateOf(game).choices)
    Prefill(Await(view, choice.seat, choice.what, {choice.action.c_str()}), "about", choice.about);
}

std::vector<Verb> ChoiceVerbs() {
  return {VerbOf<pb::DropChoice>{.giver = v1::GIVER_REFEREE,
                                 .offer = OfferChoicesOwed,
                                 .answers = ChoiceDropped,
                                 .perform = DropChoice}};
}

}  // namespace muster::rules::club
