// The page of rules and the briefing keep up with the game.

#include <fstream>
#include <sstream>

#include "base/settings.h"
#include "muster/ledger.h"
#include "rules/ambush/fixture.h"

namespace muster::test {
namespace {

std::string AmbushPage() {
  std::ostringstream text;
  text << std::ifstream(MUSTER_SOURCE_DIR "/docs/rules/ambush.md").rdbuf();
  return text.str();
}

TEST(AmbushManual, NamesEveryVerbSettingAndCitedSection) {
  Lines wanted = {"\n## Forces\n", "\n## Set-up\n", "\n## The battle\n"};
  const v1::ListFormsResponse listed = AmbushCampaign().As("referee").ListForms({}).value();
  ASSERT_GT(listed.forms_size(), 0);
  for (const v1::Form& form : listed.forms()) wanted.push_back("`" + form.verb());
  const google::protobuf::Descriptor* section = NewSection("ambush")->GetDescriptor();
  for (int i = 0; i < section->field_count(); ++i) {
    wanted.push_back("`" + section->field(i)->name() + "`");
  }
  const std::string page = AmbushPage();
  for (const std::string& words : wanted) EXPECT_NE(page.find(words), std::string::npos) << words;
}

TEST(AmbushBriefing, IsPublicAndHasTheGamesOwnNumbers) {
  const Lines briefing = AmbushCampaign("wagon_move_cm=35 general_times=1 generals_to_withdraw=9")
                             .Rows("briefing", "spectator");
  for (const char* words :
       {"a wagon may roll 35 cm", "It breaks on losing 32 of its 63 units",
        "200% from the rearguard", "and a general the same.", "withdraws on losing 3 generals"}) {
    EXPECT_THAT(briefing, testing::Contains(testing::HasSubstr(words)));
  }
}

}  // namespace
}  // namespace muster::test
