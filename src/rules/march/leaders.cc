// Who leads a formation: those that its roster lists, or without a roster those declared for it.

#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "rules/kit/view/builders.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

constexpr size_t kMostLeaders = 50;
constexpr int kBestLeadership = 12;

pb::Rank RankOf(Rank rank) {
  switch (rank) {
    case Rank::kChampion:
      return pb::RANK_CHAMPION;
    case Rank::kHero:
      return pb::RANK_HERO;
    case Rank::kGeneral:
      return pb::RANK_GENERAL;
    default:
      return pb::RANK_UNSPECIFIED;
  }
}

std::string RankInWords(pb::Rank rank) {
  return rank == pb::RANK_GENERAL ? "the general"
         : rank == pb::RANK_HERO  ? "a hero or level 3 wizard"
                                  : "a champion or level 2 wizard";
}

Leader BestIn(const Board& board, const Formation& formation) {
  Leader best;
  if (const auto roster = board.RosterOf(formation)) {
    for (const RosterUnit& unit : *roster) {
      int eaten = 0;
      for (const Pick& pick : formation.meal) eaten += pick.unit == unit.id ? pick.models : 0;
      if (eaten < unit.models) best = std::max(best, {RankOf(unit.rank), unit.leadership});
    }
  } else if (!formation.leaders.empty()) {
    best = std::ranges::max(formation.leaders);
  }
  return best;
}

absl::Status CheckRank(const Board& board, const Formation& formation, pb::Rank least,
                       const std::string& to_do, const char* rule) {
  if (LeaderOf(board, formation).rank >= least) return absl::OkStatus();
  return Refuse("NO_LEADER", formation.name, " need ", RankInWords(least), " ", to_do)
      .Rule(rule)
      .TryTyping(board.RosterOf(formation) ? "a roster with units.N.rank=" + EnumId(least)
                                           : "muster do regroup leader=" + EnumId(least));
}

absl::Status CheckNoRoster(const Board& board, const Formation& formation) {
  if (!board.RosterOf(formation)) return absl::OkStatus();
  return Refuse("HAS_ROSTER", "the roster of ", formation.name, " says who leads them")
      .Rule(kFormationsRule)
      .Field("leader");
}

absl::Status CheckLoseLeader(const GameView& game, const pb::LoseLeader& lose) {
  RETURN_IF_ERROR(OwnArmy(game, lose.army()).status());
  const Board board(game);
  return CheckHasDeclared(board, board.formation(lose.army()), lose.leader());
}

void OfferLoseLeader(const GameView& game, const pb::LoseLeader&, FormBuilder& form) {
  for (const Formation* formation : Board(game).FormationsOf(game.seat())) {
    for (const Leader& leader : formation->leaders) {
      form.Option(Make<pb::LoseLeader>({.army = formation->id, .leader = leader.rank}));
    }
  }
}

void LoseLeader(GameUpdate& update, const pb::LoseLeader& lose) {
  update.EmitPublic(Make<pb::LeaderLost>({.army = lose.army(), .rank = lose.leader()}));
}

// Whether it has a roster is a secret, so that is no ground for refusing.
absl::Status CheckAppoint(const GameView& game, const pb::Appoint& appoint) {
  if (appoint.has_leadership()) {
    RETURN_IF_ERROR(CheckRange("leadership", appoint.leadership(), 2, kBestLeadership));
  }
  if (Board(game).formation(appoint.army()).leaders.size() < kMostLeaders) return absl::OkStatus();
  return Refuse("TOO_MANY", "a formation may have ", kMostLeaders, " leaders");
}

void OfferAppoint(const GameView&, const pb::Appoint&, FormBuilder& form) {
  form.Range("leadership", 2, kBestLeadership);
  form.EveryChoice();
}

void Appoint(GameUpdate& update, const pb::Appoint& appoint) {
  pb::LeaderAppointed appointed;
  appointed.set_army(appoint.army());
  appointed.mutable_leader()->set_rank(appoint.leader());
  appointed.mutable_leader()->set_leadership(appoint.leadership());
  update.EmitPublic(appointed);
}

}  // namespace

std::vector<Verb> LeaderVerbs() {
  return {VerbOf<pb::LoseLeader>{
              .check = CheckLoseLeader, .offer = OfferLoseLeader, .perform = LoseLeader},
          Override(CheckAppoint, Appoint, OfferAppoint)};
}

// A player has one general. Any that a later formation claims is a hero.
Leader LeaderOf(const Board& board, const Formation& formation) {
  Leader leader = BestIn(board, formation);
  if (leader.leadership == 0) leader.leadership = board.rules().usual_leadership();
  if (leader.rank != pb::RANK_GENERAL) return leader;
  for (const Formation* other : board.FormationsOf(formation.seat)) {
    if (other->id == formation.id) break;
    if (BestIn(board, *other).rank == pb::RANK_GENERAL) leader.rank = pb::RANK_HERO;
  }
  return leader;
}

absl::Status CheckLed(const Board& board, const Formation& formation) {
  return CheckRank(board, formation, board.SizeOf(formation).leader(),
                   "to lead " + Count(board.PointsAfterEating(formation), "point"),
                   kFormationsRule);
}

absl::Status CheckMayLeave(const Board& board, const Formation& formation) {
  if (!formation.garrison || !board.rules().limits().on()) return absl::OkStatus();
  return CheckRank(board, formation, pb::RANK_HERO, "to leave their post", kLimitsRule);
}

absl::Status CheckMayMarch(const Board& board, const Formation& formation) {
  RETURN_IF_ERROR(CheckMayLeave(board, formation));
  return CheckLed(board, formation);
}

absl::Status CheckHasDeclared(const Board& board, const Formation& formation, pb::Rank rank) {
  RETURN_IF_ERROR(CheckNoRoster(board, formation));
  if (std::ranges::count(formation.leaders, rank, &Leader::rank) > 0) return absl::OkStatus();
  return Refuse("NO_LEADER", formation.name, " have no ", EnumId(rank)).Field("leader");
}

bool IsLightCavalry(const Board& board, const Formation& formation) {
  const auto roster = board.RosterOf(formation);
  if (!roster) return formation.light_cavalry;
  // Points that the roster leaves out are what they were declared to be, unless they are a trifle.
  int64_t unlisted = board.Points(formation);
  for (const RosterUnit& unit : *roster) unlisted -= unit.points;
  return std::ranges::all_of(*roster, &RosterUnit::light_cavalry) &&
         (formation.light_cavalry || unlisted * 10 < board.Points(formation));
}

}  // namespace muster::rules::march
