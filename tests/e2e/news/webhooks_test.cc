// The news, from the real server to a receiver on loopback.
#include "absl/strings/match.h"
#include "e2e/web_club.h"
#include "support/mock_receiver.h"

namespace muster::e2e {
namespace {

using std::chrono::seconds;
using ::testing::ContainsRegex;

class Webhooks : public WebClub {
 protected:
  static constexpr char kAdasId[] = "111111111111111111";
  static constexpr char kBensId[] = "222222222222222222";

  std::string Flags() const override {
    return WebClub::Flags() + " --public-url " + Site() + " --allow-webhook " + receiver_.origin();
  }

  void SetUp() override {
    WebClub::SetUp();
    StartCampaign("--with reserves");
  }

  void AddDiscord() const {
    organiser_.Run("echo " + receiver_.origin() +
                   "/api/webhooks/12/hush-hush | muster webhook add");
  }
  void Gift(const std::string& reason) const {
    organiser_.Run("muster adjust reserve:chaos 5 --yes --reason '" + reason + "'");
  }
  std::string Jq(const std::string& filter, const MockReceiver::Request& request) const {
    Overwrite(folder_ / "body", request.body);
    return Trimmed(ben_.Run("jq -rc '" + filter + "' body"));
  }
  int TimesSent(const std::string& text) const {
    return static_cast<int>(std::ranges::count_if(
        receiver_.requests(), [&](const auto& one) { return absl::StrContains(one.body, text); }));
  }
  void AwaitEmptyQueue() const {
    Eventually(organiser_, "muster webhook list --json | jq -e '.webhooks[0].queued == 0'");
  }

  MockReceiver receiver_;
};

TEST_F(Webhooks, DiscordHearsOfAReportAResultAndARuling) {
  ada_.Run(absl::StrCat("muster reminders --discord ", kAdasId));
  ben_.Run(absl::StrCat("muster reminders --discord ", kBensId));
  MarchOnMiddenheim();
  AddDiscord();
  const std::string note = absl::StrCat(" --note '@everyone <@", kAdasId, "> <@&7>'");
  const int64_t report =
      EntryIn(ada_.Run("muster do report battle=middenheim-turn-1 winner=chaos" + note));
  const MockReceiver::Request reported = receiver_.Await("### Reported");
  EXPECT_EQ(reported.target, "/api/webhooks/12/hush-hush?wait=true");
  EXPECT_EQ(Jq(".allowed_mentions", reported),
            absl::StrCat(R"({"parse":[],"users":[")", kBensId, R"("]})"));
  EXPECT_THAT(
      Jq(".content", reported),
      AllOf(HasSubstr("Ada played"), HasSubstr("The Empire (Ben), to confirm"),
            HasSubstr(absl::StrCat("<@", kBensId, ">")), Not(HasSubstr("@everyone")),
            Not(HasSubstr(absl::StrCat("<@", kAdasId))), HasSubstr("<" + Site() + "/winter-war>")));

  ben_.Run("muster do confirm battle=middenheim-turn-1 --last-seen " + std::to_string(report));
  EXPECT_THAT(receiver_.Await("### Results").body, HasSubstr("Middenheim"));

  ben_.Run(absl::StrCat("muster dispute open --entry ", report, " --reason 'He moved a die'"));
  organiser_.Run("muster dispute rule dispute-1 --reason 'It stands'");
  EXPECT_THAT(receiver_.Await("### Rulings").body, HasSubstr("It stands"));
}

TEST_F(Webhooks, ACorrectionSaysWhatItChangedAndRefereeingIsNoCorrection) {
  organiser_.Run("muster new Spring --preset open");
  AddDiscord();
  organiser_.Run("muster do add-player name=Ash && muster do add-player name=Bo");
  EXPECT_THAT(receiver_.Await("Ash joins").body,
              AllOf(HasSubstr("### From the referee"), Not(HasSubstr("Corrections"))));
  const int64_t report =
      EntryIn(organiser_.Run("muster do report --as ash opponent=bo winner=ash"));
  organiser_.Run("muster do confirm --as bo");
  receiver_.Await("### Results");

  organiser_.Run(
      absl::StrCat("muster amend ", report, " winner=bo --reason 'Wrong way round' --yes"));
  EXPECT_THAT(Jq(".content", receiver_.Await("Wrong way round")),
              AllOf(ContainsRegex("No longer stands: [^\n]*Ash beats Bo"),
                    ContainsRegex("Now stands: [^\n]*Bo beats Ash")));
  organiser_.Run("muster undo --yes");
  EXPECT_THAT(Jq(".content", receiver_.Await("### Corrections")),
              AllOf(ContainsRegex("No longer stands: [^\n]*Bo beats Ash"),
                    ContainsRegex("Now stands: [^\n]*Ash beats Bo")));

  organiser_.Run("muster close --finished --yes");
  EXPECT_THAT(receiver_.Await("### Standings").body, HasSubstr("The campaign is closed"));
}

TEST_F(Webhooks, AMessageThatIsRefusedIsDroppedAndTheRefereeStillSeesIt) {
  AddDiscord();
  receiver_.AnswerNext("400 Bad");
  Gift("First");
  receiver_.Await("First");
  Gift("Second");
  receiver_.Await("Second");
  AwaitEmptyQueue();
  EXPECT_THAT(organiser_.Run("muster webhook list"),
              AllOf(HasSubstr("refused 1 message"), HasSubstr("owner")));
  EXPECT_EQ(TimesSent("First"), 1);
}

TEST_F(Webhooks, ATurnsBulletinNamesPlayersAndLeavesOutPassesAndKeys) {
  AddDiscord();
  BeginTurn();
  ada_.Run("muster do move army=swords-of-chaos to=middle-mountains --dice 4");
  organiser_.Run("muster set physical_dice=referee --reason 'A house rule' --yes");
  ben_.Run("muster do pass");
  ada_.Run("muster do pass");
  organiser_.Run("muster do begin-turn");
  EXPECT_THAT(
      Jq(".content", receiver_.Await("## Winter War: turn 1")),
      AllOf(HasSubstr("Ada: The Swords of Chaos"), HasSubstr("**Chaos** (Ada)"),
            HasSubstr("A house rule"), Not(HasSubstr("passes")), Not(HasSubstr("physical"))));
}

TEST_F(Webhooks, ABurstIsOneMessageAndMessagesAreTwoSecondsApart) {
  AddDiscord();
  organiser_.Run("muster webhook test 1 && muster webhook test 1");
  const auto first = receiver_.Await("This is a test").time;
  EXPECT_GE(receiver_.Await("This is a test").time - first, seconds(2));
  organiser_.Run(
      "for n in 1 2 3 4 5; do muster adjust reserve:chaos 1 --yes --reason Gift$n; done");
  EXPECT_THAT(receiver_.Await("Gift1").body,
              AllOf(HasSubstr("### Corrections"), HasSubstr("Gift5")));
}

TEST_F(Webhooks, RemindsBeforeADeadlineAndAfterItOnce) {
  organiser_.Run("muster new Isles --preset hex-conquest");
  Invite(ada_, "$(muster status --json | jq -r '.seats[0].id') --name Ada");
  ada_.Run(absl::StrCat("muster reminders --discord ", kAdasId));
  AddDiscord();
  organiser_.Run("muster do begin-turn");  // The orders are due in a week.
  organiser_.Run("muster dispute open --turn 1 --reason 'Too soon'");
  EXPECT_THAT(receiver_.Await("### Waiting on").body, HasSubstr(absl::StrCat("<@", kAdasId)));
  SetClock("2030-01-07T18:01:00Z");
  // 1894125600 is 18:00 on 8 January 2030.
  EXPECT_THAT(receiver_.Await("### Due soon").body,
              AllOf(HasSubstr("<t:1894125600:f>"), HasSubstr(absl::StrCat("<@", kAdasId))));
  SetClock("2030-01-08T18:01:00Z");
  EXPECT_THAT(receiver_.Await("### Overdue").body, HasSubstr(absl::StrCat("<@", kAdasId)));
  SetClock("2030-01-09T18:01:00Z");
  organiser_.Run("muster dispute open --turn 1 --reason 'Late again'");
  receiver_.Await("Late again");
  EXPECT_EQ(TimesSent("### Due soon"), 1);
  EXPECT_EQ(TimesSent("### Overdue"), 1);
}

TEST_F(Webhooks, AnyOtherAddressGetsJsonThatItsSecretSigns) {
  const std::string secret = Trimmed(organiser_.Run("muster webhook add " + receiver_.origin() +
                                                    "/news --json | jq -r .signing_secret"));
  Gift("For painting");
  MockReceiver::Request request = receiver_.Await("For painting");
  EXPECT_EQ(Jq("[.campaign, .notices[0].kind]", request), R"(["winter-war","correction"])");
  ASSERT_THAT(secret, StartsWith("whsec_"));
  Overwrite(folder_ / "signed",
            absl::StrCat(request.headers["webhook-id"], ".", request.headers["webhook-timestamp"],
                         ".", request.body));
  EXPECT_EQ(
      request.headers["webhook-signature"] + "\n",
      "v1," +
          ben_.Run("key=$(base64 -d <<<" + secret.substr(6) +
                   " | od -An -v -tx1 | tr -d ' \\n'); "
                   "openssl dgst -sha256 -mac HMAC -macopt hexkey:$key -binary signed | base64"));
}

TEST_F(Webhooks, ObeysRetryAfterAcrossARestartAndSendsNothingTwice) {
  AddDiscord();
  receiver_.AnswerNext("429 Slow\r\nRetry-After: 8");
  Gift("First");
  const MockReceiver::Request refused = receiver_.Await("First");
  Eventually(organiser_, "muster webhook list | grep 'HTTP 429'");
  Gift("Second");
  StopServer(SIGKILL);
  ASSERT_NO_FATAL_FAILURE(StartServer(Flags()));
  EXPECT_GE(receiver_.Await("First").time - refused.time, seconds(8));
  receiver_.Await("Second");
  AwaitEmptyQueue();
  StopServer();
  ASSERT_NO_FATAL_FAILURE(StartServer(Flags()));
  Gift("Third");
  receiver_.Await("Third");
  EXPECT_EQ(receiver_.requests().size(), 4);
}

TEST_F(Webhooks, AReceiverThatHangsDelaysNoCommand) {
  AddDiscord();
  receiver_.AnswerNext("");
  Gift("First");
  const auto hung = receiver_.Await("First").time;
  PlayQuietTurn();
  EXPECT_LT(MockReceiver::Clock::now() - hung, seconds(9)) << "a receiver is given 10";
  Eventually(organiser_, "muster webhook list | grep 'did not answer in time'");
}

TEST_F(Webhooks, OneThatIsGoneIsPausedUntilATestArrivesAndLosesNothing) {
  AddDiscord();
  receiver_.AnswerNext("404 Gone");
  receiver_.AnswerNext("404 Gone");
  Gift("First");
  Eventually(organiser_, "muster webhook list | grep 'paused: it no longer exists (HTTP 404)'");
  ExpectFailure(organiser_, "muster webhook test 1", 1, HasSubstr("it no longer exists"));
  organiser_.Run("muster webhook test 1");
  receiver_.Await("This is a test");
  receiver_.Await("First");
  organiser_.Run("muster webhook remove 1");
  EXPECT_EQ(organiser_.Run("muster webhook list --json | jq '.webhooks | length'"), "0\n");
}

TEST_F(Webhooks, TheAddressIsInNoLogExportListOrFork) {
  const int64_t head = organiser_.Head();
  AddDiscord();
  EXPECT_EQ(organiser_.Head(), head);
  receiver_.AnswerNext("500 Broken");
  const Outcome tested = organiser_.Try("muster webhook test 1");
  EXPECT_THAT(
      tested.err + organiser_.Run("muster webhook list --json; muster export --format jsonl; "
                                  "muster export --format archive -o war; zcat -f war"),
      AllOf(HasSubstr("HTTP 500"), Not(HasSubstr("hush-hush"))));
  EXPECT_EQ(organiser_.Run("muster fork Copy >/dev/null; muster webhook list --campaign copy "
                           "--json | jq '.webhooks | length'"),
            "0\n");
  EXPECT_THAT(StopServer().err, AllOf(HasSubstr("webhook_failed"), Not(HasSubstr("hush-hush"))));
}

TEST_F(Webhooks, ARestoredServerSendsNothingAndPublishesNothingUntilItIsTold) {
  AddDiscord();
  organiser_.Run("muster publish && muster backup copy.backup");
  StopServer();
  organiser_.Run("mv data lost && musterd restore copy.backup --data data");
  ASSERT_NO_FATAL_FAILURE(StartServer(Flags()));
  organiser_.Run(absl::StrCat("muster login 'muster://", address_, "/#", OwnerToken(),
                              "' 2>&1; muster trust 2>&1"));
  EXPECT_THAT(organiser_.Run("muster webhook list"), HasSubstr("paused"));
  EXPECT_THAT(Get(Site() + "/public/winter-war/view.json"), Not(HasSubstr("Middenheim")));
  organiser_.Run("muster confirm-members --yes; muster webhook test 1");
  Gift("Afterwards");
  receiver_.Await("Afterwards");
  EXPECT_EQ(receiver_.requests().size(), 2);
}

TEST_F(Webhooks, ByDefaultNoneMayBeLocal) {
  StopServer();
  ASSERT_NO_FATAL_FAILURE(StartServer());
  ExpectFailure(organiser_, "muster webhook add " + receiver_.origin(), 4,
                HasSubstr("must be HTTPS"));
  ExpectFailure(organiser_, absl::StrCat("muster webhook add https://127.0.0.1:", receiver_.port()),
                4, HasSubstr("must be public"));
  EXPECT_EQ(receiver_.connections(), 0);
}

}  // namespace
}  // namespace muster::e2e
