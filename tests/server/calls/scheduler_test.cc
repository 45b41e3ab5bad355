#include "server/calls/scheduler.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <future>

namespace muster::server {
namespace {

// Tasks that hold their threads until they are let go.
class Blockers {
 public:
  ~Blockers() { LetGo(); }

  std::function<void()> Task() {
    return [this] {
      ++started_;
      started_.notify_all();
      released_.wait(false);
    };
  }

  void AwaitStarted(int count) const {
    for (int seen = started_; seen < count; seen = started_) started_.wait(seen);
  }

  int started() const { return started_; }

  void LetGo() {
    released_ = true;
    released_.notify_all();
  }

 private:
  std::atomic<int> started_ = 0;
  std::atomic<bool> released_ = false;
};

bool RunsSoon(Scheduler& scheduler, const Client& client, size_t memory_bytes = 0) {
  const auto ran = std::make_shared<std::promise<void>>();
  scheduler.Post(client, [ran] { ran->set_value(); }, memory_bytes);
  return ran->get_future().wait_for(std::chrono::seconds(20)) == std::future_status::ready;
}

TEST(Scheduling, CampaignsTakeTurnsAndSoDoTheirTokens) {
  std::string order;
  Blockers first;
  Scheduler scheduler({.threads = 1});
  scheduler.Post({"other", "x"}, first.Task());
  first.AwaitStarted(1);
  const auto post = [&](const Client& client, const std::string& names) {
    for (const char name : names) scheduler.Post(client, [&order, name] { order += name; });
  };
  post({"war", "red"}, "abc");
  post({"war", "blue"}, "XY");
  post({"peace", "green"}, "12");
  first.LetGo();
  scheduler.Stop();
  EXPECT_EQ(order, "a1X2bYc");
}

TEST(Scheduling, SlowTasksTakeOnlyTheirTokensAndTheirCampaignsShare) {
  Blockers slow;
  Scheduler scheduler({.threads = 5, .threads_for_a_tenant = 4});
  for (int i = 0; i < 600; ++i) scheduler.Post({"war", "red", 2}, slow.Task());
  slow.AwaitStarted(2);
  EXPECT_TRUE(RunsSoon(scheduler, {"war", "blue"}));
  EXPECT_EQ(slow.started(), 2);

  for (int i = 0; i < 600; ++i) scheduler.Post({"war", std::to_string(i)}, slow.Task());
  slow.AwaitStarted(4);
  EXPECT_TRUE(RunsSoon(scheduler, {"peace", "green"}));
  EXPECT_EQ(slow.started(), 4);
  slow.LetGo();
}

TEST(Scheduling, LargeTasksWaitForMemoryAndHoldUpNoSmallOne) {
  Blockers large;
  Scheduler scheduler({.threads = 8, .threads_for_a_tenant = 8, .memory_bytes = 100});
  for (const char* token : {"red", "red", "blue", "green"}) {
    scheduler.Post({"war", token, 2}, large.Task(), 40);
  }
  large.AwaitStarted(2);
  EXPECT_TRUE(RunsSoon(scheduler, {"war", "red", 2}));
  EXPECT_EQ(large.started(), 2);
  large.LetGo();
  EXPECT_TRUE(RunsSoon(scheduler, {"war", "red"}, /*memory_bytes=*/500));
}

}  // namespace
}  // namespace muster::server
