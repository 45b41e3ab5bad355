// A throwaway campaign on a ledger of its own, with a token for each seat and a clock that stands.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "muster/ledger.h"
#include "server/rules_check/example_lines.h"
#include "store/memory/memory_store.h"

namespace muster::server::rules_check {

// What every part of a check works from.
struct RulesFile {
  const Rulebook& rulebook;
  v1::Settings settings;
  std::string text;
  std::function<bool()> should_stop;  // Once it gives true, it always does.
};

// As the referee sees them.
using ShownEntries = std::vector<v1::ShownEntry>;

class TrialCampaign {
 public:
  // Every one begins with the same dice, so the same commands and faces give the same campaign.
  // `file` must outlive it.
  static absl::StatusOr<std::unique_ptr<TrialCampaign>> Create(const RulesFile& file);

  // Gives the server other dice from now on.
  absl::Status ChangeDice(uint64_t seed);

  bool should_stop() const { return file_.should_stop(); }
  const ShownEntries& opening() const { return opening_; }
  const std::vector<std::string>& seats() const { return seats_; }

  absl::StatusOr<ShownEntries> Give(const CommandLine& command);
  // The same entries as a player sees them. A sealed order is not among them.
  absl::StatusOr<ShownEntries> SeenBy(const std::string& player, const ShownEntries& entries) const;

  // With `table`, the view has only that one, and every row of it.
  absl::StatusOr<v1::View> View(const std::string& table = "") const;
  // CANCELLED once the check should stop, since one command may take many slow forms.
  absl::StatusOr<v1::Form> FormOf(const CommandLine& command) const;
  // With no `player`, the referee's.
  absl::StatusOr<std::vector<v1::Form>> FormsOf(const std::string& player) const;

 private:
  explicit TrialCampaign(const RulesFile& file);

  std::string NextBytes(size_t bytes);
  absl::Status InviteNewSeats();
  const Session& referee() const { return sessions_.at(""); }
  absl::StatusOr<const Session*> SessionOf(const std::string& player) const;
  absl::StatusOr<ShownEntries> Submit(const CommandLine& command) const;
  absl::StatusOr<ShownEntries> Override(const CommandLine& command) const;

  const RulesFile& file_;
  uint64_t dice_seed_ = 0;
  uint64_t draws_ = 0;
  MemoryStore store_;
  Ledger ledger_;
  std::map<std::string, Session> sessions_;  // By seat, and the referee's under none.
  std::vector<std::string> seats_;
  ShownEntries opening_;
};

}  // namespace muster::server::rules_check
