// A published campaign, and the API, with nothing but curl.
#include "e2e/web_club.h"

namespace muster::e2e {
namespace {

using ::testing::EndsWith;

using PublicFiles = WebClub;

TEST_F(PublicFiles, AreThereOnlyWhileARefereeHasPublishedThem) {
  StartCampaign("--with casualties");
  BeginTurn();
  ada_.Run(
      "muster do roster army=swords-of-chaos units.0.name=Ogres units.0.models=20 "
      "units.0.points=2000");
  const std::string page = Site() + "/public/winter-war";
  const std::string absent = Get(Site() + "/public/no-such/view.json");
  EXPECT_EQ(Get(page + "/view.json"), absent);
  ExpectFailure(ada_, "muster publish", 4, HasSubstr("referee"));

  EXPECT_THAT(organiser_.Run("muster publish"), HasSubstr(page + "\n"));
  for (const char* file : {"standings", "view", "chronicle", "bulletin"}) {
    EXPECT_THAT(ben_.Run(absl::StrCat("curl -fsSi ", page, "/", file, ".json")),
                AllOf(HasSubstr("access-control-allow-origin: *"), HasSubstr("Chaos"),
                      Not(HasSubstr("Ogres"))));
  }
  EXPECT_THAT(Get(page + "/view.json?seen_by=chaos"), Not(EndsWith("200")));
  EXPECT_EQ(
      ben_.Run("curl -fsS '" + page + "/chronicle.json?page_size=2' | jq '.entries | length'"),
      "2\n");
  EXPECT_THAT(ben_.Run("curl -fsSI " + page), Not(HasSubstr("frame")));
  EXPECT_THAT(ben_.Run("curl -fsSI " + Site() + "/winter-war"),
              HasSubstr("frame-ancestors 'none'"));

  organiser_.Run("muster fork Copy");
  EXPECT_EQ(Get(Site() + "/public/copy/view.json"), absent);
  organiser_.Run("muster publish --off");
  EXPECT_EQ(Get(page + "/view.json"), absent);
}

TEST_F(PublicFiles, ServeACampaignWhoseIdIsNotAscii) {
  organiser_.Run("muster new 'Зимняя война' --preset storm-of-chaos");
  const std::string page = Trimmed(organiser_.Run("muster publish | grep -o 'http.*'"));
  EXPECT_THAT(Get(page + "/bulletin.json"), AllOf(HasSubstr("Зимняя война"), EndsWith("200")));
}

class PlainCurl : public WebClub {
 protected:
  std::string Curl(const std::string& method, const std::string& options) const {
    return absl::StrCat("curl -sSN --oauth2-bearer ", OwnerToken(), " ", Site(), "/muster.v1.",
                        method, " ", options);
  }
};

TEST_F(PlainCurl, FollowsEntriesALineAtATime) {
  StartCampaign();
  const auto follower = ben_.Start(
      "exec " + Curl("LedgerService/Watch", R"(--json '{"campaign": "winter-war", "after": 3}')"));
  ASSERT_TRUE(follower->Await("Ben")) << follower->so_far();
  BeginTurn();
  ASSERT_TRUE(follower->Await("Turn 1 begins")) << follower->so_far();
  Overwrite(folder_ / "lines", LinesOf(follower->Stop(SIGTERM).out).front());
  EXPECT_EQ(ben_.Run("jq -r .entry.number lines"), "4\n");
}

TEST_F(PlainCurl, FetchesAnExportAsItsBytesAndARefusalAsAStatus) {
  StartCampaign("--with reserves");
  EXPECT_EQ(
      ben_.Run(Curl("ArchiveService/Export",
                    R"(--json '{"campaign": "winter-war", "format": "EXPORT_FORMAT_HLEDGER"}')")),
      organiser_.Run("muster export --format hledger"));
  ben_.Run(
      Curl("ArchiveService/Export",
           R"(-o war --json '{"campaign": "winter-war", "format": "EXPORT_FORMAT_ARCHIVE"}')") +
      " && musterd verify war");
  for (const char* method : {"ArchiveService/Export", "LedgerService/Watch"}) {
    EXPECT_THAT(ben_.Run(Curl(method, R"(-w '%{http_code}' --json '{"campaign": "no-such"}')")),
                AllOf(HasSubstr("no-such"), EndsWith("404")));
  }
}

TEST_F(PlainCurl, BadUtf8InABinaryRequestIsRefusedByItsField) {
  Overwrite(folder_ / "request", "\x0A\x02\xC3(");  // Field 1, of two bytes.
  EXPECT_THAT(ben_.Run(Curl(
                  "LedgerService/GetHead",
                  "-w '%{http_code}' -H 'Content-Type: application/proto' --data-binary @request")),
              AllOf(HasSubstr("UTF-8"), HasSubstr("campaign"), EndsWith("400")));
}

}  // namespace
}  // namespace muster::e2e
