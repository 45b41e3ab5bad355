// One campaign on a ledger of its own, with a token for the referee, each seat and a spectator.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "muster/ledger.h"
#include "sim/checks/wording.h"
#include "store/memory/memory_store.h"

namespace muster::sim {

// What `muster new` is told.
struct Setup {
  std::string preset;
  std::vector<std::string> modules;
  std::vector<std::string> settings;  // Each is `key=value`.
  std::vector<std::string> without;   // Modules that the preset has on.
  std::string file;                   // The path of a settings file, in place of the preset.
};

struct Member {
  std::string id;
  std::string seat;
  std::string token;
  Session session;
  WordingCheck* wording = nullptr;  // Reads the forms, replies and refusals that they are given.
};

// The state of play, as the referee sees it.
struct Observation {
  std::string digest;
  std::map<std::string, int64_t> totals;  // Those that are not zero.

  bool operator==(const Observation&) const = default;
};

class SimCampaign {
 public:
  static constexpr char kOwnerToken[] = "the-simulator";

  // Campaigns with the same seed have the same dice. `rulebook` must outlive the campaign.
  static absl::StatusOr<std::unique_ptr<SimCampaign>> Create(const Rulebook& rulebook,
                                                             const Setup& setup, uint64_t seed);
  // Another campaign, as this one was when it was created.
  absl::StatusOr<std::unique_ptr<SimCampaign>> Twin() const {
    return Create(rulebook_, setup_, seed_);
  }

  // Another ledger on the same store, as after a restart. It is only for reading.
  std::unique_ptr<Ledger> Restarted(SnapshotStore& snapshots);

  const Ledger& ledger() const { return ledger_; }
  const std::vector<Member>& members() const { return members_; }
  const Member& referee() const { return members_.front(); }
  // With no seat, the referee.
  const Member& PlayerOf(const std::string& seat) const;
  const Member& MemberCalled(const std::string& id) const;

  // It has read all that the functions of this file have fetched.
  WordingCheck& wording() const { return wording_; }

  // The clock moves only when it is told to.
  absl::Time now() const { return now_; }
  void set_now(absl::Time now) { now_ = now; }

  absl::StatusOr<int64_t> Head() const;
  absl::StatusOr<v1::View> View() const;
  absl::StatusOr<Observation> Observe() const;
  absl::StatusOr<std::vector<v1::Balance>> Balances() const;
  // The active play entries, from the start.
  absl::StatusOr<std::vector<v1::ShownEntry>> Timeline() const;
  absl::StatusOr<Archive> ExportArchive() const;

 private:
  SimCampaign(const Rulebook& rulebook, Setup setup, uint64_t seed);

  absl::Status Open();
  absl::Status Invite(const Session& owner, v1::Role role, const std::string& seat);
  std::string NextBytes(size_t bytes);

  const Rulebook& rulebook_;
  Setup setup_;
  uint64_t seed_;
  uint64_t draws_ = 0;
  absl::Time now_ = absl::FromUnixSeconds(1'800'000'000);
  MemoryStore store_;
  Ledger ledger_;
  std::vector<Member> members_;
  mutable WordingCheck wording_;
};

absl::StatusOr<std::vector<v1::Form>> FormsOf(const Member& member);
absl::StatusOr<v1::Form> FormOf(const Member& member, const v1::Order& command);

// The entries that were written, by `Adjust` for an override and otherwise by `Submit`.
using Written = google::protobuf::RepeatedPtrField<v1::ShownEntry>;
absl::StatusOr<Written> Submit(const Member& member, const v1::Order& command, bool override,
                               bool validate_only = false);
absl::StatusOr<Written> Adjust(const Member& member, v1::AdjustRequest request);

}  // namespace muster::sim
