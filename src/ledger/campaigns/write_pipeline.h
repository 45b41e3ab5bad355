// A campaign's writes that have been decided and are on their way to disk.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "ledger/write/transaction.h"
#include "muster/limits.h"
#include "muster/store.h"

namespace muster::ledger {

struct PipelinedWrite {
  PipelinedWrite(PreparedWrite write, std::string by, std::string id,
                 std::function<void()> on_settled)
      : prepared(std::move(write)),
        member(std::move(by)),
        request_id(std::move(id)),
        wake(std::move(on_settled)) {
    for (const StoredEntry& entry : prepared.write.entries)
      bytes += limits::kEntryAllowanceBytes + entry.bytes.size();
  }

  PreparedWrite prepared;  // The pipeline empties its `write`.
  std::string member;
  std::string request_id;
  std::function<void()> wake;  // Called once it is settled.
  size_t bytes = 0;            // That its entries add to the log.

  // These two may be read once it is `settled`.
  absl::Status outcome;
  int64_t drafts_revision = 0;
  std::atomic<bool> settled = false;
  std::atomic<bool> published = false;  // The campaign has taken it in, or dropped it.
};

// Each write was decided on top of the one before it. One append is under way at a time, and the
// writes that come meanwhile are joined into the next. So they reach the store in order, and when
// one fails, so do all that follow it.
//
// Its methods are called under the campaign's write lock.
class WritePipeline {
 public:
  using Writes = std::deque<std::shared_ptr<PipelinedWrite>>;

  WritePipeline(Store& store, std::string campaign)
      : store_(store), campaign_(std::move(campaign)) {}
  ~WritePipeline() { AwaitAll(); }

  // Those that have not been taken, oldest first.
  const Writes& writes() const { return writes_; }
  size_t bytes() const { return bytes_; }

  // `drafts_revision` is the stored one, and counts only if the pipeline is empty.
  void Push(const std::shared_ptr<PipelinedWrite>& write, int64_t drafts_revision);
  Writes TakeSettled();
  void AwaitAll();

 private:
  using Group = std::vector<std::shared_ptr<PipelinedWrite>>;

  // `appending_` must have been set for it.
  void Append(Group group);
  Write Join(const Group& group);
  void Settle(Group group, const absl::Status& outcome);

  Store& store_;
  const std::string campaign_;
  Writes writes_;
  size_t bytes_ = 0;

  // Whoever has set `appending_` may use these two.
  Write append_;
  int64_t drafts_revision_ = 0;

  std::mutex mutex_;  // Guards the rest, which the store's thread uses too.
  std::condition_variable idle_;
  Group waiting_;
  bool appending_ = false;
  absl::Status failure_;  // Until every write has been taken.
};

}  // namespace muster::ledger
