#include "formats/bulletin_markdown.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "text/unicode.h"

namespace muster::markdown {
namespace {

// Chats differ on whether a backslash or a zero-width space stops a mention. The
// full-width sign looks the same, and is another character altogether.
constexpr char kFullWidthAt[] = "＠";

// Room is left for a heading, so that a piece fits in any message.
constexpr size_t kLongestPiece = kMessageLength * 3 / 4;

bool IsContinuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

size_t Length(absl::string_view text) {
  size_t units = 0;
  for (const char byte : text) {
    if (!IsContinuation(byte)) units += static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
  }
  return units;
}

std::string OnOneLine(absl::string_view text) {
  std::string line;
  for (const char32_t point : CodePoints(text, /*invalid=*/U' ')) {
    line += IsControl(point) ? " " : ToUtf8(point);
  }
  absl::RemoveExtraAsciiWhitespace(&line);
  return line;
}

bool IsMarkup(absl::string_view line, size_t at) {
  const char mark = line[at];
  if (absl::StrContains(R"(\*_~`|<>[]#&$^=)", mark)) return true;
  const bool joins_on = at + 1 < line.size() && line[at + 1] != ' ';
  if (mark == ':') return joins_on;  // https://, :smile:
  if (mark == '.' && joins_on && !absl::ascii_isdigit(line[at + 1])) return true;  // example.com
  // What would begin a list.
  if (mark == '-' || mark == '+') return at == 0;
  return (mark == '.' || mark == ')') && at > 0 && line.find_first_not_of("0123456789") == at;
}

// Where to end the first piece of `line`: at a space if there is one in its second half, and never
// inside a character or an escape.
size_t BreakIn(absl::string_view line) {
  size_t end = 0;
  size_t space = 0;
  for (size_t units = 0; end < line.size() && units < kLongestPiece;) {
    size_t next = end + (line[end] == '\\' ? 2 : 1);
    while (next < line.size() && IsContinuation(line[next])) ++next;
    if (line[end] == ' ' && units > kLongestPiece / 2) space = end;
    units += Length(line.substr(end, next - end));
    end = next;
  }
  return end < line.size() && space > 0 ? space : end;
}

std::vector<std::string> Pieces(std::string line) {
  std::vector<std::string> pieces;
  for (size_t end = BreakIn(line); end < line.size(); end = BreakIn(line)) {
    pieces.push_back(line.substr(0, end));
    // The ellipsis keeps the rest from starting a line, where more characters are markup.
    line = absl::StrCat("…", line.substr(end));
  }
  pieces.push_back(line);
  return pieces;
}

}  // namespace

std::string Plain(absl::string_view text) {
  const std::string line = OnOneLine(text);
  std::string plain;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '@') {
      plain += kFullWidthAt;
      continue;
    }
    if (IsMarkup(line, at)) plain += '\\';
    plain += line[at];
  }
  return plain;
}

std::vector<std::string> Messages(const std::string& title, const std::vector<Section>& sections) {
  std::vector<std::string> messages = {"## " + title};
  const auto add = [&](absl::string_view gap, const std::string& text) {
    if (Length(messages.back()) + gap.size() + Length(text) > kMessageLength) {
      messages.push_back(text);
    } else {
      absl::StrAppend(&messages.back(), gap, text);
    }
  };
  for (const Section& section : sections) {
    if (section.lines.empty()) continue;
    std::vector<std::string> pieces;
    for (const std::string& line : section.lines) {
      std::ranges::move(Pieces(line), std::back_inserter(pieces));
    }
    if (!section.heading.empty()) pieces.front().insert(0, "### " + section.heading + "\n");
    const std::string whole = absl::StrJoin(pieces, "\n");
    if (Length(whole) <= kMessageLength / 2) pieces = {whole};
    for (const std::string& piece : pieces) add(&piece == pieces.data() ? "\n\n" : "\n", piece);
  }
  return messages;
}

}  // namespace muster::markdown
