// The rule pages keep up with the game.

#include <fstream>
#include <sstream>

#include "absl/strings/match.h"
#include "base/settings.h"
#include "muster/ledger.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

std::string StormManual() {
  std::ostringstream text;
  text << std::ifstream(MUSTER_SOURCE_DIR "/docs/rules/storm.md").rdbuf()
       << std::ifstream(MUSTER_SOURCE_DIR "/docs/rules/modules.md").rdbuf()
       << std::ifstream(MUSTER_SOURCE_DIR "/docs/rules/common.md").rdbuf();
  return text.str();
}

TEST(StormManual, NamesEveryVerb) {
  const std::string manual = StormManual();
  const auto listed = StormCampaign("weather reserves casualties").As("referee").ListForms({});
  ASSERT_TRUE(listed.ok());
  ASSERT_THAT(listed->forms(), Not(IsEmpty()));
  for (const v1::Form& form : listed->forms()) {
    EXPECT_TRUE(absl::StrContains(manual, "`" + form.verb())) << form.verb();
  }
}

TEST(StormManual, NamesEverySetting) {
  const std::string manual = StormManual();
  for (const char* name : {"storm", "battles", "calendar", "weather", "reserves", "casualties"}) {
    const google::protobuf::Descriptor* section = NewSection(name)->GetDescriptor();
    for (int i = 0; i < section->field_count(); ++i) {
      const std::string& setting = section->field(i)->name();
      EXPECT_TRUE(absl::StrContains(manual, setting + "`")) << name << "." << setting;
    }
  }
}

TEST(StormManual, HasTheSectionsThatRefusalsCite) {
  const std::string manual = StormManual();
  for (const std::string section :
       {"The turn", "Spending", "Battles", "Reporting a battle", "Reserves", "Casualties"}) {
    EXPECT_TRUE(absl::StrContains(manual, "\n## " + section + "\n")) << section;
  }
}

}  // namespace
}  // namespace muster::test
