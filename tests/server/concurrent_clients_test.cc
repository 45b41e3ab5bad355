// Clients that lose replies, retry and rewind, beside watchers that keep reconnecting, over a store
// that fails some writes before making them and some after.
#include <atomic>
#include <map>
#include <mutex>
#include <random>
#include <thread>

#include "server/flaky_store.h"
#include "server/running_server.h"
#include "support/rounds.h"

namespace muster::server {
namespace {

// A request as its client knew it. Its name is its id and its reason.
struct ClientRequest {
  int64_t amount = 0;
  int64_t rewind_to = 0;
  int began = 0;
  int ended = 0;
  int abandoned_tries = 0;
  v1::ShownEntry entry;  // Empty if it was refused.
};

class Workload {
 public:
  explicit Workload(unsigned seed) : random_(seed) {
    const auto war =
        Text<v1::CreateCampaignRequest>("name: 'war' preset: 'storm-of-chaos' modules: 'reserves'");
    EXPECT_EQ(client_.Start(kToken, war)->Finish(), absl::OkStatus());
  }

  void Run() {
    std::vector<std::jthread> watchers;
    watchers.reserve(seen_.size());
    for (std::vector<std::string>& hashes : seen_) {
      watchers.emplace_back([&, seed = random_()] { Watch(std::mt19937(seed), hashes); });
    }
    store_.flaky = true;
    {
      std::vector<std::jthread> clients(kClients);
      for (int i = 0; i < kClients; ++i) {
        clients[i] = std::jthread([&, i, seed = random_()] { Play(i, std::mt19937(seed)); });
      }
    }
    store_.flaky = false;
    Do(kLast, {.amount = 1}, random_);
    EXPECT_TRUE(store_.FailedBothWays());
  }

  int64_t RewindsMade() const {
    return std::ranges::count_if(requests_, [](const auto& one) {
      return one.second.rewind_to != 0 && one.second.entry.number() != 0;
    });
  }

  void Check() {
    // No abandoned try is still on its way once the server has been changed for another.
    server_.reset();
    server_ = Server::Start(ledger_, rules::BuiltIn(), {}).value();
    client_ = GrpcClient(server_->endpoint().Address());
    const int64_t last = requests_[kLast].entry.number();
    const auto log = Ask<v1::ListEntriesResponse, v1::ListEntriesRequest>("with_void: true");
    ASSERT_GE(log.entries_size(), last);
    // The reserve after each entry, had the requests been made one at a time in the log's order.
    std::vector<int64_t> reserve(3, ReserveAt(1));
    std::vector<std::string> hashes = {log.entries(0).hash(), log.entries(1).hash()};
    std::map<std::string, int> times;
    int latest_start = 0;
    for (int number = 3; number <= log.entries_size(); ++number) {
      const v1::ShownEntry& entry = log.entries(number - 1);
      const ClientRequest& sent = requests_.at(entry.note());
      if (number <= last) hashes.push_back(entry.hash());
      EXPECT_EQ(++times[entry.note()], 1) << entry.note();
      reserve.push_back(sent.rewind_to == 0 ? reserve.back() + sent.amount
                                            : reserve.at(sent.rewind_to));
      EXPECT_EQ(ReserveAt(number), reserve.back()) << "#" << number;
      if (sent.entry.number() == 0) {  // Only if an abandoned try came after the refused one.
        EXPECT_GT(sent.abandoned_tries, 0) << entry.note() << " was refused, and yet written";
        continue;
      }
      EXPECT_EQ(sent.entry.hash(), entry.hash());
      EXPECT_GT(sent.ended, latest_start) << "#" << number << " follows a request made after it";
      latest_start = std::max(latest_start, sent.began);
    }
    for (const auto& [name, sent] : requests_) {
      EXPECT_TRUE(sent.entry.number() == 0 ? sent.rewind_to != 0 : times.contains(name)) << name;
    }
    EXPECT_THAT(seen_, testing::Each(hashes));
    EXPECT_EQ((Ask<v1::AuditResponse, v1::AuditRequest>("").report().faults_size()), 0);
  }

 private:
  static constexpr char kToken[] = "the-owners-token-for-tests";
  static constexpr char kLast[] = "the last";
  static constexpr int kClients = 5;
  static constexpr int kRequestsEach = 16;

  template <typename Response, typename Request>
  Response Ask(const std::string& fields) {
    return client_.Ask<Response>(kToken, Text<Request>("campaign: 'war' ", fields)).value();
  }

  int64_t ReserveAt(int64_t entry) {
    const std::string fields = absl::StrCat("account: 'reserve:chaos' at { entry: ", entry, " }");
    return Ask<v1::ListBalancesResponse, v1::ListBalancesRequest>(fields).balances(0).amount();
  }

  void Play(int client, std::mt19937 random) {
    std::vector<int64_t> own = {1};
    for (int i = 0; i < kRequestsEach; ++i) {
      const std::string name = absl::StrCat(client, "/", i);
      if (random() % 5 == 0) {
        Do(name, {.rewind_to = own[random() % own.size()]}, random);
      } else {
        own.push_back(Do(name, {.amount = 1 + static_cast<int64_t>(random() % 99)}, random));
      }
    }
  }

  int64_t Do(const std::string& name, ClientRequest sent, std::mt19937& random) {
    const std::string common =
        absl::StrCat("campaign: 'war' request_id: '", name, "' reason: '", name, "' ");
    sent.began = ++clock_;
    sent.entry =
        sent.rewind_to != 0
            ? SendUntilAnswered<v1::RewindResponse>(
                  Text<v1::RewindRequest>(common, "to_entry: ", sent.rewind_to), sent, random)
            : SendUntilAnswered<v1::AdjustResponse>(
                  Text<v1::AdjustRequest>(
                      common, "posting { account: 'reserve:chaos' amount: ", sent.amount, " }"),
                  sent, random);
    sent.ended = ++clock_;
    const std::lock_guard lock(mutex_);
    return (requests_[name] = sent).entry.number();
  }

  // Each try before the last is cancelled at once, left running beside the last, or has its reply
  // discarded.
  template <typename Response>
  v1::ShownEntry SendUntilAnswered(const google::protobuf::Message& request, ClientRequest& sent,
                                   std::mt19937& random) {
    std::vector<std::unique_ptr<ClientCall>> racing;
    while (random() % 2 == 0) {
      std::unique_ptr<ClientCall> lost = client_.Start(kToken, request);
      const auto fate = random() % 3;
      if (fate != 1) ++sent.abandoned_tries;
      if (fate == 1) lost->Finish().IgnoreError();
      if (fate == 2) racing.push_back(std::move(lost));
    }
    absl::StatusOr<Response> reply = absl::UnavailableError("not tried");
    for (int tries = 0; tries < 20 && absl::IsUnavailable(reply.status()); ++tries) {
      reply = client_.Ask<Response>(kToken, request);
    }
    EXPECT_TRUE(reply.ok() || absl::IsFailedPrecondition(reply.status())) << reply.status();
    return reply.ok() ? reply->entries(0) : v1::ShownEntry();
  }

  void Watch(std::mt19937 random, std::vector<std::string>& hashes) {
    while (true) {
      const auto call =
          client_.Start(kToken, Text<v1::WatchRequest>("campaign: 'war' after: ", hashes.size()));
      for (auto left = 1 + random() % 20; left > 0; --left) {
        v1::WatchResponse reply;
        ASSERT_TRUE(reply.ParseFromString(call->Read().value_or("")) && reply.has_entry());
        hashes.push_back(reply.entry().hash());
        if (reply.entry().note() == kLast) return;
      }
    }
  }

  std::mt19937 random_;
  FlakyStore store_;
  Ledger ledger_{store_, rules::BuiltIn(), {.owner_token = kToken}};
  std::unique_ptr<Server> server_ = Server::Start(ledger_, rules::BuiltIn(), {}).value();
  GrpcClient client_{server_->endpoint().Address()};

  std::atomic<int> clock_ = 0;
  std::mutex mutex_;
  std::map<std::string, ClientRequest> requests_;
  std::vector<std::vector<std::string>> seen_{3};  // The hashes that each watcher was sent.
};

TEST(ConcurrentClients, MakeOneSerialHistoryThatEveryWatcherSees) {
  int64_t rewinds = 0;
  for (const unsigned seed : RoundSeeds(3)) {
    SCOPED_TRACE(absl::StrCat("MUSTER_SEED=", seed));
    Workload workload(seed);
    workload.Run();
    workload.Check();
    rewinds += workload.RewindsMade();
    if (HasFailure()) break;
  }
  EXPECT_GT(rewinds, 0);
}

}  // namespace
}  // namespace muster::server
