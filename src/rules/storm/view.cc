// The map, the tables, and who is awaited.

#include "absl/strings/str_join.h"
#include "rules/kit/view/builders.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

std::vector<std::string> SpecialsOf(const Board& board, const pb::Territory& territory) {
  std::vector<std::string> notes;
  const auto on_a_roll = [&](const char* what, int needed) {
    if (needed > 0) notes.push_back(absl::StrCat(what, " on ", needed, "+"));
  };
  if (territory.room_for_two()) notes.emplace_back("Room for two armies");
  on_a_roll("+1 CP", territory.bonus_cp_on());
  on_a_roll("Free move", territory.free_move_on());
  on_a_roll("An army that retreated here rebuilds free", territory.free_rebuild_on());
  if (territory.fortified_to() > 0) {
    notes.push_back(absl::StrCat("Fortified up to DV", territory.fortified_to()));
  }
  if (territory.bars_the_way()) notes.emplace_back("Others cannot enter and leave in one turn");
  for (const pb::Boon& boon : territory.boons()) {
    notes.push_back(absl::StrCat(
        boon.text(), boon.seat().empty() ? "" : ", for " + board.game().NameOf(boon.seat()),
        boon.when_attacked_here() ? ", when attacked here" : ""));
  }
  return notes;
}

void RenderTerritories(const Board& board, v1::View& view) {
  Table table(view, "territories", "Territories",
              {column::kId, column::kOwner, NumberColumn("defence")});
  for (const pb::Territory& listed : board.rules().territories()) {
    const Territory& territory = board.territory(listed.id());
    table.Add(listed.id(),
              {IdCell(listed.id(), listed.name()), SeatCell(board.game(), territory.owner),
               NumberCell(territory.defence)});
    v1::Place& place = *view.mutable_map()->add_places();
    place.set_id(listed.id());
    place.set_name(listed.name());
    place.set_x(listed.x());
    place.set_y(listed.y());
    place.set_kind(listed.kind());
    place.set_owner(territory.owner);
    place.set_badge(absl::StrCat("DV", territory.defence));
    for (std::string& note : SpecialsOf(board, listed)) place.add_notes(std::move(note));
  }
}

void RenderRoutes(const Board& board, v1::View& view) {
  Table table(view, "routes", "Routes",
              {"from", "to", NumberColumn("difficulty"), NumberColumn("needs")});
  for (const pb::Route& route : board.rules().routes()) {
    const int needs = board.RollNeeded(route.from(), route.to());
    table.Add(
        route.from() + "/" + route.to(),
        {PlaceCell(board.game(), route.from()), PlaceCell(board.game(), route.to()),
         NumberCell(board.Difficulty(route.from(), route.to()).value_or(0)), NumberCell(needs)});
    v1::Link& link = *view.mutable_map()->add_links();
    link.set_from(route.from());
    link.set_to(route.to());
    link.set_badge(absl::StrCat(needs, "+"));
  }
}

void RenderArmies(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "armies", "Armies",
              {column::kId, column::kSeat, column::kAt, column::kStatus, column::kPoints},
              v1::TABLE_ROLE_ARMIES);
  table.Headline();
  for (const Army& army : board.state().armies) {
    table.Add(army.id,
              {ArmyCell(game, army.id), SeatCell(game, army.seat), PlaceCell(game, army.at),
               WordCell(EnumId(army.status)), NumberCell(board.Points(army))});
    if (army.destroyed()) continue;
    v1::Mark& mark = *view.mutable_map()->add_marks();
    mark.set_id(army.id);
    mark.set_kind("army");
    mark.set_name(board.Name(army));
    mark.set_place(army.at);
    mark.set_seat(army.seat);
    mark.set_badge(army.fit() ? "" : Titled(EnumId(army.status)));
    if (!army.fit()) mark.set_state(v1::MARK_STATE_BEATEN);
    *mark.mutable_audience() = Everyone();
  }
}

void RenderWorks(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "works", "Part paid",
              {column::kSeat, "action", "territory", "to", column::kArmy, NumberColumn("paid")});
  table.Headline();
  for (const auto& [work, paid] : board.state().works) {
    const std::string action = EnumId(work.action);
    table.Add(absl::StrJoin({work.seat, action, work.territory, work.to, work.army}, "/"),
              {SeatCell(game, work.seat), WordCell(action), PlaceCell(game, work.territory),
               PlaceCell(game, work.to), ArmyCell(game, work.army), NumberCell(paid)});
  }
}

// Whatever else bears on what can happen next.
void RenderEffects(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "effects", "In effect", {column::kSeat, "effect", column::kDetail});
  table.Headline();
  const auto add = [&](const std::string& seat, const std::string& effect, const std::string& of,
                       const std::string& detail) {
    table.Add(absl::StrJoin({seat, effect, of}, "/"),
              {SeatCell(game, seat), WordCell(effect), TextCell(detail)});
  };
  for (const auto& [seat, side] : board.state().sides) {
    if (side.cp_next_turn != 0) add(seat, "spies", "", Signed(side.cp_next_turn) + " CP next turn");
    if (const int moves = side.forced_moves + side.forced_moves_next_turn; moves > 0) {
      add(seat, "forced-moves", "", Count(moves, "move") + " to force on the enemy");
    }
    if (!side.absent_heroes.empty()) {
      add(seat, "assassination", "", Listed(side.absent_heroes) + " out for this turn");
    }
    if (side.size_proposed > 0)
      add(seat, "size", "", "Asks for " + Count(side.size_proposed, "point"));
  }
  if (board.state().phase != pb::PHASE_SPENDING) return;
  if (board.state().passes > 0) {
    add(board.EnemyOf(board.state().go), "passed", "", "Another pass ends the spending");
  }
  for (const Army& army : board.state().armies) {
    if (army.halted) {
      add(army.seat, "halted", army.id, board.Name(army) + " met the enemy, and stop there");
    } else if (!army.came_from.empty() && board.IsEnemys(army.at, army.seat)) {
      add(army.seat, "in-enemy-territory", army.id,
          absl::StrCat(board.Name(army), " must capture, or go back to ",
                       board.Name(army.came_from)));
    }
    if (army.free_moves_tried.contains(army.at)) {
      add(army.seat, "free-move", army.id, board.Name(army) + " have had their try here");
    }
  }
}

void RenderStandings(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  Table table(view, "standings", "Standings",
              {column::kSeat, NumberColumn("territories"), NumberColumn("armies"), column::kPoints,
               NumberColumn("won"), NumberColumn("drawn"), NumberColumn("lost")},
              v1::TABLE_ROLE_STANDINGS);
  std::map<std::string, int64_t> wins;  // The draws are nobody's.
  for (const battles::PastBattle& battle : battles::Battles::In(game).state().past.items()) {
    if (!battle.is_void()) ++wins[battle.winner];
  }
  std::vector<std::string> ranked = game.Seats();
  std::ranges::stable_sort(ranked, std::greater(), std::bind_front(&Board::CountOwnedBy, &board));
  for (const std::string& seat : ranked) {
    const std::vector<const Army*> armies = board.ArmiesOf(seat);
    int64_t points = 0;
    for (const Army* army : armies) points += board.Points(*army);
    table.Add(seat, {SeatCell(game, seat), NumberCell(board.CountOwnedBy(seat)),
                     NumberCell(std::ssize(armies)), NumberCell(points), NumberCell(wins[seat]),
                     NumberCell(wins[""]), NumberCell(wins[board.EnemyOf(seat)])});
  }
}

void RenderFacts(const Board& board, v1::View& view) {
  const GameView& game = board.game();
  for (const std::string& seat : game.Seats()) {
    AddSeatFact(game, view, CpAccount(seat).name, seat, "CP", NumberCell(board.Cp(seat)));
    v1::Cell held = NumberCell(board.CountOwnedBy(seat));
    held.set_label(absl::StrCat(held.number(), " (", TerritoriesToWin(board), " win)"));
    AddSeatFact(game, view, "territories:" + seat, seat, "territories", held);
  }
  AddFact(view, "army-size", "Army size", NumberCell(game.hooks().army_limits->ArmyLimit()));
}

}  // namespace

void Storm::RenderWaiting(const GameView& game, v1::View& view) const {
  const Board board(game);
  const State& state = board.state();
  if (state.phase == pb::PHASE_BETWEEN_TURNS) {
    Await(view, "", absl::StrCat("begin turn ", game.turn() + 1, ", which either side may also do"),
          {"begin-turn"});
  } else if (const std::optional<std::string> forcing = ForcingSide(board)) {
    Await(view, *forcing, "force a move or pass", {"force-move", "pass"});
  } else if (state.phase == pb::PHASE_SPENDING) {
    Await(view, state.go, "spend a CP or pass",
          {"move", "capture", "fortify", "build-road", "spy", "pass"});
  }
  for (const std::string& seat : game.Seats()) {
    if (state.phase == pb::PHASE_REBUILDING && MustChooseRebuild(board, seat)) {
      Await(view, seat, "choose an army to rebuild", {"rebuild"});
    }
    if (board.side(seat).heroes_to_name > 0) {
      Await(view, seat, "name the enemy hero who misses this turn's battles", {"name-hero"});
    }
    const int64_t size = board.side(board.EnemyOf(seat)).size_proposed;
    if (state.phase == pb::PHASE_BETWEEN_TURNS && size > 0) {
      Prefill(AddOffer(view, seat, "agree to armies of " + Count(size, "point"), {"agree-size"}),
              "points", absl::StrCat(size));
    }
  }
  for (const Retreat& retreat : state.retreats) {
    const Army& army = board.army(retreat.army);
    const std::string what = absl::StrCat("choose where ", board.Name(army), " retreat");
    Prefill(Await(view, army.seat, what, {"retreat"}), "army", army.id);
  }
}

void Storm::Render(const GameView& game, v1::View& view) const {
  const Board board(game);
  view.set_phase(EnumId(state().phase));
  RenderFacts(board, view);
  RenderTerritories(board, view);
  RenderRoutes(board, view);
  RenderArmies(board, view);
  RenderWorks(board, view);
  RenderEffects(board, view);
  RenderStandings(board, view);
}

std::vector<v1::Balance> Storm::Holdings(const GameView& game) const {
  std::vector<v1::Balance> holdings;
  for (const std::string& seat : game.Seats()) {
    holdings.push_back(
        HoldingOf(CpAccount(seat), Capitalised(Possessive(game.NameOf(seat))) + " CP", seat));
  }
  return holdings;
}

}  // namespace muster::rules::storm
