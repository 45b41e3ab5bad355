// The tables, and who is awaited.

#include "absl/strings/str_join.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "rules/march/rules.h"
#include "rules/march/terrain.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

using absl::StrCat;

v1::Cell TeamCell(const Board& board, const Team& team) {
  return ListCell(team, Capitalised(board.NameOf(team)));
}

void RenderStandings(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "standings", "Standings",
              {column::kSeat,
               "race",
               "home",
               {"allies", v1::COLUMN_TYPE_SEAT},
               NumberColumn("sites"),
               column::kPoints,
               NumberColumn("garrisons"),
               NumberColumn("field"),
               NumberColumn("field-limit"),
               column::kStatus},
              v1::TABLE_ROLE_STANDINGS);
  table.Headline();
  for (const std::string& seat : game.Seats()) {
    if (!board.state().realms.contains(seat)) continue;
    const Realm& realm = board.realm(seat);
    const std::vector<const Formation*> formations = board.FormationsOf(seat);
    const int64_t garrisons = std::ranges::count_if(formations, &Formation::garrison);
    const int64_t sites = std::ranges::count_if(
        board.state().sites, [&](const auto& site) { return site.second.owner == seat; });
    int64_t points = 0;
    for (const Formation* formation : formations) points += board.Points(*formation);
    table.Add(
        seat,
        {SeatCell(game, seat), WordCell(FindRow(board.rules().realms(), seat)->race()),
         PlaceCell(game, realm.home), TeamCell(board, {realm.allies.begin(), realm.allies.end()}),
         NumberCell(sites), NumberCell(points), NumberCell(garrisons),
         NumberCell(std::ssize(formations) - garrisons),
         board.rules().limits().on() ? NumberCell(MostFormations(board.rules()) - garrisons)
                                     : v1::Cell(),
         WordCell(realm.out ? "out" : "playing")});
  }
}

void RenderFormations(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "armies", "Formations",
              {column::kId, column::kSeat, column::kAt, "size", column::kStatus, column::kPoints},
              v1::TABLE_ROLE_ARMIES);
  table.Headline();
  for (const std::string& seat : game.Seats()) {
    for (const Formation* one : board.FormationsOf(seat)) {
      table.Add(one->id, {ArmyCell(game, one->id), SeatCell(game, seat), PlaceCell(game, one->at),
                          WordCell(board.SizeOf(*one).id()), WordCell(StatusOf(board, *one)),
                          NumberCell(board.Points(*one))});
    }
  }
}

std::string NotesOn(const Board& board, const Formation& formation) {
  std::vector<std::string> notes;
  if (!CheckMayMarch(board, formation).ok()) notes.emplace_back("cannot march");
  if (IsLightCavalry(board, formation)) notes.emplace_back("light cavalry");
  if (formation.fortified) notes.emplace_back("fortified");
  if (formation.prepared > 0)
    notes.push_back(StrCat("in ambush, with ", formation.prepared, " MP"));
  if (formation.paid > 0) {
    notes.push_back(
        StrCat(InMp(formation.paid), " MP paid toward ",
               formation.paying_for == formation.at ? "fortifications" : formation.paying_for));
  }
  return Capitalised(absl::StrJoin(notes, "; "));
}

void RenderCondition(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "condition", "Condition",
              {column::kId, "race", "leader", NumberColumn("ld"), NumberColumn("mp"),
               NumberColumn("ep"), "notes"});
  table.Headline();
  for (const std::string& seat : game.Seats()) {
    if (!game.viewer().Sees(Only(seat))) continue;  // The filter would drop these rows.
    for (const Formation* one : board.FormationsOf(seat)) {
      const Leader leader = LeaderOf(board, *one);
      table.Add(one->id,
                {ArmyCell(game, one->id), WordCell(one->race),
                 WordCell(leader.rank == pb::RANK_UNSPECIFIED ? "none" : EnumId(leader.rank)),
                 NumberCell(leader.leadership), NumberCell(Pace(board, *one).allowance()),
                 NumberCell(one->ep), TextCell(NotesOn(board, *one))},
                Only(seat));
    }
  }
}

void RenderSites(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "sites", "Castles and cities", {column::kId, "kind", column::kOwner});
  for (const auto& [hex, site] : board.state().sites) {
    table.Add(hex, {PlaceCell(game, hex), WordCell(EnumId(site.kind)), SeatCell(game, site.owner)});
  }
}

void RenderConsents(const Board& board, v1::View& view) {
  Table table(view, "consents", "Alliances on offer",
              {column::kSeat, {"with", v1::COLUMN_TYPE_SEAT}});
  table.Headline();
  for (const auto& [seat, realm] : board.state().realms) {
    for (const std::string& with : realm.consents) {
      table.Add(StrCat(seat, "/", with),
                {SeatCell(board.game(), seat), SeatCell(board.game(), with)});
    }
  }
}

// A consent is answered with one's own, among the turn's sealed orders.
void OfferAlliances(const Board& board, v1::View& view) {
  const orders::State& orders = orders::Orders::In(board.game()).state();
  for (const auto& [seat, realm] : board.state().realms) {
    for (const std::string& with : realm.consents) {
      if (realm.out || !orders.awaited.contains(with) || !board.system().AreEnemies(seat, with) ||
          board.realm(with).consents.contains(seat))
        continue;
      const std::string what =
          StrCat("take up ", Possessive(board.game().NameOf(seat)), " offer of an alliance");
      Prefill(AddOffer(view, with, what, {"ally"}), "with", seat);
    }
  }
}

void RenderPicks(const Board& board, v1::View& view) {
  Table table(view, "picks", "Troops set aside",
              {column::kArmy, "for", column::kUnit, column::kModels, column::kPoints});
  table.Headline();
  const auto add = [&](const std::string& seat, const std::string& place, const char* purpose,
                       const Picks& picks) {
    for (int number = 0; const Pick& pick : picks) {
      const bool named = !pick.unit.empty();
      table.Add(StrCat(seat, "/", place, "/", ++number),
                {ArmyCell(board.game(), pick.army), WordCell(purpose),
                 named ? WordCell(pick.unit) : v1::Cell(),
                 named ? NumberCell(pick.models) : v1::Cell(), NumberCell(pick.points)},
                Only(seat));
    }
  };
  for (const Toll& toll : board.state().tolls) add(toll.seat, toll.hex, "toll", toll.picks);
  for (const auto& [battle, engagement] : board.state().engagements) {
    for (const auto& [seat, force] : engagement.sewers) add(seat, battle, "sewers", force.picks);
  }
}

void RenderExits(const Board& board, v1::View& view) {
  Table table(view, "exits", "Ways out", {column::kAt, column::kSeat, "exits", column::kStatus});
  table.Headline();
  for (const Slip& slip : board.state().slips) {
    table.Add(StrCat(slip.hex, "/", slip.seat),
              {PlaceCell(board.game(), slip.hex), SeatCell(board.game(), slip.seat),
               ListCell(OpenExits(board, slip)),
               WordCell(slip.must      ? "must-withdraw"
                        : slip.through ? "broke-through"
                                       : "may-withdraw")});
  }
}

}  // namespace

void March::RenderWaiting(const GameView& game, v1::View& view) const {
  const Board board(game);
  const State& state = board.state();
  if (state.phase == pb::PHASE_BETWEEN_TURNS) {
    Await(view, "", StrCat("begin turn ", game.turn() + 1, ", which any player may also do"),
          {"begin-turn"});
  }
  const orders::Orders& orders = orders::Orders::In(game);
  if (state.phase == pb::PHASE_PLANS) {
    orders.Await(game, "seal any alliances, regrouping and plans", {"plan", "ally", "regroup"},
                 view);
    OfferAlliances(board, view);
  } else if (state.phase == pb::PHASE_SCENARIOS) {
    orders.Await(game, "choose how to fight, or remain for an ordinary battle",
                 {"last-stand", "break-through", "side-with"}, view);
  } else {
    orders.Await(game, "withdraw or remain", {"withdraw"}, view);
  }
  for (v1::Waiting& waiting : *view.mutable_waiting()) {
    for (const Slip& slip : state.slips) {
      if (!slip.must || slip.seat != waiting.seat()) continue;
      absl::StrAppend(waiting.mutable_what(), "; all that remains at ", slip.hex, " is ",
                      OpenExits(board, slip).empty() ? "eliminated" : "driven out");
    }
  }
  for (const Toll& toll : state.tolls) {
    if (board.FormationsIn(toll.hex, {toll.seat}).empty()) continue;
    ShowDue(game, state.tolls_due,
            Await(view, toll.seat,
                  StrCat("choose ", Count(toll.points, "point"), " of losses for the overrun at ",
                         board.Name(toll.hex)),
                  {"take-losses"}));
  }
}

void March::Render(const GameView& game, v1::View& view) const {
  const Board board(game);
  view.set_phase(EnumId(state().phase));
  if (state().day > 0) AddFact(view, "day", "Day of battle", NumberCell(state().day));
  RenderStandings(board, view);
  RenderFormations(board, view);
  RenderCondition(board, view);
  RenderSites(board, view);
  RenderConsents(board, view);
  RenderPicks(board, view);
  RenderExits(board, view);
  RenderMap(board, *view.mutable_map());
}

}  // namespace muster::rules::march
