// Three servers under load, through the loss of one of them and then of the primary.
#include <grpcpp/grpcpp.h>

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <thread>

#include "absl/time/clock.h"
#include "e2e/postgres/fleet.h"
#include "muster/v1/correction_service.grpc.pb.h"
#include "muster/v1/ledger_service.grpc.pb.h"

namespace muster::e2e {
namespace {

// An entry's number, hash and note. Each write's note is its request id.
using Seen = std::tuple<int64_t, std::string, std::string>;
Seen SeenOf(const v1::ShownEntry& entry) { return {entry.number(), entry.hash(), entry.note()}; }

bool Eventually(const std::function<bool()>& holds) {
  const absl::Time deadline = absl::Now() + absl::Seconds(15);
  while (!holds() && absl::Now() < deadline) absl::SleepFor(absl::Milliseconds(20));
  return holds();
}

class Failover : public Fleet {
 protected:
  struct Client {
    std::string campaign;
    std::vector<Seen> seen;
    std::atomic<size_t> count = 0;  // Of `seen`, for other threads.
    std::jthread thread;
  };

  ~Failover() override {
    stopping_ = true;
    abandoned_ = true;
    servers_.clear();  // Ends the watchers' streams.
  }

  void Connect() {
    token_ = TokenIn("data0");
    for (const std::string& address : addresses_) {
      channels_.push_back(grpc::CreateChannel(address, grpc::InsecureChannelCredentials()));
    }
  }

  std::shared_ptr<grpc::Channel> Channel(size_t server) const {
    return channels_[server % channels_.size()];
  }

  std::unique_ptr<grpc::ClientContext> Context() const {
    auto context = std::make_unique<grpc::ClientContext>();
    context->AddMetadata("authorization", "Bearer " + token_);
    context->set_deadline(absl::ToChronoTime(absl::Now() + absl::Seconds(50)));
    return context;
  }

  grpc::Status Give(size_t server, const std::string& campaign, const std::string& id,
                    v1::AdjustResponse& response) const {
    v1::AdjustRequest request;
    request.set_campaign(campaign);
    request.mutable_posting()->set_account("reserve:chaos");
    request.mutable_posting()->set_amount(1);
    request.set_reason(id);
    request.set_request_id(id);
    return v1::CorrectionService::NewStub(Channel(server))
        ->Adjust(Context().get(), request, &response);
  }

  grpc::Status List(size_t server, const std::string& campaign, int64_t after,
                    std::vector<Seen>& log) const {
    v1::ListEntriesRequest request;
    request.set_campaign(campaign);
    request.set_after(after);
    do {
      v1::ListEntriesResponse page;
      grpc::Status status =
          v1::LedgerService::NewStub(Channel(server))->ListEntries(Context().get(), request, &page);
      if (!status.ok()) return status;
      for (const v1::ShownEntry& entry : page.entries()) log.push_back(SeenOf(entry));
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return grpc::Status::OK;
  }

  // Tries each server in turn until one answers. False if none ever will.
  bool Insist(size_t& server, const std::function<grpc::Status()>& call) const {
    for (; !abandoned_; absl::SleepFor(absl::Milliseconds(50))) {
      ++server;
      const grpc::Status status = call();
      if (status.ok()) return true;
      EXPECT_EQ(status.error_code(), grpc::StatusCode::UNAVAILABLE) << status.error_message();
      if (status.error_code() != grpc::StatusCode::UNAVAILABLE) break;
    }
    return false;
  }

  // Reads each of its writes back from another server.
  void AddWriter(const std::string& campaign) {
    Client& client = writers_.emplace_back(campaign);
    client.thread = std::jthread([this, &client, name = writers_.size()] {
      for (size_t server = name; !stopping_;) {
        const std::string id = absl::StrCat("gift-", name, "-", client.seen.size());
        v1::AdjustResponse reply;
        if (!Insist(server, [&] { return Give(server, client.campaign, id, reply); })) return;
        client.seen.push_back(SeenOf(reply.entries(0)));
        std::vector<Seen> read;
        if (!Insist(server, [&] { return List(server, client.campaign, reply.head(), read); }))
          return;
        EXPECT_THAT(read, testing::Contains(client.seen.back()));
        ++client.count;
      }
      ++finished_;
    });
  }

  // Stays with a server for as long as it lives.
  void AddWatcher(const std::string& campaign, size_t first_server) {
    Client& client = watchers_.emplace_back(campaign);
    client.thread = std::jthread([this, &client, first_server] {
      for (size_t server = first_server; !abandoned_; ++server) {
        v1::WatchRequest request;
        request.set_campaign(client.campaign);
        request.set_after(std::ssize(client.seen));
        const auto context = Context();
        const auto stub = v1::LedgerService::NewStub(Channel(server));
        const auto stream = stub->Watch(context.get(), request);
        for (v1::WatchResponse next; stream->Read(&next); ++client.count) {
          client.seen.push_back(SeenOf(next.entry()));
        }
        stream->Finish();
        absl::SleepFor(absl::Milliseconds(50));
      }
    });
  }

  void AwaitMoreFromEveryWriter() {
    for (const Client& writer : writers_) {
      const size_t goal = writer.count + 5;
      ASSERT_TRUE(Eventually([&] { return writer.count >= goal; })) << writer.campaign;
    }
  }

  std::string token_;
  std::vector<std::shared_ptr<grpc::Channel>> channels_;
  std::atomic<bool> stopping_ = false;   // Writers begin nothing new.
  std::atomic<bool> abandoned_ = false;  // No one tries again.
  std::atomic<size_t> finished_ = 0;
  std::deque<Client> writers_;
  std::deque<Client> watchers_;
};

TEST_F(Failover, LosesNothingAndDoublesNothing) {
  ScratchPostgres standby(&primary_);
  for (int i = 0; i < 3; ++i) AddServer(standby.UrlWith(primary_));
  Connect();
  const std::vector<std::string> campaigns = {"war", "north", "south", "east"};
  for (size_t i = 0; i < campaigns.size(); ++i) NewCampaign(i % 3, campaigns[i]);
  for (const std::string& campaign : campaigns) {
    for (size_t server = 0; server < 3; ++server) AddWatcher(campaign, server);
    for (int i = 0; i < (campaign == "war" ? 4 : 1); ++i) AddWriter(campaign);
  }

  ASSERT_NO_FATAL_FAILURE(AwaitMoreFromEveryWriter());
  servers_[0]->Stop(SIGKILL);
  ASSERT_NO_FATAL_FAILURE(AwaitMoreFromEveryWriter());

  primary_.Crash();
  const absl::Time crash = absl::Now();
  v1::AdjustResponse unused;
  const grpc::Status away = Give(1, "war", "never", unused);
  EXPECT_EQ(away.error_code(), grpc::StatusCode::UNAVAILABLE);
  EXPECT_THAT(away.error_message(), HasSubstr("PostgreSQL"));
  EXPECT_LT(absl::Now() - crash, absl::Seconds(3));
  standby.Promote();
  ASSERT_NO_FATAL_FAILURE(AwaitMoreFromEveryWriter());
  stopping_ = true;
  ASSERT_TRUE(Eventually([&] { return finished_ == writers_.size(); }));

  // A new server knows only what the database holds.
  AddServer(standby.Url());
  std::map<std::string, std::vector<Seen>> logs;
  for (const std::string& campaign : campaigns) {
    std::vector<Seen>& log = logs[campaign];
    ASSERT_TRUE(List(1, campaign, 0, log).ok());
    std::vector<Seen> acknowledged;
    for (const Client& writer : writers_) {
      if (writer.campaign != campaign) continue;
      acknowledged.insert(acknowledged.end(), writer.seen.begin(), writer.seen.end());
    }
    std::ranges::sort(acknowledged);
    EXPECT_EQ(std::vector(log.begin() + 2, log.end()), acknowledged);  // Two entries found it.
    const std::string in_campaign = " --campaign " + campaign;
    EXPECT_EQ(organiser_.Run(On(3, token_, "head" + in_campaign)),
              organiser_.Run(On(1, token_, "head" + in_campaign)));
    EXPECT_THAT(organiser_.Run(On(2, token_, "audit" + in_campaign)),
                HasSubstr("Everything agrees"));
    RecordProperty(campaign, static_cast<int>(acknowledged.size()));
  }
  for (const Client& watcher : watchers_) {
    EXPECT_TRUE(Eventually([&] { return watcher.count >= logs[watcher.campaign].size(); }));
  }
  abandoned_ = true;
  servers_.clear();
  for (Client& watcher : watchers_) {
    watcher.thread.join();
    EXPECT_EQ(watcher.seen, logs[watcher.campaign]);
  }
  EXPECT_THAT(ContentOf(folder_ / "servers.log"),
              AllOf(HasSubstr("store_failed"), Not(HasSubstr(ScratchPostgres::kPassword))));
}

TEST_F(Failover, ACommitOfUnknownOutcomeIsSettledByItsRequestId) {
  ScratchPostgres standby(&primary_);
  for (int i = 0; i < 2; ++i) AddServer(primary_.Url());
  Connect();
  NewCampaign(0, "war");

  standby.Crash();
  v1::AdjustResponse reply;
  const grpc::Status unknown = Give(0, "war", "once", reply);
  EXPECT_EQ(unknown.error_code(), grpc::StatusCode::UNAVAILABLE);
  EXPECT_THAT(unknown.error_message(), HasSubstr("synchronous standby"));
  EXPECT_EQ(std::stoll(organiser_.Run(AsOwner(1, "head"))), 2);
  EXPECT_EQ(Give(1, "war", "once", reply).error_code(), grpc::StatusCode::UNAVAILABLE);

  standby.Start();
  primary_.AwaitAnswer("SELECT last_entry FROM muster.campaigns", "3");
  for (const size_t server : {1, 0}) {
    ASSERT_TRUE(Give(server, "war", "once", reply).ok());
    EXPECT_EQ(reply.entries(0).number(), 3);
  }
  EXPECT_EQ(std::stoll(organiser_.Run(AsOwner(0, "head"))), 3);
}

}  // namespace
}  // namespace muster::e2e
