#include "ledger/campaigns/write_pipeline.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace muster::ledger {
namespace {

template <typename Item>
void MoveAll(std::vector<Item>& from, std::vector<Item>& to) {
  std::ranges::move(std::exchange(from, {}), std::back_inserter(to));
}

}  // namespace

void WritePipeline::Push(const std::shared_ptr<PipelinedWrite>& write, int64_t drafts_revision) {
  std::unique_lock lock(mutex_);
  if (writes_.empty()) {
    failure_ = absl::OkStatus();
    drafts_revision_ = drafts_revision;
  }
  writes_.push_back(write);
  bytes_ += write->bytes;
  if (appending_) return waiting_.push_back(write);
  appending_ = true;
  const absl::Status failure = failure_;
  lock.unlock();
  failure.ok() ? Append({write}) : Settle({write}, failure);
}

WritePipeline::Writes WritePipeline::TakeSettled() {
  // A group is settled under the lock, so it is taken whole.
  const std::lock_guard lock(mutex_);
  Writes settled;
  for (; !writes_.empty() && writes_.front()->settled; writes_.pop_front()) {
    bytes_ -= writes_.front()->bytes;
    settled.push_back(std::move(writes_.front()));
  }
  return settled;
}

void WritePipeline::AwaitAll() {
  std::unique_lock lock(mutex_);
  idle_.wait(lock, [this] { return !appending_; });
}

Write WritePipeline::Join(const Group& group) {
  Write joined{.campaign = campaign_, .drafts_revision = drafts_revision_};
  if (store_.IsShared()) joined.follows = group.front()->prepared.result.fingerprint;
  bool changes_drafts = false;
  for (const auto& write : group) {
    MoveAll(write->prepared.write.entries, joined.entries);
    MoveAll(write->prepared.write.blobs, joined.blobs);
    changes_drafts = changes_drafts || write->prepared.changes_drafts;
  }
  if (changes_drafts) {
    joined.drafts = group.back()->prepared.next.seat_drafts->Serialize();
    ++drafts_revision_;
  }
  return joined;
}

void WritePipeline::Append(Group group) {
  try {
    append_ = Join(group);
  } catch (const std::bad_alloc&) {
    return Settle(std::move(group), absl::UnavailableError("the server ran out of memory"));
  }
  store_.StartAppend(append_,
                     [this, group = std::move(group)](const absl::Status& outcome) mutable {
                       Settle(std::move(group), outcome);
                     });
}

void WritePipeline::Settle(Group group, const absl::Status& outcome) {
  append_ = {};
  std::unique_lock lock(mutex_);
  failure_ = outcome;
  if (!outcome.ok()) MoveAll(waiting_, group);
  for (const auto& write : group) {
    write->outcome = outcome;
    write->drafts_revision = drafts_revision_;
    write->settled = true;
    write->settled.notify_all();
  }
  Group next = std::exchange(waiting_, {});
  appending_ = !next.empty();
  idle_.notify_all();
  lock.unlock();  // Unless there is a next append, the pipeline may now be destroyed.

  if (!next.empty()) Append(std::move(next));
  for (const auto& write : group) std::exchange(write->wake, nullptr)();
}

}  // namespace muster::ledger
