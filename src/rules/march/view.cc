// The tables, and who is awaited.

#include "absl/strings/str_join.h"
#include "base/words.h"
#include "rules/kit/checks.h"
#include "rules/kit/drawing.h"
#include "rules/kit/orders/orders.h"
#include "rules/march/sections.h"
#include "rules/march/terrain.h"

namespace muster::rules::march {
namespace {

using absl::StrCat;

v1::Cell TeamCell(const Board& board, const Team& team) {
  return IdCell(absl::StrJoin(team, " "), Capitalised(board.NameOf(team)));
}

void DrawStandings(const Board& board, v1::View& view) {
  const Scene& scene = board.scene();
  Table table(view, "standings", "Standings",
              {"seat", "race", "home", "allies", "sites", "points", "garrisons", "field",
               "field-limit", "status"});
  table.Headline();
  for (const std::string& seat : scene.Seats()) {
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
        {SeatCell(scene, seat), WordCell(FindRow(board.rules().realms(), seat)->race()),
         PlaceCell(scene, realm.home), TeamCell(board, {realm.allies.begin(), realm.allies.end()}),
         NumberCell(sites), NumberCell(points), NumberCell(garrisons),
         NumberCell(std::ssize(formations) - garrisons),
         board.rules().limits().on() ? NumberCell(MostFormations(board.rules()) - garrisons)
                                     : v1::Cell(),
         WordCell(realm.out ? "out" : "playing")});
  }
}

void DrawFormations(const Board& board, v1::View& view) {
  const Scene& scene = board.scene();
  Table table(view, "armies", "Formations", {"id", "seat", "at", "size", "status", "points"});
  table.Headline();
  for (const std::string& seat : scene.Seats()) {
    for (const Formation* one : board.FormationsOf(seat)) {
      table.Add(one->id, {ArmyCell(scene, one->id), SeatCell(scene, seat),
                          PlaceCell(scene, one->at), WordCell(board.SizeOf(*one).id()),
                          WordCell(StatusOf(board, *one)), NumberCell(board.Points(*one))});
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

void DrawCondition(const Board& board, v1::View& view) {
  const Scene& scene = board.scene();
  Table table(view, "condition", "Condition", {"id", "race", "leader", "ld", "mp", "ep", "notes"});
  table.Headline();
  for (const std::string& seat : scene.Seats()) {
    if (!scene.viewer().Sees(Only(seat))) continue;  // The filter would drop these rows.
    for (const Formation* one : board.FormationsOf(seat)) {
      const Leader leader = LeaderOf(board, *one);
      table.Add(one->id,
                {ArmyCell(scene, one->id), WordCell(one->race),
                 WordCell(leader.rank == pb::RANK_UNSPECIFIED ? "none" : EnumId(leader.rank)),
                 NumberCell(leader.leadership), NumberCell(Pace(board, *one).allowance()),
                 NumberCell(one->ep), TextCell(NotesOn(board, *one))},
                Only(seat));
    }
  }
}

void DrawSites(const Board& board, v1::View& view) {
  const Scene& scene = board.scene();
  Table table(view, "sites", "Castles and cities", {"id", "kind", "owner"});
  for (const auto& [hex, site] : board.state().sites) {
    table.Add(hex,
              {PlaceCell(scene, hex), WordCell(EnumId(site.kind)), SeatCell(scene, site.owner)});
  }
}

void DrawConsents(const Board& board, v1::View& view) {
  Table table(view, "consents", "Alliances on offer", {"seat", "with"});
  table.Headline();
  for (const auto& [seat, realm] : board.state().realms) {
    for (const std::string& with : realm.consents) {
      table.Add(StrCat(seat, "/", with),
                {SeatCell(board.scene(), seat), SeatCell(board.scene(), with)});
    }
  }
}

void DrawPicks(const Board& board, v1::View& view) {
  Table table(view, "picks", "Troops set aside", {"army", "for", "unit", "models", "points"});
  table.Headline();
  const auto add = [&](const std::string& seat, const std::string& place, const char* purpose,
                       const Picks& picks) {
    for (int number = 0; const Pick& pick : picks) {
      const bool named = !pick.unit.empty();
      table.Add(StrCat(seat, "/", place, "/", ++number),
                {ArmyCell(board.scene(), pick.army), WordCell(purpose),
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

void DrawExits(const Board& board, v1::View& view) {
  Table table(view, "exits", "Ways out", {"at", "seat", "exits", "status"});
  table.Headline();
  for (const Slip& slip : board.state().slips) {
    table.Add(StrCat(slip.hex, "/", slip.seat),
              {PlaceCell(board.scene(), slip.hex), SeatCell(board.scene(), slip.seat),
               TextCell(absl::StrJoin(OpenExits(board, slip), " ")),
               WordCell(slip.must      ? "must-withdraw"
                        : slip.through ? "broke-through"
                                       : "may-withdraw")});
  }
}

}  // namespace

void March::DrawWaiting(const Scene& scene, v1::View& view) const {
  const Board board(scene);
  const State& state = board.state();
  if (state.phase == pb::PHASE_BETWEEN_TURNS) {
    Await(view, "", StrCat("begin turn ", scene.turn() + 1, ", which any player may also do"),
          {"begin-turn"});
  }
  orders::Orders::In(scene).Await(
      scene,
      state.phase == pb::PHASE_PLANS       ? "seal any alliances, regrouping and plans"
      : state.phase == pb::PHASE_SCENARIOS ? "choose how to fight, or remain for an ordinary battle"
                                           : "withdraw or remain",
      view);
  for (v1::Waiting& waiting : *view.mutable_waiting()) {
    for (const Slip& slip : state.slips) {
      if (!slip.must || slip.seat != waiting.seat()) continue;
      absl::StrAppend(waiting.mutable_what(), "; all that remains at ", slip.hex, " is ",
                      OpenExits(board, slip).empty() ? "eliminated" : "driven out");
    }
  }
  for (const Toll& toll : state.tolls) {
    if (board.FormationsIn(toll.hex, {toll.seat}).empty()) continue;
    ShowDue(scene, state.tolls_due,
            Await(view, toll.seat,
                  StrCat("choose ", Count(toll.points, "point"), " of losses for the overrun at ",
                         board.Name(toll.hex)),
                  {"take-losses"}));
  }
}

void March::Draw(const Scene& scene, v1::View& view) const {
  const Board board(scene);
  view.set_phase(EnumId(state().phase));
  if (state().day > 0) AddFact(view, "day", "Day of battle", NumberCell(state().day));
  DrawStandings(board, view);
  DrawFormations(board, view);
  DrawCondition(board, view);
  DrawSites(board, view);
  DrawConsents(board, view);
  DrawPicks(board, view);
  DrawExits(board, view);
  DrawMap(board, *view.mutable_map());
}

std::vector<v1::Balance> March::Holdings(const Scene&) const {
  std::vector<v1::Balance> holdings;
  holdings.reserve(state().formations.size());
  for (const Formation& one : state().formations) {
    holdings.push_back(HoldingOf(PointsOf(one.id), one.name, one.seat));
  }
  return holdings;
}

}  // namespace muster::rules::march
