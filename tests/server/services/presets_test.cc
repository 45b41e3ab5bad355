// Campaigns from presets and settings files, through the API.
#include "server/running_server.h"

namespace muster::server {
namespace {

using testing::HasSubstr;

class PresetsTest : public RunningServer {
 protected:
  absl::Status CreateFrom(const std::string& name, const std::string& toml) {
    v1::CreateCampaignRequest request;
    request.set_name(name);
    request.set_toml(toml);
    return client_.Start(kOwner, request)->Finish();
  }

  std::string SettingsOf(const std::string& campaign) {
    const auto request = Text<v1::GetSettingsRequest>("campaign: '", campaign, "'");
    return client_.Ask<v1::GetSettingsResponse>(kOwner, request).value().toml();
  }
};

TEST_F(PresetsTest, EveryPresetIsListedAndStartsACampaignAsAFile) {
  auto page = Text<v1::ListPresetsRequest>("page_size: 1");
  size_t listed = 0;
  do {
    const auto presets = client_.Ask<v1::ListPresetsResponse>(kOwner, page).value();
    ASSERT_EQ(presets.presets_size(), 1);
    const auto request = Text<v1::GetPresetRequest>("preset: '", presets.presets(0).id(), "'");
    const v1::Preset preset = client_.Ask<v1::GetPresetResponse>(kOwner, request).value().preset();
    EXPECT_EQ(CreateFrom(preset.id(), preset.toml()), absl::OkStatus());
    page.set_page_token(presets.next_page_token());
    ++listed;
  } while (!page.page_token().empty());
  EXPECT_EQ(listed, rules::BuiltIn().presets().size());
}

TEST_F(PresetsTest, ACampaignsSettingsStartAnotherLikeIt) {
  Create("first", "modules: 'weather' settings { key: 'weather.season' value: 'winter' }");
  EXPECT_THAT(SettingsOf("first"), HasSubstr(R"(season = "winter")"));
  ASSERT_EQ(CreateFrom("second", SettingsOf("first")), absl::OkStatus());
  EXPECT_EQ(SettingsOf("second"), SettingsOf("first"));
}

TEST_F(PresetsTest, ANearMissGetsASuggestion) {
  const auto request = Text<v1::CreateCampaignRequest>("name: 'war' preset: 'storm-of-caos'");
  EXPECT_EQ(DetailOf(client_.Start(kOwner, request)->Finish()).hint(), "storm-of-chaos");
}

TEST_F(PresetsTest, ASettingThatTheRulesRefuseIsNamedWithItsLine) {
  const absl::Status refusal = CreateFrom("war", "system = 'storm'\n[storm]\narmy_points = -5");
  EXPECT_THAT(DetailOf(refusal).sentence(), testing::StartsWith("line 3: storm.army_points"));
  EXPECT_FALSE(store_.ReadCampaign("war").ok());
}

TEST_F(PresetsTest, AVeryLongRefusalStillArrives) {
  std::string toml = "system = 'storm'\n";
  for (int key = 0; key < 50; ++key) {
    absl::StrAppend(&toml, "'", key);
    for (int letter = 0; letter < 60; ++letter) toml += "軍";
    toml += "' = 1\n";
  }
  const absl::Status refusal = CreateFrom("war", toml);
  EXPECT_EQ(ReasonOf(refusal), "UNKNOWN_NAME");
  EXPECT_THAT(DetailOf(refusal).sentence(), HasSubstr("50 faults"));
}

}  // namespace
}  // namespace muster::server
