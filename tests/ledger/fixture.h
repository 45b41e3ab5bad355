// A ledger with one toy campaign in it, and short ways to ask it things.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "google/protobuf/text_format.h"
#include "google/protobuf/util/message_differencer.h"
#include "ledger/toy_game.h"
#include "muster/ledger.h"
#include "muster/refusal.h"
#include "store/memory/memory_store.h"
#include "support/lazy_files.h"

namespace muster {

// Text that becomes whichever request is wanted: `session.Rewind(Text("undo: true"))`.
class Text {
 public:
  template <typename... Parts>
  explicit Text(const Parts&... parts) : text_(absl::StrCat(parts...)) {}

  template <std::derived_from<google::protobuf::Message> Message>
  operator Message() const {  // NOLINT(google-explicit-constructor): that is its purpose.
    Message message;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text_, &message)) << text_;
    return message;
  }

 private:
  std::string text_;
};

// The value of a call that must succeed. A failure ends the test.
template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(std::string(result.status().message()));
  return *std::move(result);
}

// A refusal's reason, or "OK".
template <typename T>
std::string Reason(const absl::StatusOr<T>& result) {
  return DetailOf(result.status()).reason();
}

template <typename T>
std::vector<T> Items(const google::protobuf::RepeatedField<T>& items) {
  return {items.begin(), items.end()};
}

MATCHER_P(SameProto, expected, expected.ShortDebugString()) {
  *result_listener << arg.ShortDebugString();
  return google::protobuf::util::MessageDifferencer::Equals(arg, expected);
}

// A store whose disk can be made to fail, stall or rot.
class FaultyStore : public MemoryStore {
 public:
  absl::Status Append(const Write& write) override;
  void StartAppend(const Write& write, std::function<void(absl::Status)> done) override;
  absl::Status ReadEntries(const std::string& campaign, int64_t after,
                           const std::function<absl::Status(StoredEntry)>& visit) override;
  absl::StatusOr<std::string> ReadBlob(const std::string& campaign, BlobKind kind,
                                       const std::string& sha256) override;
  absl::Status NoteBackup() override {
    return refuses_notes ? absl::UnavailableError("the disk is full") : MemoryStore::NoteBackup();
  }
  bool IsShared() const override { return shared; }
  absl::StatusOr<std::map<std::string, Tip>> ReadTips(
      const std::vector<std::string>& campaigns) override;

  // Makes the oldest append that is being held.
  void ReleaseAppend();

  bool holds_appends = false;  // Those that are begun with StartAppend.
  std::deque<std::function<void()>> held_appends;
  bool shared = false;  // A ledger asks only as it starts.
  std::function<void(Tip&)> tamper_tip;
  // Called before and after an append is stored. A failure is returned in place of success.
  std::function<absl::Status(const Write&)> before_append;
  std::function<absl::Status(const Write&)> after_append;
  // May change an entry as it is read, or return false to lose it.
  std::function<bool(StoredEntry&)> tamper;
  int64_t unreadable = 0;  // The entry at which reading fails, as on a damaged disk.
  bool loses_files = false;
  bool refuses_notes = false;
  std::atomic<int> log_reads = 0;
};

// The campaign `war`: #1 starts it, #2 seeds it, #3 to #5 invite red, blue and a spectator, and #6
// begins turn 1, which leaves each seat 110 points. Its randomness is the same on every run.
class ToyCampaign {
 public:
  static constexpr char kOwnerToken[] = "the owner's token";

  // `settings` is as on a command line: "referee=playing physical_dice=anyone".
  explicit ToyCampaign(const std::string& settings = "", size_t loaded_campaigns = 8);

  // A new ledger over the same store. No session may be held across it.
  void Restart();
  Ledger& ledger() { return *ledger_; }
  absl::StatusOr<v1::CreateCampaignResponse> Create(const v1::CreateCampaignRequest& request);

  // `who` is a member's id, or `owner`.
  Session As(const std::string& who, const std::string& campaign = "war");
  v1::InviteResponse Invite(const v1::InviteRequest& request);

  // `lines` is "spend amount=5; raid --as=red --dice=4,2", and `more` further request fields.
  static v1::SubmitRequest Batch(const std::string& lines, const std::string& more = "");
  absl::StatusOr<v1::SubmitResponse> Try(const std::string& who, const std::string& lines,
                                         const std::string& more = "");
  // The last entry that it wrote, but for any new seeds.
  v1::ShownEntry Do(const std::string& who, const std::string& lines);
  v1::RewindResponse RewindTo(int64_t entry, const std::string& more = "");

  int64_t Head();
  std::string Digest(const std::string& who = "owner");
  int64_t Balance(const std::string& account);
  v1::ShownEntry Entry(int64_t number, const std::string& who = "owner");
  // Each as "check #entry account".
  std::vector<std::string> Faults(const std::string& campaign = "war");
  static std::vector<std::string> Faults(const v1::AuditReport& report);

  toy::Rules rules;
  FaultyStore store;
  std::map<std::string, std::string> tokens = {{"owner", kOwnerToken}};
  LedgerOptions options;  // For the next `Restart`, which sets the token, the clock and the dice.
  std::atomic<int64_t> seconds = 1'000'000;  // The clock.

 private:
  std::atomic<int> draws_ = 0;
  std::unique_ptr<Ledger> ledger_;
};

}  // namespace muster
