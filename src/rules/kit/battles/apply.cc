// What each event does to the state.

#include "rules/kit/battles/battles.h"
#include "rules/kit/battles/players.h"

namespace muster::rules::battles {
namespace {

Battle& OpenBattle(State& state, const std::string& id) {
  return state.open.at(std::ranges::find(state.open, id, &Battle::id) - state.open.begin());
}

Report& ReportOn(State& state, const std::string& id, int game_number) {
  Battle& battle = OpenBattle(state, id);
  const Report* report = battle.ReportOf(game_number);
  if (report == nullptr) throw std::out_of_range("no report");
  return battle.reports[report - battle.reports.data()];
}

void DropReport(Battle& battle, int game_number) {
  std::erase_if(battle.reports,
                [&](const Report& report) { return report.result.game_number == game_number; });
}

Result ResultFrom(const pb::Result& stored) {
  Result result{.winner = stored.winner(), .major = {stored.major().begin(), stored.major().end()}};
  for (const pb::Loss& loss : stored.losses()) result.losses[loss.army()] = loss.points();
  result.grade = stored.grade();
  for (const pb::Score& score : stored.scores()) result.scores[score.seat()] = score.score();
  return result;
}

void ApplyTo(const pb::BattleOpened& opened, int turn, State& state) {
  Battle battle{.id = opened.battle(), .place = opened.place(), .turn = turn};
  for (const pb::Side& side : opened.sides()) {
    battle.sides.push_back(
        {side.seat(), {side.armies().begin(), side.armies().end()}, side.team()});
  }
  battle.due = DueOf(opened);
  state.open.push_back(std::move(battle));
}

void ApplyTo(const pb::Volunteered& offer, int, State& state) {
  std::vector<Volunteer>& volunteers = OpenBattle(state, offer.battle()).volunteers;
  // To volunteer again is to change sides.
  std::erase_if(volunteers, [&](const Volunteer& known) { return known.player == offer.player(); });
  volunteers.push_back({offer.seat(), offer.player()});
}

void ApplyTo(const pb::GamesProposed& proposed, int, State& state) {
  OpenBattle(state, proposed.battle()).games_proposed[proposed.seat()] = proposed.games();
}

void ApplyTo(const pb::GamesAgreed& agreed, int, State& state) {
  Battle& battle = OpenBattle(state, agreed.battle());
  battle.games = agreed.games();
  battle.games_proposed.clear();
}

void ApplyTo(const pb::Reported& reported, int, State& state) {
  Battle& battle = OpenBattle(state, reported.battle());
  Result result = ResultFrom(reported.result());
  result.game_number = reported.game() == 0 ? battle.FirstUncounted() : reported.game();
  result.author = reported.author();
  if (const Report* replaced = battle.ReportOf(result.game_number)) {
    result.version = replaced->result.version + 1;
  }
  DropReport(battle, result.game_number);
  battle.reports.push_back(
      {.result = std::move(result), .seat = reported.seat(), .agreed = {reported.seat()}});
  std::ranges::sort(battle.reports, {},
                    [](const Report& report) { return report.result.game_number; });
  battle.games_proposed.clear();
}

void ApplyTo(const pb::FallenListed& listed, int, State& state) {
  std::vector<Fallen>& fallen =
      ReportOn(state, listed.battle(), listed.game()).result.fallen[listed.seat()];
  fallen.clear();
  for (const pb::Toll& toll : listed.fallen()) fallen.push_back(Fallen::From(toll));
}

void ApplyTo(const pb::LossesRestated& restated, int, State& state) {
  Report& report = ReportOn(state, restated.battle(), restated.game());
  for (const pb::Loss& loss : restated.losses()) report.result.losses[loss.army()] = loss.points();
  std::erase_if(report.result.losses, [](const auto& loss) { return loss.second == 0; });
  if (restated.reopens()) report.agreed = {restated.seat()};
}

// `answer` is Confirmed or Accepted.
template <typename Answer>
void NoteAgreement(const Answer& answer, State& state) {
  Report& report = ReportOn(state, answer.battle(), answer.game());
  report.contested = false;
  if (!answer.seat().empty()) report.agreed.insert(answer.seat());
}

void ApplyTo(const pb::Confirmed& confirmed, int, State& state) { NoteAgreement(confirmed, state); }

void ApplyTo(const pb::Accepted& accepted, int, State& state) { NoteAgreement(accepted, state); }

void ApplyTo(const pb::Contested& contested, int, State& state) {
  ReportOn(state, contested.battle(), contested.game()).contested = true;
}

void ApplyTo(const pb::GameCounted& counted, int, State& state) {
  Battle& battle = OpenBattle(state, counted.battle());
  battle.counted.push_back(ReportOn(state, counted.battle(), counted.game()).result);
  DropReport(battle, battle.counted.back().game_number);
  for (Appearance& appearance : AppearancesIn(battle, battle.counted.back())) {
    state.appearances.Add(std::move(appearance));
  }
}

void ApplyTo(const pb::Ruled& ruled, int, State& state) {
  Battle& battle = OpenBattle(state, ruled.battle());
  battle.games = 1;
  battle.reports.clear();
  battle.counted = {ResultFrom(ruled.result())};
  battle.basis = ruled.basis();
}

void ApplyTo(const pb::Voided& voided, int turn, State& state) {
  ApplyTo(Make<pb::Ruled>({.battle = voided.battle(), .basis = pb::BASIS_VOID}), turn, state);
}

void ApplyTo(const pb::Played& played, int, State& state) {
  ReportOn(state, played.battle(), played.game()).result.players[played.seat()] = played.member();
}

void ApplyTo(const pb::DeadlineMoved& moved, int, State& state) {
  OpenBattle(state, moved.battle()).due = DueOf(moved);
}

void ApplyTo(const pb::ClosedEarly& closed, int, State& state) {
  Battle& battle = OpenBattle(state, closed.battle());
  battle.games = closed.games();
  battle.reports.clear();
}

void ApplyTo(const pb::CarriedOver& carried, int turn, State& state) {
  Battle& battle = OpenBattle(state, carried.battle());
  battle.carried_in = turn;
  battle.due = DueOf(carried);
}

void ApplyTo(const pb::ArmyJoined& joined, int, State& state) {
  Battle& battle = OpenBattle(state, joined.battle());
  if (battle.SideOf(joined.seat()) == nullptr) {
    battle.sides.push_back({.seat = joined.seat(), .team = joined.team()});
  }
  std::ranges::find(battle.sides, joined.seat(), &Side::seat)->armies.push_back(joined.army());
}

void ApplyTo(const pb::SideLeft& left, int, State& state) {
  Battle& battle = OpenBattle(state, left.battle());
  std::erase_if(battle.sides, [&](const Side& side) { return side.seat == left.seat(); });
  battle.games_proposed.clear();
  battle.reports.clear();
}

void ApplyTo(const pb::BattleDecided& decided, int turn, State& state) {
  const Battle& battle = state.last_decided = OpenBattle(state, decided.battle());
  std::erase_if(state.open, [&](const Battle& open) { return open.id == battle.id; });
  const Result first = battle.counted.empty() ? Result() : battle.counted.front();
  state.past.Add({battle.id,
                  battle.place,
                  battle.turn,
                  battle.sides,
                  battle.games,
                  decided.winner(),
                  decided.basis(),
                  {decided.major().begin(), decided.major().end()},
                  turn,
                  first.grade,
                  first.scores});
}

void ApplyTo(const pb::LossesPosted& posted, int turn, State& state) {
  state.losses.Add({posted.battle(), posted.army(), turn, posted.points()});
}

}  // namespace

void Battles::ApplyEvent(const pb::Event& event, int turn, State& state) {
  Visit(event, [&](const auto& what) { ApplyTo(what, turn, state); });
}

}  // namespace muster::rules::battles
