// The files that the command line writes: who may read them, and what it says when it cannot.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class WrittenFiles : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign();
    BeginTurn();
    ada_.Run("head -c 20000 /dev/zero > plans.txt");
    save_ = absl::StrCat("muster attachment ",
                         EntryIn(ada_.Run("muster do pass --attach plans.txt")), " -o out");
  }

  std::string save_;
};

TEST_F(WrittenFiles, AreTheirOwnersAloneEvenOverAnOldFile) {
  std::vector<std::string> lines = {save_};
  for (const char* format : {"archive", "jsonl", "csv", "hledger"}) {
    lines.push_back(absl::StrCat("muster export --format ", format, " -o out"));
    lines.push_back(absl::StrCat("muster export --format ", format, " > out"));
  }
  for (const std::string& line : lines) {
    for (const char* before : {"rm -f out", "chmod 666 out"}) {
      EXPECT_EQ(
          organiser_.Run(absl::StrCat("umask 0; ", before, " && ", line, " && stat -c %a out")),
          "600\n")
          << before << "; " << line;
    }
  }
}

TEST_F(WrittenFiles, ThatPassTheLimitOnSizeSaySoAndSpareTheOldOne) {
  Overwrite(folder_ / "out", "last week's");
  for (const std::string& line : {save_, std::string("muster export --format jsonl -o out"),
                                  std::string("muster log --json > log")}) {
    ExpectFailure(organiser_, "ulimit -f 1; " + line, 1, HasSubstr(": File too large"));
  }
  EXPECT_EQ(ContentOf(folder_ / "out"), "last week's");
  EXPECT_EQ(organiser_.Run("find . -maxdepth 1 -name '.muster-*'"), "");
}

TEST_F(WrittenFiles, OnAFullDiskSaySo) {
  for (const char* line : {"export --format jsonl -o /dev/full", "do pass --dry-run > /dev/full"}) {
    ExpectFailure(ben_, absl::StrCat("muster ", line), 1, HasSubstr(": No space left on device"));
  }
}

}  // namespace
}  // namespace muster::e2e
