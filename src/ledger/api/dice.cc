// Showing that the dice are fair.
#include <cmath>
#include <map>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/strings/str_format.h"
#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "muster/ledger.h"
#include "text/english.h"

namespace muster {
namespace ledger {
namespace {

// Calls `visit` with each roll that `viewer` sees, once however many entries repeat it, and whether
// any of those entries is active. It reads backwards, since a repeat names an earlier entry.
void ForEachDistinctRoll(const Log& log, const Viewer& viewer,
                         absl::FunctionRef<void(const v1::Roll&, bool active)> visit) {
  absl::flat_hash_set<std::pair<int64_t, size_t>>
      repeated_by_active;  // An entry, and a label's hash.
  for (int64_t number = log.head(); number > 0; --number) {
    if (!log.row(number).has_public_roll && !log.row(number).has_private_roll) continue;
    const v1::Entry entry = log[number].Parse();
    for (const v1::Roll* roll : VisibleRolls(entry, viewer)) {
      const size_t label = absl::HashOf(roll->label());
      const bool active = repeated_by_active.erase({number, label}) > 0 || log.IsActive(number);
      if (roll->repeats() == 0) {
        visit(*roll, active);
      } else if (active) {
        repeated_by_active.insert({roll->repeats(), label});
      }
    }
  }
}

// Judges the total by the normal approximation, which is close enough from ten dice up.
std::string VerdictOn(const v1::DiceTally& tally) {
  constexpr int kFewestToJudge = 10;
  constexpr double kUnusual = 0.05;
  constexpr double kLongestOdds = 1e6;
  const auto dice = static_cast<double>(tally.dice());
  const double sides = tally.sides();
  const double average = static_cast<double>(tally.total()) / dice;
  const double expected = (sides + 1) / 2;
  const std::string figures =
      absl::StrFormat("Average %.2f over %s, where fair dice give %.2f: ", average,
                      Count(tally.dice(), "die", "dice"), expected);
  if (tally.dice() < kFewestToJudge) return figures + "too few to judge.";

  const double deviation = std::sqrt((sides * sides - 1) / 12 / dice);
  const double chance = std::erfc(std::abs(average - expected) / deviation / std::sqrt(2.0));
  if (chance >= kUnusual) return figures + "ordinary luck.";
  const bool extreme = chance * kLongestOdds < 1;
  return absl::StrCat(figures, "unusually ", average > expected ? "high" : "low",
                      ". Fair dice stray this far ", extreme ? "less than" : "about", " 1 time in ",
                      Grouped(std::llround(extreme ? kLongestOdds : 1 / chance)), ".");
}

void AddToTally(const v1::Roll& roll, bool active, v1::DiceTally& tally) {
  tally.set_seat(roll.seat());
  tally.set_source(roll.source());
  tally.set_voided(!active);
  tally.set_sides(roll.sides());
  tally.mutable_faces()->Resize(roll.sides(), 0);
  for (const int face : roll.faces()) {
    tally.set_dice(tally.dice() + 1);
    tally.set_total(tally.total() + face);
    tally.set_faces(face - 1, tally.faces(face - 1) + 1);
  }
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::ReportDiceResponse> Session::ReportDice(const v1::ReportDiceRequest&) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  std::map<std::tuple<std::string, bool, v1::RollSource, int>, v1::DiceTally> tallies;
  ledger::ForEachDistinctRoll(
      handle.log(), handle.caller.viewer, [&](const v1::Roll& roll, bool active) {
        ledger::AddToTally(roll, active,
                           tallies[{roll.seat(), !active, roll.source(), roll.sides()}]);
      });
  v1::ReportDiceResponse response;
  for (auto& [key, tally] : tallies) {
    tally.set_verdict(ledger::VerdictOn(tally));
    *response.add_tallies() = std::move(tally);
  }
  return response;
}

absl::StatusOr<v1::RotateSeedsResponse> Session::RotateSeeds(
    const v1::RotateSeedsRequest& request) const {
  const auto plan = [](ledger::Transaction& transaction) {
    transaction.RotateSeeds();
    return absl::OkStatus();
  };
  const auto write_options =
      ledger::WriteOptionsOf(request, {.referee_to = "rotate the dice seeds"});
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  v1::RotateSeedsResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

}  // namespace muster
