// What the command line reads for itself: a link, and a line of a sheet of orders.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "cli/net/link.h"
#include "cli/parts/quoting.h"
#include "cli/ui/text.h"
#include "fuzz/readers/readers.h"

namespace muster::fuzz {
namespace {

bool FeedLink(const std::string& text) {
  const absl::StatusOr<cli::Link> link = cli::ParseLink(text);
  if (!link.ok()) return false;
  const std::string written = link->ToString();
  Require(Required(cli::ParseLink(written)).ToString() == written, "a link reads back");
  return true;
}

bool FeedLine(const std::string& line) {
  const absl::StatusOr<std::vector<std::string>> words = cli::WordsOf(line);
  if (!words.ok()) return false;
  std::string quoted;
  for (const std::string& word : *words) {
    absl::StrAppend(&quoted, " '", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
  }
  Require(Required(cli::WordsOf(quoted)) == *words, "words read back from their quotes");
  return true;
}

// The first line is a link, and the rest a line of a sheet.
bool FeedCommandLine(const std::string& input) {
  const auto [link, line] = SplitFirstLine(input);
  v1::Refusal holder;
  holder.set_sentence(cli::MadeUtf8(input));
  Require(v1::Refusal().ParseFromString(holder.SerializeAsString()), "any text can be made UTF-8");
  const bool words = FeedLine(line);
  return FeedLink(link) && words;
}

std::vector<std::string> CommandLineSeeds() {
  return {"muster://127.0.0.1:7460/winter-war#mst_abc\nmove army=\"Crom's Horde\" to=praag # go",
          "musters://[::1]/caf%C3%A9#mst_abc\nraise name='The Guard' at=0101 --note a\\ b"};
}

}  // namespace

Reader ReaderOfTheCommandLine() { return {"command_line", FeedCommandLine, CommandLineSeeds}; }

}  // namespace muster::fuzz
