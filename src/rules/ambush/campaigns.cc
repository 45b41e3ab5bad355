// An ambush as a battle of a campaign. Each party of the battle becomes one army, and is handed
// back a win, draw or loss and the points of its lost stands.

#include "absl/numeric/int128.h"
#include "muster/limits.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

bool HasSeat(const BattleSetup::Party& party, const std::string& seat) {
  return std::ranges::count(party.armies, seat, &BattleSetup::Army::seat) > 0;
}

// The campaign's attacker, unless the forces here already go by the sides' own names.
size_t LikelyAttacker(const pb::Settings& rules, const BattleSetup& setup) {
  for (const pb::Force& force : rules.forces()) {
    for (const size_t party : {0U, 1U}) {
      if (!HasSeat(setup.parties[party], force.id())) continue;
      return force.army() == kAttacker ? party : 1 - party;
    }
  }
  return 0;
}

// What one army had, and lost.
struct Reckoning {
  int64_t on_table = 0;
  int64_t lost = 0;
  int64_t in_campaign = 0;  // 0 if the campaign keeps no count.

  bool scaled() const { return in_campaign > 0 && on_table > in_campaign; }
  int64_t handed_back() const {
    return scaled() ? static_cast<int64_t>(absl::int128(lost) * in_campaign / on_table) : lost;
  }
};

// Each unit's part is rounded down.
Reckoning ReckoningOf(const Board& board, pb::Army army) {
  Reckoning points;
  for (const Unit& unit : board.state().units) {
    if (unit.army != army) continue;
    points.on_table += unit.points;
    points.lost += unit.points * (unit.full_stands - unit.stands) / unit.full_stands;
  }
  for (const pb::Contingent& each : board.rules().origin().contingents()) {
    if (each.army() == army) points.in_campaign += each.points();
  }
  return points;
}

std::string LossInWords(const std::string& who, const Reckoning& points) {
  const std::string lost = Capitalised(who) + " lost " + Count(points.lost, "point");
  if (points.lost == 0 || !points.scaled()) return lost + ".";
  return absl::StrCat(lost, " of ", Grouped(points.on_table),
                      " on the table, which in proportion is ", Grouped(points.handed_back()),
                      " of ", Grouped(points.in_campaign), " in the campaign.");
}

// In proportion to the armies' points, and so that none is lost to rounding.
void ShareLosses(const pb::Origin& origin, pb::Army army, int64_t lost, Outcome& outcome) {
  const auto weight = [&](const pb::Contingent& each) {
    return each.army() == army ? std::max<int64_t>(1, each.points()) : 0;
  };
  int64_t whole = 0;
  for (const pb::Contingent& each : origin.contingents()) whole += weight(each);
  for (const pb::Contingent& each : origin.contingents()) {
    if (each.army() != army) continue;
    const auto share = static_cast<int64_t>(absl::int128(lost) * weight(each) / whole);
    outcome.losses[each.id()] = share;
    lost -= share;
    whole -= weight(each);
  }
}

}  // namespace

absl::Status Ambush::SetUpFrom(const BattleSetup& setup, const std::string& attacker,
                               v1::Settings& campaign) const {
  const std::vector<BattleSetup::Party>& parties = setup.parties;
  if (parties.size() != 2) {
    return Refuse("NOT_TWO_SIDES", "an ambush has two armies, and ", setup.title, " has ",
                  parties.size(), " sides");
  }
  size_t attacking = LikelyAttacker(settings(), setup);
  if (!attacker.empty()) attacking = HasSeat(parties[0], attacker) ? 0 : 1;
  if (!attacker.empty() && !HasSeat(parties[attacking], attacker)) {
    return Refuse("NOT_IN_BATTLE", attacker, " has no army in ", setup.title).Field("attacker");
  }

  pb::Settings seeded = settings();
  seeded.set_attacker(parties[attacking].name);
  seeded.set_defender(parties[1 - attacking].name);
  seeded.clear_origin();
  pb::Origin& origin = *seeded.mutable_origin();
  origin.set_campaign(setup.ref.campaign);
  origin.set_battle(setup.ref.battle);
  origin.set_game(setup.ref.game);
  for (size_t party = 0; party < parties.size(); ++party) {
    for (const BattleSetup::Army& army : parties[party].armies) {
      pb::Contingent& contingent = *origin.add_contingents();
      contingent.set_id(army.id);
      contingent.set_seat(army.seat);
      contingent.set_points(std::min(army.points, limits::kPoints));
      contingent.set_army(party == attacking ? kAttacker : kDefender);
    }
  }
  for (google::protobuf::Any& section : *campaign.mutable_sections()) {
    if (section.Is<pb::Settings>()) section.PackFrom(seeded);
  }
  return absl::OkStatus();
}

std::optional<Outcome> Ambush::OutcomeOf(const GameView& game) const {
  if (!settings().has_origin()) return std::nullopt;
  const pb::Origin& origin = settings().origin();
  const Board board(game);
  Outcome outcome{{origin.campaign(), origin.battle(), origin.game()}, game.ended()};
  const auto& contingents = origin.contingents();
  const auto winner = std::ranges::find(contingents, board.Leader(), &pb::Contingent::army);
  if (winner != contingents.end()) outcome.winner = winner->seat();
  for (const pb::Army army : {kDefender, kAttacker}) {
    const Reckoning points = ReckoningOf(board, army);
    ShareLosses(origin, army, points.handed_back(), outcome);
    absl::StrAppend(&outcome.account, outcome.account.empty() ? "" : " ",
                    LossInWords(board.NameOf(army), points));

    Outcome::Role role{(army == kDefender ? "defending for " : "attacking for ") +
                       board.NameOf(army)};
    for (const pb::Contingent& each : contingents) {
      if (each.army() == army) role.party[each.id()] = each.seat();
    }
    outcome.ref.parties.insert(role.party);
    for (const pb::Force& force : settings().forces()) {
      if (force.army() == army) outcome.roles[force.id()] = role;
    }
  }
  return outcome;
}

}  // namespace muster::rules::ambush
