// The gateway as a web server: its files, its limits and its shutdown.
#include <filesystem>
#include <thread>

#include "server/running_gateway.h"

namespace muster::server {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using GatewayHttp = RunningGateway;
using std::chrono::milliseconds;

TEST_F(GatewayHttp, AnyCampaignsPathIsTheApp) {
  HttpClient client(port_);
  for (const char* path : {"/", "/winter-war", "/ete-%E5%9F%8E?page=books"}) {
    const gateway::HttpResponse reply = client.Get(path).Whole();
    EXPECT_EQ(reply.body, kPage) << path;
    EXPECT_THAT(reply.headers.at("content-type"), StartsWith("text/html"));
  }
  EXPECT_EQ(client.Get("/parts/app.js").Whole().body, "go()");
  EXPECT_EQ(client.Get("/parts/gone.js").Whole().status, 404);
  EXPECT_EQ(client.Send("DELETE / HTTP/1.1\r\n\r\n").Whole().status, 405);
  EXPECT_EQ(client.Send("HEAD / HTTP/1.1\r\n\r\n").Head().status, 200);
  EXPECT_EQ(client.Get("/parts/app.js").Whole().body, "go()");
}

TEST_F(GatewayHttp, FilesAreGzippedAndSentOnce) {
  HttpClient client(port_);
  const gateway::HttpResponse packed = client.Get("/", "Accept-Encoding: br, gzip\r\n").Whole();
  EXPECT_EQ(packed.headers.at("content-encoding"), "gzip");
  EXPECT_THAT(packed.body, StartsWith("\x1f\x8b"));
  EXPECT_EQ(client.Get("/", "Accept-Encoding: gzip;q=0\r\n").Whole().body, kPage);
  const std::string have = "If-None-Match: " + packed.headers.at("etag") + "\r\n";
  EXPECT_EQ(client.Get("/", have).Whole().status, 304);
  EXPECT_EQ(client.Get("/parts/app.js", have).Whole().status, 200);
}

TEST_F(GatewayHttp, EveryReplyCarriesThePolicy) {
  for (gateway::HttpResponse reply :
       {HttpClient(port_).Get("/").Whole(), HttpClient(port_).Send("hello\r\n\r\n").Whole(),
        Post("CampaignService/ListPresets", "json", "{}")}) {
    EXPECT_THAT(reply.headers["content-security-policy"],
                testing::AllOf(StartsWith("default-src 'none'"), HasSubstr("ancestors 'none'"),
                               testing::Not(HasSubstr("unsafe"))));
    EXPECT_EQ(reply.headers["x-content-type-options"], "nosniff");
    EXPECT_EQ(reply.headers["referrer-policy"], "no-referrer");
  }
  EXPECT_EQ(Post("CampaignService/ListPresets", "json", "{}").headers["cache-control"], "no-store");
}

TEST_F(GatewayHttp, TakesABodyInChunksAfter100Continue) {
  HttpClient client(port_);
  client.Send("POST /muster.v1.LedgerService/GetHead HTTP/1.1\r\n" + Bearer() +
              "Content-Type: application/json\r\nTransfer-Encoding: chunked\r\n"
              "Expect: 100-continue\r\n\r\n");
  EXPECT_EQ(client.Head().status, 100);
  EXPECT_EQ(client.Send("c\r\n{\"campaign\":\r\n6\r\n\"war\"}\r\n0\r\n\r\n").Whole().status, 200);
}

TEST_F(GatewayHttp, BodiesAndHeadersAreBounded) {
  Open({.body_bytes = 300'000});
  const auto status = [&](size_t bytes) {
    return Post("FileService/ReadRoster", "json", "{}" + std::string(bytes, ' ')).status;
  };
  EXPECT_EQ(status(400'000), 413);
  EXPECT_EQ(status(250'000), 200);
  EXPECT_EQ(HttpClient(port_).Get("/", "A: " + std::string(20'000, 'a') + "\r\n").Head().status,
            431);
}

TEST_F(GatewayHttp, DropsTheIdleButNotAQuietWatcher) {
  Open({.io_timeout = milliseconds(500)});
  const auto watch = Watch();
  EXPECT_EQ(HttpClient(port_).Head().status, 0);
  EXPECT_EQ(HttpClient(port_).Send("GET / HTTP/1.1\r\nHo").Head().status, 0);
  Gift(war_, "still here");
  EXPECT_THAT(watch->Chunk(), HasSubstr("still here"));
}

TEST_F(GatewayHttp, AWatcherWhoLeavesFreesItsSlot) {
  Open({.connections = 1});
  auto watch = Watch();
  const auto status = [&] { return HttpClient(port_).Get("/").Head().status; };
  EXPECT_EQ(status(), 0);
  watch.reset();
  int last = 0;
  for (int i = 0; i < 1000 && last == 0; ++i) {
    std::this_thread::sleep_for(milliseconds(10));
    last = status();
  }
  EXPECT_EQ(last, 200);
}

TEST_F(GatewayHttp, StreamsHoldNoThread) {
  const auto threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  std::vector<std::unique_ptr<HttpClient>> watches;
  watches.push_back(Watch());
  const auto before = threads();
  while (watches.size() < 200) watches.push_back(Watch());
  Gift(war_, "to all");
  for (const auto& watch : watches) ASSERT_THAT(watch->Chunk(), HasSubstr("to all"));
  EXPECT_LT(threads(), before + 30);
}

TEST_F(GatewayHttp, AStalledReaderHoldsUpNoOneAndMissesNothing) {
  const auto stalled = Watch();
  const auto keen = Watch();
  // Together these are more than the sockets' buffers hold.
  constexpr int kEntries = 600;
  for (int i = 0; i < kEntries; ++i) {
    const int64_t number = Gift(war_, std::string(19'000, 'x'));
    ASSERT_THAT(keen->Chunk(), HasSubstr(absl::StrCat(R"({"entry":{"number":")", number, "\"")));
  }
  for (int i = 0; i < kEntries; ++i) {
    ASSERT_THAT(stalled->Chunk(), HasSubstr(absl::StrCat(R"({"entry":{"number":")", i + 3, "\"")));
  }
}

TEST_F(GatewayHttp, StoppingTellsWatchersAndWaitsForNoIdler) {
  const auto watch = Watch();
  HttpClient idle(port_);
  ASSERT_EQ(idle.Get("/").Whole().status, 200);
  web_.reset();
  EXPECT_THAT(watch->Chunk(), HasSubstr("SERVER_STOPPING"));
  EXPECT_EQ(idle.Head().status, 0);
}

TEST_F(GatewayHttp, StopsThoughADownloadIsStalled) {
  Gift(war_, "a photograph", std::string(limits::kFileBytes, 'x'));
  HttpClient stalled(port_);
  stalled.Post("ArchiveService/Export", "connect+json",
               Framed(R"({"campaign":"war","format":"EXPORT_FORMAT_ARCHIVE"})"), Bearer());
  ASSERT_TRUE(stalled.Head().streams);
  const absl::Time start = absl::Now();
  web_.reset();
  EXPECT_LT(absl::Now() - start, absl::Seconds(15));
}

TEST_F(GatewayHttp, SaysWhenItsPortIsTaken) {
  const gateway::GatewayOptions web{.endpoint = {.port = port_}};
  const absl::Status status = Server::Start(ledger_, rules::BuiltIn(), {}, web).status();
  EXPECT_THAT(DetailOf(status).sentence(), HasSubstr("already in use"));
}

}  // namespace
}  // namespace muster::server
