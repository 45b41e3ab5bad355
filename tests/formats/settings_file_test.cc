#include "base/settings_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_replace.h"
#include "base/settings.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "muster/storm/v1/settings.pb.h"
#include "muster/weather/v1/weather.pb.h"

namespace muster {
namespace {

using testing::HasSubstr;

constexpr char kSmallPreset[] = R"(system = "storm"
physical_dice = "anyone"

[[seats]]
id = "empire"
name = "the Empire"

[storm]
army_points = 2000
cp_die = 3
spy_table = ["caught", "forced-move"]
routes = [{ from = "a", to = "b", difficulty = 3 }, { from = "b", to = "c", difficulty = 4 }]

[[storm.territories]]
id = "praag"
defence = 2
room_for_two = true

[weather]
season = "spring"
)";

absl::StatusOr<v1::Settings> ReadFile(const std::string& toml) {
  return ReadSettings(toml, {{.id = "small", .system = "storm", .toml = kSmallPreset},
                             {.id = "other", .system = "storm", .toml = "system = 'storm'"}});
}

// `rest` starts on line 2.
absl::StatusOr<v1::Settings> ReadStorm(const std::string& rest) {
  return ReadFile("system = \"storm\"\n" + rest);
}

v1::Refusal FaultIn(const std::string& rest) { return DetailOf(ReadStorm(rest).status()); }

template <typename Section>
Section SectionOf(const v1::Settings& settings) {
  Section section;
  EXPECT_TRUE(std::ranges::any_of(settings.sections(),
                                  [&](const auto& packed) { return packed.UnpackTo(&section); }));
  return section;
}

TEST(ReadSettings, ReadsEveryKindOfField) {
  const v1::Settings settings = ReadFile(kSmallPreset).value();
  EXPECT_EQ(settings.physical_dice(), v1::PHYSICAL_DICE_ANYONE);
  EXPECT_EQ(settings.seats(0).name(), "the Empire");
  const auto storm = SectionOf<storm::v1::Settings>(settings);
  EXPECT_EQ(storm.army_points(), 2000);
  EXPECT_EQ(storm.spy_table(1), storm::v1::ESPIONAGE_FORCED_MOVE);
  EXPECT_EQ(storm.routes(1).difficulty(), 4);
  EXPECT_TRUE(storm.territories(0).room_for_two());
}

TEST(ReadSettings, TakesWhatIsLeftOutFromTheFirstPresetAndReplacesArraysWhole) {
  const v1::Settings settings =
      ReadStorm("[storm]\nArmy-Points = 0\nroutes = [{ from = 'x' }]\nspy_table = []").value();
  const auto storm = SectionOf<storm::v1::Settings>(settings);
  EXPECT_EQ(storm.army_points(), 0);
  EXPECT_EQ(storm.cp_die(), 3);
  ASSERT_EQ(storm.routes_size(), 1);
  EXPECT_EQ(storm.routes(0).to(), "");
  EXPECT_EQ(storm.spy_table_size(), 0);
  EXPECT_EQ(settings.seats_size(), 1);
  EXPECT_EQ(SectionOf<weather::v1::Settings>(settings).season(), "spring");
}

TEST(ReadSettings, RefusesAnUnknownKeyWithItsLineAndASuggestion) {
  const v1::Refusal fault = FaultIn("[storm]\narmy_pionts = 1");
  EXPECT_THAT(fault.sentence(), testing::StartsWith("line 3: storm.army_pionts: "));
  EXPECT_EQ(fault.field(), "storm.army_pionts");
  EXPECT_EQ(fault.hint(), "army_points");
  EXPECT_EQ(FaultIn("[wether]").hint(), "weather");
  EXPECT_EQ(FaultIn("sections = []").reason(), "UNKNOWN_NAME");
}

TEST(ReadSettings, SaysWhereAMisplacedKeyBelongs) {
  EXPECT_EQ(FaultIn("army_points = 1").hint(), "moving it under [storm]");
  EXPECT_EQ(FaultIn("[weather]\nmodules = []").hint(), "moving it above the first [table]");
}

TEST(ReadSettings, RefusesAValueThatItWouldHaveToGuessAt) {
  for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
           {"army_points = '2000'", "must be a whole number, not text"},
           {"army_points = ''", "must be a whole number, not text"},
           {"army_points = 2.000", "not a number with a decimal point"},
           {"army_points = [1]", "not a list"},
           {"cp_die = 4294967299", "too large"},
           {"spy_table = 'caught'", "must be a list"},
           {"spy_table = ['cought']", "storm.spy_table.0"},
           {"routes = [3]", "must be a table"},
           {"routes = [{ from = \"\\u001b\" }]", "control character"},
           {"routes = [{ to = 'a', To = 'b' }]", "given twice"},
           {"army_points = 2,000", "is not valid TOML"}}) {
    EXPECT_THAT(FaultIn("[storm]\n" + line).sentence(),
                testing::AllOf(testing::StartsWith("line 3"), HasSubstr(words)));
  }
}

TEST(ReadSettings, PointsOutCharactersThatAreHardToSee) {
  EXPECT_THAT(FaultIn("referee = “playing”").hint(), HasSubstr("curly"));
  EXPECT_THAT(FaultIn("referee\u00A0= 'playing'").hint(), HasSubstr("no-break space"));
}

TEST(ReadSettings, ListsEveryFaultInOrderOfLine) {
  const v1::Refusal fault =
      FaultIn("[weather]\nseason = 4\n[storm]\ncp_dye = 3\narmy_points = true");
  EXPECT_THAT(fault.sentence(),
              testing::MatchesRegex("the file has 3 faults:\n  line 3: weather.season.*\n"
                                    "  line 5: storm.cp_dye.*try cp_die.*\n  line 6: .*"));
  EXPECT_EQ(fault.field(), "weather.season");
}

TEST(ReadSettings, NeedsARuleSystemThatExists) {
  EXPECT_EQ(DetailOf(ReadFile("").status()).reason(), "NO_SYSTEM");
  EXPECT_EQ(DetailOf(ReadFile("system = 'strom'").status()).hint(), "storm");
  EXPECT_EQ(ReadFile("system = 'Storm'").value().system(), "storm");
}

TEST(ReadSettings, ReadsAFileHoweverAnEditorSavedIt) {
  const std::string utf8 = "system = 'storm'\n[weather]\nseason = 'été'\n";
  std::string little;
  std::string big;
  for (const char latin1 : absl::StrReplaceAll(utf8, {{"é", "\xE9"}})) {
    little += {latin1, '\0'};
    big += {'\0', latin1};
  }
  for (const std::string& file :
       {"\xEF\xBB\xBF" + utf8, absl::StrReplaceAll(utf8, {{"\n", "\r\n"}}),
        absl::StrReplaceAll(utf8, {{"\n", "\r"}}), "\xFF\xFE" + little, "\xFE\xFF" + big}) {
    EXPECT_EQ(SectionOf<weather::v1::Settings>(ReadFile(file).value()).season(), "été");
  }
  EXPECT_EQ(DetailOf(ReadFile(little).status()).reason(), "AMBIGUOUS_ENCODING");
  EXPECT_EQ(FaultIn("[weather]\nseason = '\xE9t\xE9'").sentence(),
            "line 3 is not UTF-8 text, so the file's encoding is ambiguous");
}

TEST(ReadSettings, RefusesWhatIsTooLargeOrTooDeep) {
  std::string deep;
  std::string rows;
  for (int i = 0; i < 200'000; ++i) deep += "a.";
  for (int i = 0; i <= limits::kListItems; ++i) rows += "{},";
  EXPECT_EQ(FaultIn(deep + "a = 1").reason(), "TOO_LONG");
  EXPECT_EQ(FaultIn("a = " + std::string(100'000, '[')).reason(), "BAD_TOML");
  EXPECT_EQ(FaultIn(std::string(limits::kSettingsBytes, '#')).reason(), "TOO_LONG");
  EXPECT_EQ(FaultIn("seats = [" + rows + "]").reason(), "OUT_OF_RANGE");
}

TEST(WriteSettings, IsReadBackAsItWasWhateverThePresetSays) {
  const std::string changed = R"(physical_dice = ""
modules = ["weather"]
seats = [{ id = "a", name = "\"Crom's\" \\ Hörde\n#" }]
[weather]
season = ""
[storm]
army_points = 0
routes = []
[[storm.territories]]
id = "praag"
x = -4
boons = [{ text = "A row that is too long for one line, so it has a table of its own" }, {}]
)";
  for (const std::string& rest : {std::string(), changed}) {
    const v1::Settings settings = ReadStorm(rest).value();
    EXPECT_EQ(ReadFile(WriteSettings(settings)).value().DebugString(), settings.DebugString());
  }
}

TEST(PointIntoFile, AddsThePathAndTheNearestLine) {
  const auto pointed = [](const std::string& field) {
    return DetailOf(PointIntoFile(Invalid("BAD", "it is wrong").Field(field), kSmallPreset))
        .sentence();
  };
  EXPECT_EQ(pointed("storm.cp_die"), "line 10: storm.cp_die: it is wrong");
  EXPECT_THAT(pointed("storm.territories.0.defence"), testing::StartsWith("line 16: "));
  EXPECT_THAT(pointed("storm.territories.praag.defence"), testing::StartsWith("line 16: "));
  EXPECT_THAT(pointed("storm.territories.praag.kind"), testing::StartsWith("line 14: "));
  EXPECT_EQ(pointed("calendar.scale"), "calendar.scale: it is wrong");
  EXPECT_EQ(pointed(""), "it is wrong");
}

}  // namespace
}  // namespace muster
