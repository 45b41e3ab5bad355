// A member's calendar, as a calendar program fetches it.
#include "absl/strings/str_replace.h"
#include "e2e/web_club.h"

namespace muster::e2e {
namespace {

using ::testing::EndsWith;

class CalendarFeed : public WebClub {
 protected:
  static std::string AddressOf(const Person& person, const std::string& change = "on") {
    return Trimmed(
        person.Run("muster reminders --calendar " + change + " --json | jq -r .calendar"));
  }
  std::string Unfolded(const std::string& url) const {
    return absl::StrReplaceAll(Get(url), {{"\r\n ", ""}});
  }
};

TEST_F(CalendarFeed, HoldsItsMembersDeadlinesAndNobodyElses) {
  organiser_.Run("muster new 'Îles; du Nord, 2' --preset hex-conquest");
  Invite(ada_, "$(muster status --json | jq -r '.seats[0].id')");
  Invite(ben_, "spectator");
  organiser_.Run("muster do begin-turn");
  EXPECT_THAT(Unfolded(AddressOf(ada_)),
              AllOf(StartsWith("BEGIN:VCALENDAR\r\n"), HasSubstr("DTEND:20300108T180000Z\r\n"),
                    HasSubstr("(Îles\\; du Nord\\, 2)"), EndsWith("200")));
  EXPECT_THAT(Unfolded(AddressOf(ben_)), AllOf(Not(HasSubstr("VEVENT")), EndsWith("200")));
}

TEST_F(CalendarFeed, HoldsAGameThatIsToBePlayed) {
  StartCampaign();
  MarchOnMiddenheim();
  EXPECT_THAT(Unfolded(AddressOf(ben_)), ::testing::ContainsRegex("SUMMARY:Play [^\r]*Middenheim"));
}

TEST_F(CalendarFeed, ItsKeyDoesNothingElseAndEndsWithItsMember) {
  StartCampaign();
  const std::string first = AddressOf(ada_);
  EXPECT_EQ(AddressOf(ada_), first);
  ExpectFailure(ben_, "muster status --token=" + std::filesystem::path(first).stem().string(), 4,
                HasSubstr("does not know that token"));
  const std::string second = AddressOf(ada_, "new");
  EXPECT_THAT(Get(first), EndsWith("404"));
  EXPECT_THAT(Get(second), EndsWith("200"));
  organiser_.Run("muster revoke chaos");
  EXPECT_THAT(Get(second), EndsWith("404"));
  EXPECT_EQ(Get(Site() + "/calendar/winter-war/.ics"), Get(Site() + "/calendar/no-such/a.ics"));
}

TEST_F(CalendarFeed, ADiscordNameIsNotAnId) {
  StartCampaign();
  ExpectFailure(ada_, "muster reminders --discord @ada", 1, HasSubstr("and not a name"));
  EXPECT_THAT(ada_.Run("muster reminders"), HasSubstr("Discord id: none"));
}

}  // namespace
}  // namespace muster::e2e
