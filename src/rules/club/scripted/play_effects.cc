// The effects that roll dice, write sentences, and move play on.

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "base/name_lookup.h"
#include "rules/club/games.h"
#include "rules/club/limits.h"
#include "rules/club/scripted/choices.h"
#include "rules/club/scripted/functions.h"
#include "rules/club/things.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

// What the log says a roll is for. The argument `subject` says whose dice it takes.
std::string PurposeOfRoll(const ScriptCall& call, int subject) {
  if (!call.Has(subject) || call.IsPlayer(subject)) return call.runner().scope().why;
  const std::string& thing = call.Thing(subject);
  return IsSecret(thing) ? call.runner().scope().why : ThingName(call.game(), thing);
}

template <bool kSecret>
lua::Value RollDice(const ScriptCall& call) {
  const DiceFormula dice = OrThrow(DiceFormula::Parse(call.Text(1)));
  const std::string why = PurposeOfRoll(call, 2);
  const pb::Rolled rolled = call.runner().DiceFor(call[2], kSecret).Roll(dice, why);
  call.runner().CountDice(rolled.faces_size());
  return rolled.total();
}

// 0 for each number that any row has, of a table and of all that it can lead to.
std::map<std::string, int64_t> NoAmounts(const ScriptCall& call, const pb::Table& first) {
  std::map<std::string, int64_t> amounts;
  std::vector<const pb::Table*> tables = {&first};
  for (size_t next = 0; next < tables.size(); ++next) {
    for (const pb::TableRow& row : tables[next]->rows()) {
      call.runner().Charge(1 + row.amounts_size());
      for (const pb::Amount& amount : row.amounts()) amounts[LuaName(IdFrom(amount.id()))] = 0;
      const pb::Table* then =
          row.then().empty() ? nullptr : FindRow(SettingsOf(call.game()).tables(), row.then());
      if (then != nullptr && std::ranges::count(tables, then) == 0) tables.push_back(then);
    }
  }
  return amounts;
}

lua::Value RollOnTable(const ScriptCall& call) {
  const pb::Table& table = call.Row(1, SettingsOf(call.game()).tables(), "table");
  const std::string why = PurposeOfRoll(call, 2);
  const auto modifier =
      static_cast<int>(call.Has(3) ? call.Number(3, -kMostPoints, kMostPoints) : 0);
  std::map<std::string, int64_t> amounts = NoAmounts(call, table);
  const std::vector<pb::Rolled> rolls = call.runner().DiceFor(call[2]).RollOn(table, modifier, why);
  std::string text;
  for (const pb::Rolled& rolled : rolls) {
    call.runner().CountDice(rolled.faces_size());
    if (!rolled.row().text().empty()) text = rolled.row().text();
    for (const pb::Amount& amount : rolled.row().amounts())
      amounts[LuaName(IdFrom(amount.id()))] += amount.amount();
  }
  lua::Record result = {{"text", text}, {"total", rolls.front().total()}};
  result.insert(result.end(), amounts.begin(), amounts.end());
  return result;
}

lua::Value DrawFromDeck(const ScriptCall& call) {
  const GameView& game = call.game();
  const pb::Deck& deck = call.Row(1, SettingsOf(game).decks(), "deck");
  const std::string seat = call.Has(2) ? call.Player(2) : "";
  if (StateOf(game).decks.Get(deck.id()).cards_out >= SizeOf(deck)) return {};
  if (const Kind* kind = CatalogueOf(game).FindKind(deck.makes()))
    OrThrow(CheckRoomForThings(game, *kind, seat, 1));
  call.runner().Charge(SizeOf(deck));
  call.runner().CountDice(1);
  const auto [label, number] = call.runner().LabelForDraw(deck.id(), seat);
  const auto [card, thing] = DrawCard(call.update(), deck, seat, label, number);
  call.runner().ChargeForId(thing);
  if (!thing.empty()) return ThingValue(thing);
  if (deck.face_down()) call.runner().Read(Only(seat), "a card");
  return card;
}

lua::Value ShuffleDeck(const ScriptCall& call) {
  const pb::Deck& deck = call.Row(1, SettingsOf(call.game()).decks(), "deck");
  if (StateOf(call.game()).decks.Get(deck.id()).cards_out == 0) return {};
  call.runner().WillChange();
  call.update().EmitPublic(Make<pb::Shuffled>({.deck = deck.id(), .cause = pb::CAUSE_RULES}));
  return {};
}

// The sentence is the argument `first`, and its values follow it.
lua::Value Write(const ScriptCall& call, int first, const v1::Audience& audience,
                 bool may_name_secrets) {
  const std::string& text = call.Text(first);
  const std::string sentence =
      call.runner().Sentence(text, call.Values(first + 1), may_name_secrets ? nullptr : &audience);
  call.runner().WillChange();
  if (!audience.everyone()) call.runner().NoteSecretWritten();
  call.update().Emit(audience, Make<pb::Said>({.sentence = Capitalised(sentence)}));
  return {};
}

lua::Value Say(const ScriptCall& call) {
  if (call.runner().has_read_secret())
    call.Throw(
        "the script has read a secret, so use `tell`, or `reveal` if everyone is to learn of it");
  return Write(call, 1, Everyone(), /*may_name_secrets=*/false);
}

lua::Value Tell(const ScriptCall& call) {
  return Write(call, 2, Only(call.Player(1)), /*may_name_secrets=*/false);
}

lua::Value RevealSentence(const ScriptCall& call) {
  return Write(call, 1, Everyone(), /*may_name_secrets=*/true);
}

pb::Binding BindingOf(const ScriptCall& call, const std::string& name, const lua::Value& value) {
  auto binding = Make<pb::Binding>({.name = name});
  OrThrow(CheckName(name, "the name of a value"));
  if (const auto* object = value.As<lua::Object>();
      object != nullptr && object->type != kCampaignObject) {
    if (object->type == kThingObject &&
        (IsSecret(object->id) || !StateOf(call.game()).things.contains(object->id)))
      call.Throw("a choice cannot be about a thing that is secret or has been removed");
    object->type == kPlayerObject ? binding.set_seat(object->id) : binding.set_thing(object->id);
    return binding;
  }
  if (call.runner().has_read_secret())
    call.Throw("the script has read a secret, so it can pass on only players and things");
  if (const auto* number = value.As<int64_t>()) {
    binding.set_number(*number);
  } else if (const auto* flag = value.As<bool>()) {
    binding.set_flag(*flag);
  } else if (const auto* text = value.As<std::string>()) {
    OrThrow(CheckName(*text, name));
    binding.set_text(*text);
  } else {
    call.Throw("a choice cannot keep " + KindOfValue(value));
  }
  return binding;
}

lua::Value Ask(const ScriptCall& call) {
  const std::string& seat = call.Player(1);
  const pb::Action& action = call.Row(2, SettingsOf(call.game()).actions(), "action");
  if (action.asks().empty())
    call.Throw(action.id() + " needs `asks`, to say what the player is awaited for");
  if (std::ssize(call.Values(3)) > kMostActionFields)
    call.Throw("a choice keeps at most " + Count(kMostActionFields, "value"));
  auto asked = Make<pb::ChoiceAsked>({.seat = seat, .action = action.id()});
  for (const auto& [name, value] : call.Values(3))
    *asked.add_values() = BindingOf(call, name, value);
  if (Club::In(call.game()).IsOut(seat)) return {};
  const int64_t owed = std::ssize(ChoicesOwed(call.game(), seat));
  if (owed >= kMostChoicesOwed)
    call.Throw("a player may owe at most " + Count(kMostChoicesOwed, "choice"));
  call.runner().Charge(owed);

  // The sentence is of the player who is asked, and not of this script.
  const Scope theirs{.me = seat};
  const v1::Audience everyone = Everyone();
  asked.set_what(Runner(call.game(), theirs).Sentence(action.asks(), call.Values(3), &everyone));
  call.runner().WillChange();
  AskChoice(call.update(), std::move(asked));
  return {};
}

lua::Value ArrangeGame(const ScriptCall& call) {
  const GameView& game = call.game();
  const std::string& seat = call.Player(1);
  const std::string& opponent = call.Player(2);
  const std::string stake = call.Has(3) ? call.Thing(3) : "";
  if (Club::In(game).IsOut(seat) || Club::In(game).IsOut(opponent)) return {};
  call.runner().Charge(std::ssize(battles::Battles::In(game).open()));
  OrThrow(CheckMayMeet(game, seat, opponent, ""));
  if (!stake.empty()) OrThrow(CheckStake(game, stake, seat, opponent));
  call.runner().WillChange(2);
  const std::string id = IdForGame(game, game.parts(), seat, opponent, "");
  call.runner().ChargeForId(id);
  OpenGame(call.update(), id, {{seat}, {opponent}}, stake, pb::CAUSE_RULES);
  return {};
}

lua::Value EndPresentGo(const ScriptCall& call) {
  if (StateOf(call.game()).goes.empty()) return {};
  call.runner().WillChange();
  EndGo(call.update());
  return {};
}

lua::Value Win(const ScriptCall& call) {
  const std::optional<std::vector<std::string>> winners = PlayersIn(call[1]);
  if (!winners || !call.Has(1)) call.ThrowWrong(1, "a player or a list of players");
  call.runner().WillChange();
  if (!call.update().is_trial()) call.update().End(*winners, "rules");
  throw lua::Stop();
}

}  // namespace

Functions PlayEffects() {
  return {{"roll", RollDice<false>},
          {"roll_secretly", RollDice<true>},
          {"roll_on", RollOnTable},
          {"draw", DrawFromDeck},
          {"shuffle", ShuffleDeck},
          {"say", Say},
          {"tell", Tell},
          {"reveal", RevealSentence},
          {"ask", Ask},
          {"arrange", ArrangeGame},
          {"end_go", EndPresentGo},
          {"win", Win}};
}

}  // namespace muster::rules::club
