// Runs the `console` blocks of the pages under docs/ at a terminal, and compares what the commands
// print with what the page shows.
//
// A command follows a prompt, which says who types it: `$ ` is the organiser, `ada$ ` is Ada. What
// stands after one of muster's questions is typed as the answer. Times and hashes may differ, `…`
// stands for anything, and a word like ADAS-TOKEN stands for whatever is first printed in its
// place.
// A block marked `text file=NAME` is a file that the commands can read.
//
// After a change of wording, MUSTER_REWRITE_PAGES=1 puts the new output in the pages. Review it,
// and put back any `…` that it replaced.
#include <cstdlib>
#include <map>
#include <regex>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

constexpr char kAddressOnPages[] = "127.0.0.1:7460";
constexpr char kWebAddressOnPages[] = "127.0.0.1:7461";

// A stretch of a page: prose and a command as they stand, then what the command is shown to print.
struct Step {
  std::string source;
  std::string who;
  std::string command;  // Empty in the stretch after the last command.
  std::string shown;
};

std::vector<Step> StepsOf(const std::string& page) {
  static const std::regex prompt(R"((\w*)\$ (.*))");
  std::vector<Step> steps(1);
  bool in_block = false;
  for (const std::string& line : std::vector<std::string>(absl::StrSplit(Trimmed(page), '\n'))) {
    const bool running = !steps.back().command.empty();
    std::smatch match;
    if (running && steps.back().command.ends_with("\\")) {
      steps.back().command += "\n" + line;
    } else if (in_block && std::regex_match(line, match, prompt)) {
      if (running) steps.emplace_back();
      steps.back().who = match[1].length() == 0 ? "organiser" : match[1].str();
      steps.back().command = match[2];
    } else if (running && line != "```") {
      steps.back().shown += line + "\n";
      continue;
    } else {
      if (running) steps.emplace_back();
      in_block = line == "```console";
    }
    steps.back().source += line + "\n";
  }
  return steps;
}

std::vector<std::string> AnswersIn(const std::string& shown) {
  static const std::regex question(R"(\S.*(?:\[y/N\]|\w>)(?: (.*))?)");
  std::vector<std::string> answers;
  std::smatch match;
  for (const std::string& line : LinesOf(shown)) {
    if (std::regex_match(line, match, question)) answers.push_back(match[1]);
  }
  return answers;
}

// Without what differs from one run to the next, or is invisible on a page.
std::string Steady(const std::string& text) {
  static const std::regex varying(R"(\d{4}-\d\d-\d\d\s+\d\d:\d\d|\b[0-9a-f]{64}\b)");
  static const std::regex trailing(R"( +\n)");
  return std::regex_replace(std::regex_replace(text, varying, "*"), trailing, "\n");
}

bool Fits(const std::string& shown, const std::string& printed) {
  const std::vector<std::string> pieces = absl::StrSplit(Steady(shown), "…");
  const std::string text = Steady(printed);
  if (pieces.size() == 1) return text == pieces[0];
  size_t at = 0;
  for (const std::string& piece : pieces) {
    at = text.find(piece, at);
    if (at == std::string::npos) return false;
    at += piece.size();
  }
  return text.starts_with(pieces.front()) && text.ends_with(pieces.back());
}

class Pages : public Club {
 protected:
  Pages() { web_ = "127.0.0.1:0"; }  // As a reader's server does, it serves browsers too.

  void Follow(const std::string& name, size_t fewest_commands) {
    const std::filesystem::path path = std::filesystem::path(MUSTER_SOURCE_DIR) / "docs" / name;
    const bool rewrite = std::getenv("MUSTER_REWRITE_PAGES") != nullptr;
    std::vector<Step> steps = StepsOf(ContentOf(path));
    ASSERT_GT(steps.size(), fewest_commands);
    SaveFilesShownIn(ContentOf(path));
    std::string page;
    for (Step& step : steps) {
      const std::string printed = step.command.empty() ? "" : Perform(step);
      if (!Fits(step.shown, printed)) {
        if (!rewrite) {
          EXPECT_EQ(printed, step.shown) << name << ": " << step.command;
        }
        step.shown = std::regex_replace(printed, std::regex(" +\n"), "\n");
      }
      page += step.source + step.shown;
    }
    if (rewrite) Overwrite(path, page);
  }

 private:
  void SaveFilesShownIn(const std::string& page) {
    const std::regex block("```text file=(.+)\n([^`]*)```");
    for (std::sregex_iterator file(page.begin(), page.end(), block), end; file != end; ++file) {
      Overwrite(folder_ / (*file)[1], (*file)[2]);
    }
  }

  // What the step prints, as the page would show it.
  std::string Perform(const Step& step) {
    real_[kAddressOnPages] = address_;
    const Outcome outcome =
        Someone(step.who).Converse(absl::StrReplaceAll(step.command, real_), AnswersIn(step.shown));
    static const std::regex failure("(^|\n)(Refused|Not allowed|Bad usage|Failed): ");
    EXPECT_EQ(outcome.exit != 0, std::regex_search(outcome.out, failure)) << step.command << "\n"
                                                                          << outcome;
    std::smatch stand_in;
    std::smatch link;
    if (std::regex_search(step.shown, stand_in, std::regex(R"(#([A-Z]+-TOKEN))")) &&
        std::regex_search(outcome.out, link, std::regex(R"(http://([^/]+)/\S+#(\S+))"))) {
      real_[kWebAddressOnPages] = link[1];
      real_[stand_in[1]] = link[2];
    }
    std::map<std::string, std::string> on_page;
    for (const auto& [shown, real] : real_) on_page[real] = shown;
    return absl::StrReplaceAll(outcome.out, on_page);
  }

  std::map<std::string, std::string> real_;  // By what the page has in its place.
};

TEST_F(Pages, TheTutorialIsTrue) { Follow("tutorial.md", 10); }

TEST_F(Pages, TheMapTutorialIsTrue) { Follow("map-tutorial.md", 25); }

TEST_F(Pages, TheAdministratorsGuideIsTrue) { Follow("administration.md", 25); }

TEST_F(Pages, TheReferenceNamesEveryCommand) {
  const std::string reference = ContentOf(MUSTER_SOURCE_DIR "/docs/cli.md");
  const std::regex listed(R"(  (\w[\w-]*(?: \w+)?)  .*)");
  int commands = 0;
  std::smatch match;
  for (const std::string& line : LinesOf(ada_.Run("muster --help"))) {
    if (!std::regex_match(line, match, listed)) continue;
    EXPECT_THAT(reference, HasSubstr("`" + match[1].str()));
    ++commands;
  }
  EXPECT_GT(commands, 40);
}

TEST(PageMatching, OnlyAnEllipsisATimeOrAHashMayDiffer) {
  EXPECT_TRUE(Fits("rolled …, needed 3\n", "rolled 4, needed 3\n"));
  EXPECT_TRUE(Fits("at 2026-03-14 19:30\n", "at 2031-01-02 08:00\n"));
  EXPECT_FALSE(Fits("rolled …, needed 3\n", "rolled 4, needed 2\n"));
  EXPECT_FALSE(Fits("rolled …, needed 3\n", "rolled 4, needed 3\nand more\n"));
  EXPECT_FALSE(Fits("1,200\n", "1,025\n"));
  EXPECT_FALSE(Fits("", "Refused\n"));
}

}  // namespace
}  // namespace muster::e2e
