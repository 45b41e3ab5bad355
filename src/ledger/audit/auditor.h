// Checks a campaign from its stored bytes alone. It never asks the rules to decide anything.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ledger/log/history.h"
#include "ledger/log/replayer.h"
#include "muster/store.h"
#include "muster/v1/audit.pb.h"

namespace muster::ledger {

enum class Check { kChain, kPostings, kBalances, kDice, kFiles, kReplay, kGame };

// Its report is for any member, so no fault and no count in it depends on a secret.
class Auditor {
 public:
  // Gives the blob with that hash, if there is one.
  using BlobReader = std::function<std::optional<std::string>(BlobKind, const std::string& sha256)>;

  Auditor(const Rulebook& rulebook, BlobReader read_blob)
      : history_(rulebook), read_blob_(std::move(read_blob)) {}

  // Each entry in turn is either read or missing. Nothing after one that cannot be replayed is
  // checked, since every later state would be wrong too.
  void Read(const SharedBytes& bytes);
  void Missing(int64_t first, int64_t last);
  void AddFault(Check check, int64_t entry, const std::string& sentence,
                const std::string& account = "");

  // After the last entry.
  void CompareWithLive(const Position& live);
  // `head` is where the log is said to end.
  v1::AuditReport Finish(const v1::Head& head);

 private:
  // A seed is known by its `Seeded` record and by whether it is for private rolls.
  using SeedKey = std::pair<int64_t, bool>;

  void Replay(const LogEntry& log_entry);
  void CheckEvent(const v1::PlayEvent& event, const Position& position, const v1::Entry& entry);
  void CheckLabels(const v1::Entry& entry);
  void CheckFiles();
  void CheckRevealed(const v1::Entry& entry, const v1::RevealedSeed& revealed);
  void CollectHeldSeeds();
  void CheckFaces();
  void CountChecked(Check check, int64_t count = 1) {
    counts_[static_cast<size_t>(check)] += count;
  }

  History history_;
  Replayer replayer_{history_};
  BlobReader read_blob_;
  int64_t number_ = 0;  // Of the last entry read or missing.
  std::string hash_ = ChainStart();
  bool stuck_ = false;
  std::map<SeedKey, std::string> seeds_;
  std::set<std::pair<std::string, std::string>> discrepancies_;  // After the entry before.
  std::array<int64_t, 7> counts_{};
  std::vector<v1::Fault> faults_;
};

}  // namespace muster::ledger
