#include "store/group_commit.h"

#include <atomic>
#include <latch>
#include <thread>

#include "store/fixtures.h"

namespace muster::store {
namespace {

TEST(GroupCommit, FlushesALoneWriteOnItsOwnThread) {
  std::thread::id flusher;
  GroupCommit group_commit([&](const auto&) { flusher = std::this_thread::get_id(); });
  EXPECT_EQ(group_commit.Commit(WriteOf("war", 1, 1)), absl::OkStatus());
  EXPECT_EQ(flusher, std::this_thread::get_id());
}

TEST(GroupCommit, WritesThatArriveDuringAFlushShareTheNext) {
  constexpr size_t kFollowers = 7;
  std::latch flushing(1);
  std::vector<size_t> batches;
  GroupCommit group_commit([&](std::vector<GroupCommit::Job>& batch) {
    batches.push_back(batch.size());
    if (batches.size() > 1) return;
    flushing.count_down();
    while (group_commit.queued() < kFollowers) std::this_thread::yield();
  });
  {
    const auto commit = [&] { EXPECT_TRUE(group_commit.Commit(WriteOf("war", 1, 1)).ok()); };
    const std::jthread leader(commit);
    flushing.wait();
    std::vector<std::jthread> followers(kFollowers);
    for (std::jthread& follower : followers) follower = std::jthread(commit);
  }
  EXPECT_THAT(batches, testing::ElementsAre(1, kFollowers));
}

TEST(GroupCommit, GivesEachWriterItsOwnOutcomeAndNeverOverlapsFlushes) {
  constexpr int kWriters = 8;
  constexpr int kWrites = 500;
  std::atomic<int> inside = 0;
  int flushed = 0;  // Not atomic, so that TSan checks the hand-over between leaders.
  GroupCommit group_commit([&](std::vector<GroupCommit::Job>& batch) {
    EXPECT_EQ(++inside, 1);
    std::this_thread::yield();
    for (GroupCommit::Job& job : batch) {
      job.outcome = absl::AbortedError(job.write->campaign);
      ++flushed;
    }
    --inside;
  });
  {
    std::vector<std::jthread> writers(kWriters);
    for (int w = 0; w < kWriters; ++w) {
      writers[w] = std::jthread([&, w] {
        for (int i = 0; i < kWrites; ++i) {
          const Write write{.campaign = absl::StrCat(w, "-", i)};
          EXPECT_EQ(group_commit.Commit(write).message(), write.campaign);
        }
      });
    }
  }
  EXPECT_EQ(flushed, kWriters * kWrites);
}

}  // namespace
}  // namespace muster::store
