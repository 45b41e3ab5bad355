// The functions with which scripts look at the campaign.

#include <algorithm>
#include <set>

#include "base/name_lookup.h"
#include "rules/club/games.h"
#include "rules/club/limits.h"
#include "rules/club/scripted/choices.h"
#include "rules/club/scripted/functions.h"
#include "rules/club/scripted/sentence.h"
#include "rules/club/things.h"
#include "rules/kit/map/hexes.h"
#include "rules/kit/turns/elimination.h"
#include "rules/kit/view/builders.h"
#include "rules/lua/limits.h"

namespace muster::rules::club::readings {
namespace {

lua::List ThingList(const std::vector<std::string>& ids) {
  lua::List list(ids.size());
  std::ranges::transform(ids, list.begin(), ThingValue);
  return list;
}

lua::Value Seats(const ScriptCall& call) { return PlayerList(SeatsInPlay(call.game())); }

lua::Value InStandings(const ScriptCall& call) {
  lua::List players;
  for (const Standing& row : call.runner().standings()) {
    if (!row.left) players.push_back(PlayerValue(row.key));
  }
  return players;
}

lua::Value SeatById(const ScriptCall& call) {
  call.runner().Charge(call.game().settings().seats_size() / 8);
  return PlayerValue(
      FindRow(call.game().settings().seats(), call.Text(1)) == nullptr ? "" : call.Text(1));
}

lua::Value ThingById(const ScriptCall& call) {
  const std::string& id = call.Text(1);
  return ThingValue(!IsSecret(id) && StateOf(call.game()).things.contains(id) ? id : "");
}

// Steps are charged only for what the script may know of, or their limit would tell it more.
std::vector<std::string> ThingsMeant(const ScriptCall& call) {
  const Kind& kind = call.KindOf(1);
  const State& state = StateOf(call.game());
  const std::string holder = call.Has(2) && !call.IsPlayer(2) ? call.Thing(2) : "";
  const std::string owner = call.IsPlayer(2) ? call.Player(2) : call.game().map().OwnerOf(holder);
  call.runner().Read(AudienceOf(kind.sight, owner), kind.plural);

  std::vector<std::string> ids;
  if (holder.empty()) {
    for (const auto& item :
         state.by_kind.WithPrefix(PairKey(kind.id, call.Has(2) ? PairKey(owner, "") : "")))
      ids.push_back(LastOf(item.first));
  } else {
    for (const auto& item : state.contents.WithPrefix(PairKey(holder, ""))) {
      const std::string id = SecondOf(item.first);
      if (!IsSecret(id)) call.runner().Charge(1);
      if (Existing(state, id).kind == kind.id) ids.push_back(id);
    }
  }
  call.runner().Charge(std::ssize(ids));
  return ids;
}

lua::Value Things(const ScriptCall& call) {
  std::vector<std::string> ids = ThingsMeant(call);
  std::ranges::sort(ids);
  return ThingList(ids);
}

lua::Value CountThings(const ScriptCall& call) { return std::ssize(ThingsMeant(call)); }

std::vector<std::string> NextTo(const ScriptCall& call, const std::string& place) {
  const pb::Settings& settings = SettingsOf(call.game());
  const std::set<std::string>& routes = CatalogueOf(call.game()).places.at(place).routes;
  call.runner().Charge(10 + std::ssize(routes));
  if (settings.columns() == 0) return {routes.begin(), routes.end()};
  return HexMap(settings.columns(), settings.rows()).Neighbours(place);
}

// Each place with its distance, the nearest first. It stops at `most` steps, or at `goal`.
std::vector<std::pair<std::string, int64_t>> Search(const ScriptCall& call, int64_t most,
                                                    const std::string& goal) {
  std::vector<std::pair<std::string, int64_t>> found = {{call.Place(1), 0}};
  std::set<std::string> seen = {call.Place(1)};
  for (size_t next = 0; next < found.size() && found[next].second < most && !seen.contains(goal);
       ++next) {
    const auto [place, steps] = found[next];
    for (const std::string& other : NextTo(call, place)) {
      if (seen.insert(other).second) found.emplace_back(other, steps + 1);
    }
  }
  return found;
}

lua::Value Neighbours(const ScriptCall& call) { return ThingList(NextTo(call, call.Place(1))); }

lua::Value Adjacent(const ScriptCall& call) {
  return std::ranges::count(NextTo(call, call.Place(1)), call.Place(2)) > 0;
}

lua::Value Within(const ScriptCall& call) {
  lua::List places;
  for (const auto& [place, steps] : Search(call, call.Number(2, 0, limits::kPoints), "")) {
    if (steps > 0) places.push_back(ThingValue(place));
  }
  return places;
}

lua::Value StepsBetween(const ScriptCall& call) {
  if (SettingsOf(call.game()).columns() > 0) return int64_t{Distance(call.Place(1), call.Place(2))};
  for (const auto& [place, steps] : Search(call, limits::kPoints, call.Place(2))) {
    if (place == call.Place(2)) return steps;
  }
  return {};
}

lua::Value Difficulty(const ScriptCall& call) {
  const auto ends = std::minmax(call.Place(1), call.Place(2));
  call.runner().Charge(SettingsOf(call.game()).routes_size() / 4);
  for (const pb::Route& route : SettingsOf(call.game()).routes()) {
    if (std::minmax(route.from(), route.to()) == ends) return int64_t{route.difficulty()};
  }
  return int64_t{0};
}

lua::Value Pieces(const ScriptCall& call) {
  const Kind* kind = call.Has(2) ? &call.KindOf(2) : nullptr;
  const auto is_secret = [](const Kind& each) {
    return each.is_piece && each.sight != Sight::kEveryone;
  };
  if (kind == nullptr && std::ranges::any_of(CatalogueOf(call.game()).kinds, is_secret))
    call.Throw("some pieces are secret, so name the kind that you mean");
  if (kind != nullptr) call.runner().Read(AudienceOf(kind->sight, ""), kind->plural);
  lua::List pieces;
  for (const auto& item : StateOf(call.game()).pieces.WithPrefix(PairKey(call.Place(1), ""))) {
    const std::string id = SecondOf(item.first);
    if (!IsSecret(id)) call.runner().Charge(1);
    if (kind == nullptr || ThingCalled(call.game(), id).kind == kind->id)
      pieces.push_back(ThingValue(id));
  }
  return pieces;
}

lua::Value StakeValue(const GameView& game, const std::string& id) {
  return ThingValue(StateOf(game).things.contains(id) ? id : "");
}

// `Game` is a battle that is open, or one that is past.
template <typename Game>
lua::Record GameRecord(const GameView& game, const Game& battle, int round) {
  lua::List players;
  for (const battles::Side& side : battle.sides) players.push_back(PlayerValue(side.seat));
  return {{"id", battle.id},
          {"round", int64_t{round}},
          {"players", std::move(players)},
          {"stake", StakeValue(game, battle.place)},
          {"arranged", StateOf(game).arranged_games.contains(battle.id)}};
}

lua::Value Games(const ScriptCall& call) {
  lua::List games;
  for (const battles::Battle& battle : battles::Battles::In(call.game()).open()) {
    call.runner().Charge(1);
    if (!call.Has(1) || battle.SideOf(call.Player(1)) != nullptr)
      games.push_back(GameRecord(call.game(), battle, battle.turn));
  }
  return games;
}

lua::Value Challenges(const ScriptCall& call) {
  const Scope& scope = call.runner().scope();
  lua::List challenges;
  for (const auto& [id, made] : StateOf(call.game()).challenges) {
    call.runner().Charge(1);
    if (call.Has(1) && made.seat != call.Player(1) && made.opponent != call.Player(1)) continue;
    if (made.seat == scope.me && made.opponent == scope.challenged) continue;
    challenges.push_back(lua::Record{{"challenger", PlayerValue(made.seat)},
                                     {"opponent", PlayerValue(made.opponent)},
                                     {"stake", StakeValue(call.game(), made.stake)}});
  }
  return challenges;
}

lua::Value Results(const ScriptCall& call) {
  const auto past = battles::Battles::In(call.game()).state().past.items();
  call.runner().Charge(static_cast<int64_t>(past.size()) / 4);
  const int64_t round = call.Has(1) ? call.Number(1, -limits::kPoints, limits::kPoints) : 0;
  lua::List results;
  for (const battles::PastBattle& result : past) {
    if (result.is_void() || (call.Has(1) && result.counted_in != round)) continue;
    if (results.size() * sizeof(int64_t) > lua::kLargestBlock) break;  // It will not fit in a list.
    results.push_back(ResultOf(call.game(), result));
  }
  return results;
}

lua::Value Met(const ScriptCall& call) {
  return StateOf(call.game()).meetings.Get(PairKey(call.Player(1), call.Player(2))).games;
}

lua::Value Times(const ScriptCall& call) {
  const pb::Action& action = call.Row(2, SettingsOf(call.game()).actions(), "action");
  if (action.secret() || action.sealed())
    call.runner().Read(Only(call.Player(1)), NameOfRow(action));
  return int64_t{TimesGiven(call.game(), call.Player(1), action.id())};
}

lua::Value Asked(const ScriptCall& call) {
  const int64_t owed = std::ssize(ChoicesOwed(call.game(), call.Player(1)));
  call.runner().Charge(owed);
  return owed;
}

lua::Value CardsLeft(const ScriptCall& call) {
  const pb::Deck& deck = call.Row(1, SettingsOf(call.game()).decks(), "deck");
  call.runner().Charge(deck.cards_size() / 4);
  return SizeOf(deck) - StateOf(call.game()).decks.Get(deck.id()).cards_out;
}

lua::Value AwaitPlayer(const ScriptCall& call) {
  v1::View* view = call.runner().waiting();
  if (view == nullptr) call.Throw("only the hook `awaited` can say who is awaited");
  if (view->waiting_size() > 4 * limits::kSeats) call.Throw("too much is awaited");
  const std::vector<Verb>& verbs = call.game().parts().verbs();
  if (std::ranges::none_of(verbs, [&](const Verb& verb) { return verb.info.name == call.Text(3); }))
    call.Throw("there is no verb " + Quoted(call.Text(3)));
  const v1::Audience everyone = Everyone();
  const std::string what = call.runner().Sentence(call.Text(2), call.Values(4), &everyone);
  Await(*view, call.Has(1) ? call.Player(1) : "", what, {call.Text(3).c_str()});
  return {};
}

}  // namespace

}  // namespace muster::rules::club::readings

namespace muster::rules::club {

lua::Record ResultOf(const GameView& game, const battles::PastBattle& result) {
  const std::vector<std::string> winners =
      result.winner.empty() ? std::vector<std::string>() : TeamOf(result.sides, result.winner);
  std::vector<std::string> losers;
  for (const battles::Side& side : result.sides) {
    if (!winners.empty() && std::ranges::count(winners, side.seat) == 0)
      losers.push_back(side.seat);
  }
  lua::Record record = readings::GameRecord(game, result, result.counted_in);
  record.insert(record.end(),
                {{"winner", PlayerValue(result.winner)},
                 {"loser", PlayerValue(losers.empty() ? "" : losers.front())},
                 {"winners", PlayerList(winners)},
                 {"losers", PlayerList(losers)},
                 {"grade", TextValue(result.grade)},
                 {"forfeit", result.basis == battles::pb::BASIS_FORFEIT},
                 {"scores", lua::Record(result.scores.begin(), result.scores.end())}});
  return record;
}

const Functions& Readings() {
  namespace r = readings;
  static const auto* const functions =
      new Functions{{"seats", r::Seats},           {"standings", r::InStandings},
                    {"seat", r::SeatById},         {"thing", r::ThingById},
                    {"things", r::Things},         {"count", r::CountThings},
                    {"neighbours", r::Neighbours}, {"adjacent", r::Adjacent},
                    {"within", r::Within},         {"distance", r::StepsBetween},
                    {"difficulty", r::Difficulty}, {"pieces", r::Pieces},
                    {"games", r::Games},           {"challenges", r::Challenges},
                    {"results", r::Results},       {"met", r::Met},
                    {"times", r::Times},           {"asked", r::Asked},
                    {"cards_left", r::CardsLeft},  {"await", r::AwaitPlayer}};
  return *functions;
}

}  // namespace muster::rules::club
