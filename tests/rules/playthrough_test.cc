// Plays each file in tests/playthroughs, and checks that every seat is told what the file says.
//
//   preset storm-of-chaos weather           The preset, and any modules.
//   chaos> move army=... to=... --dice 4    A command, and who gives it.
//     all: A sentence that everyone is told.
//     chaos: One that only Chaos is told.
//     refused: Why it was refused.
//     next: chaos, to spend a CP or pass
//
// Blank lines and those that start with # are for the reader.

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "muster/ledger.h"
#include "support/campaign.h"

namespace muster::test {
namespace {

using TwoParts = std::pair<std::string, std::string>;

Lines SentencesFor(const Campaign& campaign, const std::string& who, int64_t after) {
  v1::ListEntriesRequest request;
  request.set_after(after);
  const v1::ListEntriesResponse listed = campaign.As(who).ListEntries(request).value();
  Lines sentences;
  for (const v1::ShownEntry& entry : listed.entries()) {
    if (entry.has_record()) sentences.push_back(entry.summary());
    for (const v1::ShownEvent& event : entry.events()) {
      if (!event.sentence().empty()) sentences.push_back(event.sentence());
    }
  }
  return sentences;
}

// Who is told each sentence of the entries after this one, and who must act next.
std::string Aftermath(const Campaign& campaign, int64_t after) {
  const v1::View view = campaign.View("spectator");
  std::vector<std::pair<std::string, Lines>> told = {
      {"all", SentencesFor(campaign, "spectator", after)}};
  for (const v1::Seat& seat : view.seats()) {
    told.emplace_back(seat.id(), SentencesFor(campaign, seat.id(), after));
  }
  std::string text;
  for (const std::string& sentence : SentencesFor(campaign, "referee", after)) {
    Lines hearers;
    for (const auto& [who, sentences] : told) {
      if (std::ranges::count(sentences, sentence) > 0) hearers.push_back(who);
    }
    if (hearers.size() == told.size()) hearers.resize(1);
    for (const std::string& who : hearers) absl::StrAppend(&text, "  ", who, ": ", sentence, "\n");
  }
  for (const v1::Waiting& wait : view.waiting()) {
    absl::StrAppend(&text, "  next: ", wait.seat().empty() ? "referee" : wait.seat(), ", to ",
                    wait.what(), "\n");
  }
  return text;
}

std::string PlayLine(Campaign& campaign, const std::string& line) {
  const TwoParts given = absl::StrSplit(line, "> ");
  const TwoParts order = absl::StrSplit(given.second, " --dice ");
  Faces dice;
  for (const absl::string_view face : absl::StrSplit(order.second, ',', absl::SkipEmpty())) {
    dice.push_back(std::stoi(std::string(face)));
  }
  const int64_t head = campaign.As("referee").GetHead({})->head().number();
  const Answer answer = campaign.Try(given.first, order.first, dice);
  if (answer != "OK") return "  refused: " + answer.sentence + "\n";
  const std::string drafted =
      campaign.LastEntry().draft() ? "  draft: " + campaign.Told() + "\n" : "";
  return drafted + Aftermath(campaign, head);
}

TEST(Playthroughs, EachSeatIsToldWhatTheFileSays) {
  int played = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(MUSTER_SOURCE_DIR "/tests/playthroughs")) {
    std::ifstream in(file.path());
    std::unique_ptr<Campaign> campaign;
    std::string written;
    std::string replayed;
    for (std::string line; std::getline(in, line);) {
      absl::StrAppend(&written, line, "\n");
      if (line.starts_with("  ")) continue;
      absl::StrAppend(&replayed, line, "\n");
      if (line.starts_with("preset ")) {
        const TwoParts start =
            absl::StrSplit(line.substr(line.find(' ') + 1), absl::MaxSplits(' ', 1));
        campaign = std::make_unique<Campaign>(Options{start.first, start.second});
      } else if (!line.empty() && !line.starts_with('#')) {
        ASSERT_NE(campaign, nullptr) << file.path() << " names no preset";
        replayed += PlayLine(*campaign, line);
      }
    }
    if (written != replayed) {
      const std::string copy = testing::TempDir() + file.path().filename().string();
      std::ofstream(copy) << replayed;
      ADD_FAILURE() << "play went otherwise: diff " << file.path() << " " << copy;
    }
    ++played;
  }
  EXPECT_GT(played, 0);
}

}  // namespace
}  // namespace muster::test
