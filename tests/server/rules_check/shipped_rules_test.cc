// Every rules file that Muster ships passes its own check: the presets, and those in the manual.
#include <filesystem>
#include <regex>

#include "absl/strings/str_split.h"
#include "base/settings_file.h"
#include "server/rules_check/checking.h"
#include "support/scratch_folder.h"
#include "text/names.h"

namespace muster::server::rules_check {
namespace {

const Preset& PresetCalled(const std::string& id) {
  return *std::ranges::find(rules::BuiltIn().presets(), id, &Preset::id);
}

std::vector<std::string> ClubPresets() {
  std::vector<std::string> ids;
  for (const Preset& preset : rules::BuiltIn().presets()) {
    if (preset.system == "club") ids.push_back(preset.id);
  }
  return ids;
}

using ShippedPreset = testing::TestWithParam<std::string>;

TEST_P(ShippedPreset, PlaysItsWorkedSeasonAndRandomOnes) {
  const std::string& toml = PresetCalled(GetParam()).toml;
  const std::string season =
      ContentOf(MUSTER_SOURCE_DIR "/tests/rules/club/seasons/" + GetParam() + ".toml");
  const v1::Settings own = ReadSettings(toml, rules::BuiltIn().presets()).value();
  const v1::CheckRulesResponse report = Checked(toml + "\n" + season, 6);
  EXPECT_THAT(Complaints(report), IsEmpty());
  EXPECT_EQ(report.seasons(), 6);
  if (!own.script_lines().empty()) {
    EXPECT_GT(report.examples(), own.examples_size()) << "a scripted preset needs a worked season";
  }
}

INSTANTIATE_TEST_SUITE_P(RulesCheck, ShippedPreset, testing::ValuesIn(ClubPresets()),
                         [](const auto& preset) { return NameKey(preset.param); });

struct TomlBlock {
  int line = 0;
  std::string text;

  bool IsWholeFile() const {
    static const std::regex opening(R"(^(#[^\n]*\n|\n)*system =)");
    return std::regex_search(text, opening);
  }
};

std::vector<TomlBlock> TomlBlocksOf(const std::string& page) {
  std::vector<TomlBlock> blocks;
  bool inside = false;
  int number = 0;
  const std::string text = ContentOf(MUSTER_SOURCE_DIR "/docs/" + page);
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (line == "```toml") {
      inside = true;
      blocks.push_back({number});
    } else if (line == "```") {
      inside = false;
    } else if (inside) {
      absl::StrAppend(&blocks.back().text, line, "\n");
    }
  }
  return blocks;
}

// A step of a tutorial may have an action that only a later step makes possible.
void ExpectSound(const std::string& file, int line) {
  v1::CheckRulesResponse report = Checked(file, 2);
  auto& problems = *report.mutable_problems();
  const auto is_doubt = [](const v1::RulesProblem& problem) {
    return problem.kind() == v1::RULES_PROBLEM_KIND_NEVER_POSSIBLE;
  };
  problems.erase(std::remove_if(problems.begin(), problems.end(), is_doubt), problems.end());
  EXPECT_THAT(Complaints(report), IsEmpty()) << "as far as the block at line " << line;
}

TEST(RulesManual, EachStepOfTheTutorialPassesTheCheck) {
  std::string file;
  for (const TomlBlock& block : TomlBlocksOf("writing-rules.md")) {
    file = block.IsWholeFile() ? block.text : absl::StrCat(file, "\n", block.text);
    ExpectSound(file, block.line);
  }
  EXPECT_THAT(file, HasSubstr("[[examples]]"));
}

TEST(RulesManual, EachWholeFileOfTheReferencePassesTheCheck) {
  int files = 0;
  for (const TomlBlock& block : TomlBlocksOf("rules-reference.md")) {
    if (!block.IsWholeFile()) continue;
    ExpectSound(block.text, block.line);
    ++files;
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace muster::server::rules_check
