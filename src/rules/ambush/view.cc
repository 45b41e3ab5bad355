// The score, the units, the tokens, the wagons, the itemised result, and who is awaited.

#include "rules/ambush/rules.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

// A cell's number is whole, so a half goes as text that a spreadsheet reads as a number.
v1::Cell VpCell(HalfVp halves) {
  if (halves % 2 == 0) return NumberCell(halves / 2);
  return IdCell(absl::StrCat(halves / 2, ".5"), VpText(halves));
}

v1::Cell SideCell(const Board& board, pb::Army army) {
  return IdCell(EnumId(army), Capitalised(board.NameOf(army)));
}

v1::Cell StatusCell(pb::Status status, const char* lost) {
  return WordCell(status == pb::STATUS_LOST ? lost : EnumId(status));
}

v1::Cell SectionsCell(const Force& force) {
  std::vector<std::string> sections;
  sections.reserve(force.sections.size());
  for (const int section : force.sections) sections.push_back(absl::StrCat(section));
  return ListCell(sections);
}

void RenderScore(const Board& board, v1::View& view) {
  Table table(view, "score", "Score",
              {{"army", v1::COLUMN_ROLE_NAME},
               {"vp", v1::COLUMN_ROLE_SCORE},
               NumberColumn("to_break"),
               {"destroyed", v1::COLUMN_ROLE_LOSSES},
               {"breaks_at", v1::COLUMN_ROLE_BREAK_POINT},
               {"generals_dead", v1::COLUMN_ROLE_GENERALS_LOST}},
              v1::TABLE_ROLE_SCORE);
  table.Headline();
  for (const pb::Army army : {kDefender, kAttacker}) {
    const Morale morale = board.MoraleOf(army);
    table.Add(EnumId(army), {SideCell(board, army), VpCell(board.ScoreOf(army)),
                             NumberCell(std::max(0, morale.breaks_at - morale.destroyed)),
                             NumberCell(morale.destroyed), NumberCell(morale.breaks_at),
                             NumberCell(morale.generals_dead)});
  }
}

void RenderResult(const GameView& game, const Board& board, v1::View& view) {
  Table table(view, "result", "Victory points", {"army", "item", "for", NumberColumn("vp")});
  if (game.ended()) table.Headline();
  for (const pb::Army army : {kDefender, kAttacker}) {
    const auto add = [&](const std::string& id, const std::string& name, const std::string& why,
                         HalfVp halves) {
      table.Add(absl::StrCat(EnumId(army), "/", id, "/", why),
                {SideCell(board, army), IdCell(id, name), WordCell(why), VpCell(halves)});
    };
    for (const Unit& unit : board.state().units) {
      if (unit.army == army && unit.earned > 0) {
        add(unit.id, unit.name, "escaped-from-" + unit.zone, unit.earned);
      } else if (unit.army != army && unit.conceded > 0) {
        const char* why = unit.general          ? "general-killed"
                          : unit.is_character() ? "killed"
                          : unit.stands == 0    ? "destroyed"
                                                : "cut-to-one-stand";
        add(unit.id, unit.name, why, unit.conceded);
      }
    }
    for (const Wagon& wagon : board.state().wagons) {
      if (army != kAttacker || wagon.roll == 0) continue;
      add(wagon.id, Titled(wagon.id), absl::StrCat("plundered-on-a-", wagon.roll),
          Halves(wagon.vp));
    }
    if (board.state().awards.contains(army)) {
      add("referee", "Referee", "awarded", Halves(board.state().awards.at(army)));
    }
  }
}

void RenderForces(const GameView& game, const Board& board, v1::View& view) {
  Table forces(view, "forces", "Forces",
               {column::kSeat, "army", column::kPoints, "deployed", "sections"});
  Table units(view, "units", "Units",
              {column::kId, column::kSeat, "type", column::kPoints, NumberColumn("stands"), "zone",
               column::kStatus},
              v1::TABLE_ROLE_PIECES);
  for (const std::string& seat : game.Seats()) {
    const Force& force = board.force(seat);
    forces.Add(seat,
               {SeatCell(game, seat), SideCell(board, force.army), NumberCell(board.PointsOf(seat)),
                WordCell(force.deployed ? "yes" : "no"), SectionsCell(force)});
    for (const Unit& unit : board.state().units) {
      if (unit.seat != seat) continue;
      v1::Cell stands = NumberCell(unit.stands);
      stands.set_label(absl::StrCat(unit.stands, " of ", unit.full_stands));
      const std::string type = unit.general ? "general" : EnumId(unit.type);
      units.Add(unit.id, {IdCell(unit.id, unit.name), SeatCell(game, seat),
                          WordCell(unit.flies ? "flying-" + type : type), NumberCell(unit.points),
                          unit.is_character() ? v1::Cell() : stands, WordCell(unit.zone),
                          StatusCell(unit.status, unit.is_character() ? "killed" : "destroyed")});
    }
  }
}

void RenderTokens(const GameView& game, const Board& board, v1::View& view) {
  const State& state = board.state();
  Table tokens(view, "tokens", "Tokens", {"tokens", column::kSeat, "zone"});
  Table outriders(view, "outriders", "Outriders",
                  {column::kUnit, column::kSeat, NumberColumn("real"), NumberColumn("bluff")});
  if (state.phase < pb::PHASE_SIGHTING) tokens.Headline();
  if (state.phase < pb::PHASE_BATTLE) outriders.Headline();
  for (const auto& [token, pair] : state.tokens) {
    const std::string key = absl::StrCat(token);
    tokens.Add(key, {TextCell(absl::StrCat(token, " and ", token + 1)), SeatCell(game, pair.seat),
                     WordCell(pair.zone)});
    if (pair.unit.empty()) continue;
    outriders.Add(key,
                  {IdCell(pair.unit, board.unit(pair.unit).name), SeatCell(game, pair.seat),
                   NumberCell(pair.real), NumberCell(pair.real == token ? token + 1 : token)},
                  state.revealed ? Everyone() : Only(pair.seat));
  }
}

void RenderWagons(const State& state, v1::View& view) {
  Table table(view, "wagons", "Wagons", {column::kId, "zone", column::kStatus},
              v1::TABLE_ROLE_PIECES);
  for (const Wagon& wagon : state.wagons) {
    table.Add(wagon.id,
              {WordCell(wagon.id), WordCell(wagon.zone), StatusCell(wagon.status, "taken")});
  }
}

void AwaitSeat(const Board& board, const std::string& seat, v1::View& view) {
  const State& state = board.state();
  const Force& force = board.force(seat);
  const bool defends = force.army == kDefender;
  if (state.phase == (defends ? pb::PHASE_COLUMN : pb::PHASE_AMBUSH) && !force.deployed) {
    if (CheckPoints(board, board.PointsOf(seat)).ok()) {
      Await(view, seat, "place the units and deploy", {"deploy"});
    } else {
      Await(view, seat, "file a force within the points limit", {"file-force"});
    }
  } else if (state.phase == pb::PHASE_SIGHTING && defends) {
    Await(view, seat, "say what the outriders see", {"begin-battle"});
  } else if (state.phase == pb::PHASE_PLUNDER && !defends) {
    Await(view, seat, "roll for the plunder", {"plunder"});
  } else if (state.phase == pb::PHASE_BATTLE) {
    if (state.willing_to_stop == EnemyOf(force.army)) {
      Await(view, seat, "agree to stop, or fight on", {"agree-end"});
    } else {
      Await(view, seat, "fight, and record the losses",
            {"lose-stand", defends ? "escape" : "enter"});
    }
  }
}

}  // namespace

void Ambush::Render(const GameView& game, v1::View& view) const {
  const Board board(game);
  view.set_phase(game.ended() ? "ended" : EnumId(state().phase));
  if (state().first != pb::ARMY_UNSPECIFIED) {
    AddFact(view, "first", "First turn", SideCell(board, state().first));
  }
  if (settings().has_origin()) {
    AddFact(view, "campaign", "Campaign", WordCell(settings().origin().campaign()));
    AddFact(view, "battle", "Battle", WordCell(settings().origin().battle()));
  }
  RenderScore(board, view);
  RenderResult(game, board, view);
  RenderForces(game, board, view);
  RenderTokens(game, board, view);
  RenderWagons(state(), view);
  RenderBriefing(game, view);
}

void Ambush::RenderWaiting(const GameView& game, v1::View& view) const {
  const Board board(game);
  for (const std::string& seat : game.Seats()) AwaitSeat(board, seat, view);
}

}  // namespace muster::rules::ambush
