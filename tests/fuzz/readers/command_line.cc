// What the command line reads for itself: a link, a line of a script, logins and fingerprints.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "cli/config/logins_toml.h"
#include "cli/net/login_link.h"
#include "cli/verify/fingerprint_file.h"
#include "fuzz/readers/readers.h"
#include "text/shell_words.h"
#include "text/unicode.h"

namespace muster::fuzz {
namespace {

bool FeedLink(const std::string& text) {
  const absl::StatusOr<cli::LoginLink> link = cli::ParseLink(text);
  if (!link.ok()) return false;
  const std::string written = link->ToString();
  Require(Required(cli::ParseLink(written)).ToString() == written, "a link reads back");
  return true;
}

bool FeedLine(const std::string& line) {
  const absl::StatusOr<std::vector<std::string>> words = SplitShellWords(line);
  if (!words.ok()) return false;
  std::string quoted;
  for (const std::string& word : *words) {
    absl::StrAppend(&quoted, " '", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
  }
  Require(Required(SplitShellWords(quoted)) == *words, "words read back from their quotes");
  return true;
}

// The first line is a link, and the rest a line of a script.
bool FeedCommandLine(const std::string& input) {
  const auto [link, line] = SplitFirstLine(input);
  v1::Refusal holder;
  holder.set_sentence(ValidUtf8(input));
  Require(v1::Refusal().ParseFromString(holder.SerializeAsString()), "any text can be made UTF-8");
  const bool words = FeedLine(line);
  return FeedLink(link) && words;
}

std::vector<std::string> CommandLineSeeds() {
  return {"muster://127.0.0.1:7460/winter-war#mst_abc\nmove army=\"Crom's Horde\" to=praag # go",
          "musters://[::1]/caf%C3%A9#mst_abc\nraise name='The Guard' at=0101 --note a\\ b"};
}

bool FeedLogins(const std::string& text) {
  const absl::StatusOr<cli::Config> config = cli::ParseConfig(text, "config.toml");
  if (!config.ok()) return false;
  const cli::Config again = Required(cli::ParseConfig(cli::ConfigText(*config), "config.toml"));
  const auto same = [](const cli::LoginLink& a, const cli::LoginLink& b) {
    return a.ToString() == b.ToString() && a.server.ca_file == b.server.ca_file;
  };
  Require(again.address == config->address && again.campaign == config->campaign &&
              std::ranges::equal(again.logins, config->logins, same),
          "logins read back");
  return true;
}

std::vector<std::string> LoginsSeeds() {
  return {R"(server = "127.0.0.1:7460"
campaign = "winter-war"

[[login]]
link = "muster://127.0.0.1:7460/winter-war#mst_abc"

[[login]]
link = 'musters://[::1]/#mst_def'
tls_ca = "/srv/the club's ca.pem"
)"};
}

bool FeedFingerprint(const std::string& text) {
  const absl::StatusOr<v1::Head> head = cli::ParseFingerprint(text, "seen");
  if (!head.ok()) return false;
  const v1::Head again = Required(cli::ParseFingerprint(cli::FingerprintText(*head, ""), "seen"));
  Require(again.SerializeAsString() == head->SerializeAsString(), "a fingerprint reads back");
  return true;
}

std::vector<std::string> FingerprintSeeds() {
  return {"212 " + std::string(64, 'a') + " 127.0.0.1:7460/winter-war\n"};
}

}  // namespace

std::vector<Reader> ReadersOfTheCommandLine() {
  return {{"command_line", FeedCommandLine, CommandLineSeeds},
          {"logins", FeedLogins, LoginsSeeds},
          {"fingerprint", FeedFingerprint, FingerprintSeeds}};
}

}  // namespace muster::fuzz
