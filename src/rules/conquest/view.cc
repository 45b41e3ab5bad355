// The map, the tables, and who is awaited.

#include "rules/conquest/rules.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/sealed_orders/trial.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

using absl::StrCat;

v1::Cell FlagCell(bool flag) { return WordCell(flag ? "yes" : "no"); }

void DescribeSpecials(const Board& board, const std::string& hex, v1::Place& place) {
  const Land& land = board.state().lands.at(hex);
  const pb::Terrain& terrain = board.terrain(hex);
  if (!land.ground.empty()) place.add_notes("On " + land.ground);
  if (terrain.impassable()) place.add_notes("Impassable");
  if (terrain.fortress())
    place.add_notes("Armies are raised near it, and battles in it are sieges");
  if (terrain.shelter()) place.add_notes("Its owner can shelter in it");
  if (terrain.first_turn_bonus() > 0) {
    place.add_notes(Signed(terrain.first_turn_bonus()) + " to its owner's roll for the first turn");
  }
  if (terrain.forsaken_percent() > 0) {
    place.add_notes(
        StrCat("Armies fight ", terrain.forsaken_percent(), "% weaker, or stronger if undead"));
  }
  if (terrain.gift_points() > 0 && (!land.ever_owned || board.state().gifts.contains(hex))) {
    place.add_notes("Gift: " + terrain.gift());
  }
  for (const auto& [seat, country] : board.state().countries) {
    if (country.home == hex && !country.out)
      place.add_notes("Home of " + board.game().NameOf(seat));
  }
}

void RenderHexes(const Board& board, v1::View& view) {
  Table table(view, "hexes", "Explored hexes",
              {column::kId, "terrain", column::kOwner, NumberColumn("income"), "ground",
               NumberColumn("mine")});
  for (const std::string& id : board.map().All()) {
    const Hex hex = Hex::Parse(id).value_or(Hex{});
    v1::Place& place = *view.mutable_map()->add_places();
    place.set_id(id);
    place.set_name(board.Name(id));
    place.mutable_hex()->set_column(hex.column);
    place.mutable_hex()->set_row(hex.row);
    place.set_kind("unexplored");
    if (!board.IsExplored(id)) continue;

    const Land& land = board.state().lands.at(id);
    const int64_t income = board.system().IsContested(id) ? 0 : board.system().IncomeOf(land);
    place.set_kind(land.terrain);
    place.set_owner(land.owner);
    if (income > 0) place.set_badge(Grouped(income));
    DescribeSpecials(board, id, place);
    table.Add(id, {IdCell(id, board.state().names.contains(id) ? board.Name(id) : ""),
                   IdCell(land.terrain,
                          Titled(land.terrain) + (land.ground.empty() ? "" : " on " + land.ground)),
                   SeatCell(board.game(), land.owner), NumberCell(income), WordCell(land.ground),
                   land.mine > 0 ? NumberCell(land.mine) : TextCell("")});
  }
}

std::string StatusOf(const Board& board, const Army& army) {
  if (board.IsLocked(army.at)) return "in-battle";
  if (std::ranges::count(board.state().retreats, army.id, &Retreat::army) > 0) return "retreating";
  return army.sheltering ? "sheltering" : army.levy ? "called-to-arms" : "fit";
}

v1::Mark& AddMark(v1::View& view, const char* kind, const Army& army, const std::string& hex,
                  const std::string& badge, const v1::Audience& audience) {
  v1::Mark& mark = *view.mutable_map()->add_marks();
  mark.set_id(army.id);
  mark.set_kind(kind);
  mark.set_name(army.name);
  mark.set_place(hex);
  mark.set_seat(army.seat);
  mark.set_badge(badge);
  *mark.mutable_audience() = audience;
  return mark;
}

void RenderArmies(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "armies", "Armies",
              {column::kId, column::kSeat, column::kAt, column::kStatus, column::kPoints,
               NumberColumn("strength"), "cavalry"},
              v1::TABLE_ROLE_ARMIES);
  table.Headline();
  for (const std::string& seat : game.Seats()) {
    for (const Army* army : board.ArmiesOf(seat)) {
      const std::string status = StatusOf(board, *army);
      table.Add(army->id,
                {ArmyCell(game, army->id), SeatCell(game, seat), PlaceCell(game, army->at),
                 WordCell(status), NumberCell(board.Points(*army)),
                 NumberCell(board.Strength(*army)), FlagCell(army->cavalry)});
      v1::Mark& mark =
          AddMark(view, "army", *army, army->at, status == "fit" ? "" : Titled(status), Everyone());
      if (status == "retreating") mark.set_state(v1::MARK_STATE_BEATEN);
    }
  }
}

// Each seat sees where its own sealed orders would take its armies.
void RenderSealedMoves(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  for (const auto& [seat, sealed] : orders::Orders::In(game).state().sealed) {
    if (!game.viewer().Sees(Only(seat))) continue;
    const orders::Trial trial(game, seat);
    for (const Army* army : Board(trial.game()).ArmiesOf(seat)) {
      if (!army->path.empty()) {
        AddMark(view, "order", *army, army->path.back(), "From " + army->at, Only(seat));
      } else if (!board.HasArmy(army->id)) {
        AddMark(view, "order", *army, army->at, "New", Only(seat));
      }
    }
  }
}

void RenderStandings(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "standings", "Standings",
              {column::kSeat, NumberColumn("hexes"), NumberColumn("income"),
               NumberColumn("reserve"), NumberColumn("armies"), column::kPoints,
               NumberColumn("debts"), "alignment", "undead", "home", column::kStatus},
              v1::TABLE_ROLE_STANDINGS);
  table.Headline();
  std::vector<std::pair<int64_t, std::string>> ranked;
  for (const std::string& seat : game.Seats()) {
    if (board.state().countries.contains(seat)) ranked.emplace_back(board.Income(seat), seat);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  for (const auto& [income, seat] : ranked) {
    const Country& country = board.country(seat);
    int64_t points = 0;
    for (const Army* army : board.ArmiesOf(seat)) points += board.Points(*army);
    table.Add(seat, {SeatCell(game, seat), NumberCell(std::ssize(board.HexesOf(seat))),
                     NumberCell(income), NumberCell(board.Reserve(seat)),
                     NumberCell(std::ssize(board.ArmiesOf(seat))), NumberCell(points),
                     NumberCell(-game.Balance(DebtsOf(seat))), WordCell(EnumId(country.alignment)),
                     FlagCell(country.undead), TextCell(country.home),
                     WordCell(country.out ? "out" : "playing")});
  }
}

void RenderTeams(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  std::map<std::string, std::vector<std::string>> teams;
  for (const auto& [seat, country] : board.state().countries) {
    if (!country.team.empty()) teams.try_emplace(country.team, board.TeamOf(seat));
  }
  if (teams.empty()) return;
  Table table(view, "teams", "Teams",
              {column::kId,
               {"members", v1::COLUMN_TYPE_SEAT},
               NumberColumn("hexes"),
               NumberColumn("income")});
  table.Headline();
  for (const auto& [team, seats] : teams) {
    std::vector<std::string> names;
    int64_t hexes = 0;
    int64_t income = 0;
    for (const std::string& seat : seats) {
      names.push_back(game.NameOf(seat));
      hexes += std::ssize(board.HexesOf(seat));
      income += board.Income(seat);
    }
    table.Add(IdFrom(team),
              {IdCell(IdFrom(team), team), ListCell(seats, Capitalised(Listed(names))),
               NumberCell(hexes), NumberCell(income)});
  }
}

void RenderTreaties(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "treaties", "Treaties",
              {column::kId,
               {"members", v1::COLUMN_TYPE_SEAT},
               "kind",
               NumberColumn("turns"),
               NumberColumn("first"),
               NumberColumn("last"),
               NumberColumn("penalty"),
               column::kStatus,
               "terms"});
  const auto add = [&](const Treaty& treaty, const std::string& status) {
    std::vector<std::string> names;
    names.reserve(treaty.members.size());
    for (const std::string& seat : treaty.members) names.push_back(game.NameOf(seat));
    const auto turn = [&](int number) {
      return treaty.in_force() ? NumberCell(number) : v1::Cell();
    };
    table.Add(treaty.id,
              {IdCell(treaty.id, treaty.name), ListCell(treaty.members, Capitalised(Listed(names))),
               WordCell(treaty.pact ? "non-aggression" : "terms"), NumberCell(treaty.turns),
               turn(treaty.first_turn), turn(treaty.last_turn()), NumberCell(treaty.penalty),
               WordCell(status), TextCell(treaty.terms)});
  };
  for (const PastTreaty& past : board.state().past_treaties.items())
    add(past.treaty, EnumId(past.lapse));
  for (const Treaty& treaty : board.state().treaties)
    add(treaty, treaty.in_force() ? "in-force" : "proposed");
}

void RenderCharacters(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "characters", "Special characters",
              {column::kId, column::kSeat, column::kArmy, column::kPoints, column::kStatus});
  for (const Character& character : board.state().characters) {
    if (character.fell_in > 0 && board.state().dead.contains(character.id)) continue;
    table.Add(character.seat + "/" + character.id,
              {IdCell(character.id, character.name), SeatCell(game, character.seat),
               ArmyCell(game, character.army), NumberCell(character.points),
               WordCell(character.fell_in > 0 ? "fallen" : "fit")},
              Only(character.seat));
  }
  for (const auto& [id, name] : board.state().dead)
    table.Add(id, {IdCell(id, name), {}, {}, {}, WordCell("dead")});
}

// What is on offer, and holds up no one.
void RenderOffers(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "offers", "On offer", {column::kSeat, "verb", column::kDetail});
  table.Headline();
  for (const auto& [hex, gift] : board.state().gifts) {
    table.Add("gift/" + hex,
              {SeatCell(game, gift.seat), TextCell("take-gift"),
               TextCell(StrCat(Capitalised(board.terrain(hex).gift()), " of up to ",
                               Count(gift.points, "point"), ", until the army leaves ", hex))});
  }
  for (const Treaty& treaty : board.state().treaties) {
    for (const std::string& seat : treaty.awaited) {
      table.Add(StrCat("treaty/", treaty.id, "/", seat),
                {SeatCell(game, seat), TextCell("accept-treaty"), TextCell(InFull(game, treaty))});
    }
  }
}

}  // namespace

void Conquest::RenderWaiting(const GameView& game, v1::View& view) const {
  const Board board(game);
  const State& state = board.state();
  if (state.phase == pb::PHASE_BETWEEN_TURNS) {
    Await(view, "", StrCat("begin turn ", game.turn() + 1, ", which any country may also do"),
          {"begin-turn"});
  }
  const orders::Orders& orders = orders::Orders::In(game);
  if (state.phase == pb::PHASE_ORDERS) {
    orders.Await(game, "seal any spending and moves", {"move", "raise", "resupply"}, view);
  } else if (state.phase == pb::PHASE_WITHDRAWALS) {
    orders.Await(game, "withdraw, call to arms or remain", {"withdraw", "call-to-arms"}, view);
  } else if (state.phase == pb::PHASE_BATTLES) {
    orders.Await(game, StrCat("withdraw from ", state.drawn, " or remain"), {"withdraw"}, view);
  } else {
    orders.Await(game, "call to arms or remain", {"call-to-arms"}, view);
  }
  RenderGiftOffers(board, view);
  RenderTreatyOffers(game, view);
  for (const Retreat& retreat : state.retreats) {
    const Army& army = board.army(retreat.army);
    v1::Waiting& waiting =
        Await(view, army.seat, StrCat("choose where ", army.name, " go from ", army.at),
              {"retreat", "shelter"});
    ShowDue(game, state.choices_due, Prefill(waiting, "army", army.id));
  }
  if (state.retreats.empty() && !state.advances.empty()) {
    const Army& army = board.army(state.advances.front());
    ShowDue(
        game, state.choices_due,
        Await(view, army.seat, StrCat("advance from ", army.at, " or hold"), {"advance", "hold"}));
  }
}

void Conquest::Render(const GameView& game, v1::View& view) const {
  const Board board(game);
  view.set_phase(EnumId(state().phase));
  if (settings().turn_limit() > 0)
    AddFact(view, "turn-limit", "Last turn", NumberCell(settings().turn_limit()));
  RenderStandings(board, view);
  RenderTeams(board, view);
  RenderHexes(board, view);
  RenderArmies(board, view);
  RenderSealedMoves(board, view);
  RenderTreaties(board, view);
  RenderCharacters(board, view);
  RenderOffers(board, view);
}

}  // namespace muster::rules::conquest
