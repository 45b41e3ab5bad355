// Reading the log from its end and searching it, and what a phone asks of forms and views.
#include "ledger/fixture.h"
#include "ledger/sample_pictures.h"

namespace muster {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<int64_t> Listed(ToyCampaign& war, const std::string& who, const std::string& fields) {
  std::vector<int64_t> numbers;
  v1::ListEntriesRequest request = Text(fields);
  do {
    const v1::ListEntriesResponse page = Must(war.As(who).ListEntries(request));
    for (const v1::ShownEntry& entry : page.entries()) numbers.push_back(entry.number());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return numbers;
}

int64_t Adjust(ToyCampaign& war, int amount, const std::string& reason) {
  Must(war.As("owner").Adjust(
      Text("posting { account: 'reserve:red' amount: ", amount, " } reason: '", reason, "'")));
  return war.Head();
}

TEST(Listing, NewestFirstIsTheSameEntriesBackwards) {
  ToyCampaign war;
  std::vector<int64_t> expected = Listed(war, "red", "");
  std::ranges::reverse(expected);
  ASSERT_GE(expected.size(), 6);
  EXPECT_EQ(Listed(war, "red", "newest_first: true page_size: 2"), expected);
}

TEST(Listing, SearchIgnoresCommasCaseAndAccents) {
  ToyCampaign war;
  const int64_t large = Adjust(war, 1100, "arrears since Château Noir");
  const int64_t small = Adjust(war, 5, "arrears");
  EXPECT_THAT(Listed(war, "blue", "search: '1100'"), ElementsAre(large));
  EXPECT_THAT(Listed(war, "blue", "search: '1,100'"), ElementsAre(large));
  EXPECT_THAT(Listed(war, "blue", "search: 'CHATEAU arrears'"), ElementsAre(large));
  EXPECT_THAT(Listed(war, "blue", "search: 'arrears' newest_first: true"),
              ElementsAre(small, large));
  EXPECT_THAT(Listed(war, "blue", "search: 'arrears dragons'"), IsEmpty());
}

TEST(MapPicture, IsReplacedAndRemovedAndOutlivesARestart) {
  ToyCampaign war;
  EXPECT_EQ(Reason(war.As("owner").SetMapPicture({})), "NO_CHANGE");
  v1::SetMapPictureRequest request;
  request.mutable_picture()->set_content("Here be dragons");
  EXPECT_EQ(Reason(war.As("owner").SetMapPicture(request)), "NOT_A_PICTURE");
  request.mutable_picture()->set_name("map.jpg");
  request.mutable_picture()->set_content(BareJpeg(1));
  Must(war.As("owner").SetMapPicture(request));
  war.Restart();
  const v1::GetCampaignResponse campaign = Must(war.As("red").GetCampaign({}));
  EXPECT_EQ(campaign.map_picture().name(), "map.jpg");
  EXPECT_EQ(campaign.map_picture_entry(), war.Head());
  Must(war.As("owner").SetMapPicture({}));
  EXPECT_FALSE(Must(war.As("red").GetCampaign({})).has_map_picture());
  EXPECT_THAT(war.Faults(), IsEmpty());
}

TEST(RealDice, AreOfferedOnlyToThoseWhoMayTypeThem) {
  for (const auto& [setting, to_referee, to_player] :
       {std::tuple{"never", false, false}, {"referee", true, false}, {"anyone", true, true}}) {
    ToyCampaign war(absl::StrCat("physical_dice=", setting));
    const auto offered = [&](const char* who) {
      return Must(war.As(who).FillForm(Text("order { verb: 'raid' seat: 'red' }")))
          .form()
          .real_dice();
    };
    EXPECT_EQ(offered("owner"), to_referee) << setting;
    EXPECT_EQ(offered("red"), to_player) << setting;
  }
}

}  // namespace
}  // namespace muster
