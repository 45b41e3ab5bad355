// Which battle is fought: the first that applies of siege, ambush, temporary fortifications, last
// stand, break-through and meeting engagement. From ambush on there must be exactly two sides.

#include "base/status.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/battles/questions.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

using battles::Battles;

bool Took(const Board& board, const std::string& hex, const Team& team, pb::Stance stance) {
  return std::ranges::any_of(board.state().stances, [&](const Stance& taken) {
    return taken.hex == hex && taken.stance == stance && Has(team, taken.seat);
  });
}

// Temporary allies count as one side.
std::vector<Team> SidesIn(const Board& board, const std::string& hex) {
  return JoinTheWilling(board.TeamsIn(hex), 2, [&](const auto& seat, const auto& with) {
    return std::ranges::count(board.state().stances,
                              Stance{hex, seat, pb::STANCE_SIDE_WITH, with}) > 0;
  });
}

Ids FortifiedIn(const Board& board, const std::string& hex) {
  Ids armies;
  for (const Formation* formation : board.FormationsIn(hex, board.Seats())) {
    if (formation->fortified && board.rules().fortifications().on())
      armies.push_back(formation->id);
  }
  return armies;
}

// The larger side may demand it at 2 to 1 or more, the smaller at 3 to 1.
bool MayDemandLastStand(const Board& board, const std::string& hex, const Team& team,
                        const Team& other) {
  const pb::LastStands& rules = board.rules().last_stand();
  const int64_t own = board.PointsIn(hex, team);
  const int64_t theirs = board.PointsIn(hex, other);
  return rules.on() && (own >= theirs * rules.larger_at() || theirs >= own * rules.smaller_at());
}

void Cast(pb::ScenarioSet& set, pb::Scenario scenario, const Ids& principals,
          const Ids& ready = {}) {
  set.set_scenario(scenario);
  set.mutable_principals()->Assign(principals.begin(), principals.end());
  set.mutable_ready()->Assign(ready.begin(), ready.end());
}

// Those who hold it defend, or else those who came first.
void SetSiege(const Board& board, const std::vector<Team>& sides, pb::ScenarioSet& set) {
  const auto holders = std::ranges::find_if(sides, [&](const Team& side) {
    return std::ranges::any_of(
        side, [&](const auto& seat) { return board.IsFriendlySite(set.hex(), seat); });
  });
  const Team& defenders = holders == sides.end() ? sides.front() : *holders;
  Cast(set, pb::SCENARIO_SIEGE, defenders);
  set.set_walls(!board.rules().limits().on() ||
                std::ranges::any_of(board.FormationsIn(set.hex(), defenders), [&](const auto* one) {
                  return LeaderOf(board, *one).rank >= pb::RANK_CHAMPION;
                }));
}

void SetScenario(GameUpdate& update, const std::vector<Team>& sides, pb::ScenarioSet& set) {
  const Board board(update);
  const std::string hex = set.hex();
  if (board.IsSite(hex)) return SetSiege(board, sides, set);
  if (sides.size() != 2) return Cast(set, pb::SCENARIO_MEETING_ENGAGEMENT, {});

  if (const Ids ambushers = AmbushersIn(board, hex, sides[0]); !ambushers.empty()) {
    *set.mutable_ambush() = TestAmbush(update, ambushers, sides[1]);
    return Cast(set, pb::SCENARIO_AMBUSH, sides[0], ambushers);
  }
  if (const Ids fortified = FortifiedIn(board, hex); !fortified.empty()) {
    Ids builders;
    for (const std::string& army : fortified) {
      if (!Has(builders, board.formation(army).seat))
        builders.push_back(board.formation(army).seat);
    }
    return Cast(set, pb::SCENARIO_TEMPORARY_FORTIFICATIONS, builders, fortified);
  }
  Ids breaking;
  for (const int side : {0, 1}) {
    const Team& team = sides[side];
    const Team& other = sides[1 - side];
    if (Took(board, hex, team, pb::STANCE_LAST_STAND) &&
        MayDemandLastStand(board, hex, team, other)) {
      const bool smaller = board.PointsIn(hex, team) < board.PointsIn(hex, other);
      return Cast(set, pb::SCENARIO_LAST_STAND, smaller ? team : other);
    }
    if (Took(board, hex, team, pb::STANCE_BREAK_THROUGH)) {
      breaking.insert(breaking.end(), team.begin(), team.end());
    }
  }
  Cast(set, breaking.empty() ? pb::SCENARIO_MEETING_ENGAGEMENT : pb::SCENARIO_BREAK_THROUGH,
       breaking);
}

// The sealed choices.

absl::Status CheckChoosing(const GameView& game) {
  return CheckPhase(game, pb::PHASE_SCENARIOS, "before a day's battles", kScenariosRule);
}

// The sides in the hex, with the acting seat's first.
absl::StatusOr<std::vector<Team>> SidesFacing(const Board& board, const std::string& hex) {
  const std::string& seat = board.game().seat();
  if (!board.HexesToFightFor().contains(hex) || board.FormationsIn(hex, {seat}).empty()) {
    return Refuse("NOT_IN_BATTLE", "you have no battle to fight at ", board.Name(hex)).Field("at");
  }
  std::vector<Team> teams = board.TeamsIn(hex);
  std::ranges::stable_partition(teams, [&](const Team& team) { return Has(team, seat); });
  return teams;
}

absl::Status CheckStance(const Board& board, const Stance& stance) {
  ASSIGN_OR_RETURN(const std::vector<Team> teams, SidesFacing(board, stance.hex));
  if (std::ranges::count(board.state().stances, stance) > 0) {
    return Refuse("ALREADY_CHOSEN", "you have chosen that")
        .Field("at")
        .TryTyping("muster do ready");
  }
  if (stance.stance == pb::STANCE_SIDE_WITH) {
    if (teams.size() > 2 && !Has(teams[0], stance.with) &&
        !board.FormationsIn(stance.hex, {stance.with}).empty()) {
      return absl::OkStatus();
    }
    return Refuse("NO_THIRD_SIDE", "temporary allies are two of three or more sides in one hex")
        .Rule(kScenariosRule)
        .Field("with");
  }
  if (board.IsSite(stance.hex)) {
    return Refuse("SIEGE", "a battle at a castle or city is a siege")
        .Rule(kScenariosRule)
        .Field("at");
  }
  if (stance.stance == pb::STANCE_BREAK_THROUGH) {
    return CheckPlayed(board.rules().break_through().on(), "break_through");
  }
  const pb::LastStands& rules = board.rules().last_stand();
  RETURN_IF_ERROR(CheckPlayed(rules.on(), "last_stand"));
  // With more sides, the odds are not known until the temporary allies are.
  if (teams.size() > 2 || MayDemandLastStand(board, stance.hex, teams[0], teams[1])) {
    return absl::OkStatus();
  }
  return Refuse("ODDS_TOO_EVEN", "the larger side may demand a last stand at ", rules.larger_at(),
                " to 1, and the smaller at ", rules.smaller_at(), " to 1")
      .Rule(kScenariosRule)
      .Field("at");
}

Stance StanceOf(const GameView& game, const pb::SideWith& side) {
  return {side.at(), game.seat(), pb::STANCE_SIDE_WITH, side.with()};
}
Stance StanceOf(const GameView& game, const pb::LastStand& stand) {
  return {stand.at(), game.seat(), pb::STANCE_LAST_STAND};
}
Stance StanceOf(const GameView& game, const pb::BreakThrough& through) {
  return {through.at(), game.seat(), pb::STANCE_BREAK_THROUGH};
}

template <typename Command>
void OfferStance(const GameView& game, const Command&, FormBuilder& form) {
  const Board board(game);
  for (const std::string& hex : board.HexesToFightFor()) {
    if (board.FormationsIn(hex, {game.seat()}).empty()) continue;
    Command command;
    command.set_at(hex);
    if constexpr (std::is_same_v<Command, pb::SideWith>) {
      for (const std::string& seat : board.Seats()) {
        command.set_with(seat);
        if (seat != game.seat() && !board.FormationsIn(hex, {seat}).empty()) form.Option(command);
      }
    } else {
      form.Option(command);
    }
  }
}

template <typename Command>
std::string StanceInWords(const GameView& game, const Command& command) {
  const Stance stance = StanceOf(game, command);
  if (stance.with.empty()) return "";
  return absl::StrCat("side with ", game.NameOf(stance.with), " at ", stance.hex);
}

template <typename Command>
Verb StanceVerb() {
  return VerbOf<Command>{.sealing = Sealing::kAsAChoice,
                         .available = CheckChoosing,
                         .check =
                             [](const GameView& game, const Command& command) {
                               return CheckStance(Board(game), StanceOf(game, command));
                             },
                         .offer = OfferStance<Command>,
                         .words = StanceInWords<Command>,
                         .perform =
                             [](GameUpdate& update, const Command& command) {
                               const Stance stance = StanceOf(update, command);
                               update.EmitPublic(Make<pb::StanceTaken>({.hex = stance.hex,
                                                                        .seat = stance.seat,
                                                                        .stance = stance.stance,
                                                                        .with = stance.with}));
                             }};
}

// A surprise attack, whose rules are lost, is the referee's to declare.

absl::Status CheckSurprise(const GameView& game, const pb::DeclareSurprise& surprise) {
  const battles::Battle& battle = Battles::In(game).Get(surprise.battle());
  RETURN_IF_ERROR(CheckStillInPlay(game, battle, kScenariosRule));
  if (Board(game).IsSite(battle.place)) {
    return Refuse("SIEGE", "a battle at a castle or city is a siege")
        .Rule(kScenariosRule)
        .Field("battle");
  }
  if (battle.SideOf(surprise.by()) != nullptr) return absl::OkStatus();
  return Refuse("NOT_IN_BATTLE", WithVerb(game.NameOf(surprise.by()), "has no army in "),
                TitleOf(game, battle))
      .Field("by");
}

void OfferSurprise(const GameView& game, const pb::DeclareSurprise&, FormBuilder& form) {
  for (const battles::Battle& battle : Battles::In(game).open()) {
    for (const battles::Side& side : battle.sides) {
      form.Option(Make<pb::DeclareSurprise>({.battle = battle.id, .by = side.seat}));
    }
  }
}

void DeclareSurprise(GameUpdate& update, const pb::DeclareSurprise& surprise) {
  const battles::Battle& battle = Battles::In(update).Get(surprise.battle());
  Ids attackers;
  for (const battles::Side& side : battle.sides) {
    if (battle.Together(side.seat, surprise.by())) attackers.push_back(side.seat);
  }
  auto set = Make<pb::ScenarioSet>({.battle = battle.id,
                                    .hex = battle.place,
                                    .day = Board(update).state().engagements.at(battle.id).day});
  Cast(set, pb::SCENARIO_SURPRISE_ATTACK, attackers);
  update.EmitPublic(set);
}

}  // namespace

std::vector<Verb> ScenarioVerbs() {
  return {StanceVerb<pb::SideWith>(), StanceVerb<pb::LastStand>(), StanceVerb<pb::BreakThrough>(),
          VerbOf<pb::DeclareSurprise>{.giver = v1::GIVER_REFEREE,
                                      .available = battles::CheckAnyBattle,
                                      .check = CheckSurprise,
                                      .offer = OfferSurprise,
                                      .answers = battles::NamedBattle,
                                      .perform = DeclareSurprise}};
}

Ids SeatsWithAChoiceOfScenario(const Board& board) {
  std::set<std::string> asked;
  for (const std::string& hex : board.HexesToFightFor()) {
    const std::vector<Team> teams = board.TeamsIn(hex);
    const bool settled = board.IsSite(hex) || !AmbushersIn(board, hex, teams[0]).empty() ||
                         !FortifiedIn(board, hex).empty();
    for (size_t side = 0; side < teams.size(); ++side) {
      if (teams.size() > 2 ||
          (!settled && (board.rules().break_through().on() ||
                        MayDemandLastStand(board, hex, teams[side], teams[1 - side])))) {
        asked.insert(teams[side].begin(), teams[side].end());
      }
    }
  }
  Ids seats = board.Seats();
  std::erase_if(seats, [&](const std::string& seat) { return !asked.contains(seat); });
  return seats;
}

void OpenBattles(GameUpdate& update) {
  const Board board(update);
  const Battles& battles = Battles::In(update);
  for (const std::string& hex : board.HexesToFightFor()) {
    const std::vector<Team> teams = SidesIn(board, hex);
    std::vector<battles::Side> sides;
    for (const Team& team : teams) {
      for (const std::string& seat : team)
        sides.push_back({seat, board.ArmiesIn(hex, {seat}), team[0]});
    }
    battles.Open(update, hex, sides);
    auto set = Make<pb::ScenarioSet>(
        {.battle = battles.open().back().id, .hex = hex, .day = board.state().day});
    SetScenario(update, teams, set);
    update.EmitPublic(set);
  }
}

}  // namespace muster::rules::march
