#include "formats/maps/text_mapper.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "formats/tables/cells.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

constexpr int kLongestSide = 99;
constexpr size_t kMostMapLines = 30'000;
constexpr size_t kMostWordsOfAHex = 8;

// A third pair of digits is a level, such as a dungeon's.
const RE2& HexLine() {
  static const RE2 line(R"((?:(-?\d\d)(-?\d\d)(\d\d)?|(-?\d{2,4})\.(-?\d{2,4}))(?: (.*))?)");
  return line;
}

// At most one more than the limit.
std::vector<std::string> LinesOfMap(absl::string_view text) {
  std::vector<std::string> lines;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (lines.size() > kMostMapLines) break;
    lines.emplace_back(absl::StripAsciiWhitespace(line));
  }
  return lines;
}

class MapReader {
 public:
  explicit MapReader(FileReport& report) : report_(report) {}

  void ReadLine(int number, const std::string& line) {
    static const RE2 path(R"(-?\d\d[\d.-]*\d--?\d[\d.-]* .*)");
    static const RE2 numbered(R"(-?\d.*)");
    std::string column;
    std::string row;
    std::string level;
    std::string far_column;
    std::string far_row;
    std::string rest;
    if (RE2::FullMatch(line, HexLine(), &column, &row, &level, &far_column, &far_row, &rest)) {
      if (!level.empty() && level != "00") {
        ++on_other_levels_;
        return;
      }
      Describe(number, rest, hexes_[{std::stoi(column + far_column), std::stoi(row + far_row)}]);
    } else if (RE2::FullMatch(line, path)) {
      ++paths_;
    } else if (RE2::FullMatch(line, numbered)) {
      report_.AtLine(number, Invalid("BAD_FILE", Quoted(line), " is neither a hex nor a path")
                                 .Try("four digits and then its terrain, as in 0102 forest"));
    }
  }

  std::vector<MappedHex> Hexes() && {
    if (paths_ > 0) {
      report_.Note(absl::StrCat(Count(paths_, "path"), ", such as a road or a river, ",
                                paths_ == 1 ? "is" : "are", " not read"));
    }
    if (on_other_levels_ > 0)
      report_.Note(Count(on_other_levels_, "hex is", "hexes are") +
                   " on other levels, and not read");
    int across = 0;
    int down = 0;
    for (const auto& [place, hex] : hexes_) {
      across = std::max(across, 1 - place.first);
      down = std::max(down, 1 - place.second);
    }
    across += across % 2;  // An odd step would change which hexes touch.
    if (across + down > 0) {
      report_.Note(absl::StrCat("Muster's hexes start at 0101, so each is moved ", across,
                                " right and ", down, " down"));
    }
    std::vector<MappedHex> hexes;
    for (auto& [place, hex] : hexes_) {
      const auto [column, row] = std::pair(place.first + across, place.second + down);
      if (std::max(column, row) > kLongestSide) {
        report_.AtLine(hex.line, Invalid("OUT_OF_RANGE", "a map is at most ", kLongestSide,
                                         " hexes wide and high"));
      }
      hex.id = absl::StrFormat("%02d%02d", column, row);
      hexes.push_back(std::move(hex));
    }
    return hexes;
  }

 private:
  // A hex may have several lines, of which each draws over the last.
  void Describe(int number, std::string rest, MappedHex& hex) {
    static const RE2 label(R"re(["“”]([^"“”]*)["“”]?(?: ?\d+)?(?: ?[a-z]+\([^)]*\))*)re");
    static const RE2 attribute(R"re(\S+="[^"]*")re");
    if (hex.line == 0) hex.line = number;
    RE2::GlobalReplace(&rest, attribute, "");
    if (std::string named; RE2::PartialMatch(rest, label, &named)) {
      hex.label = Tidied(named.substr(0, named.find('|')));  // A link may follow the bar.
      RE2::GlobalReplace(&rest, label, " ");
    }
    for (const absl::string_view typed : absl::StrSplit(rest, ' ', absl::SkipEmpty())) {
      if (typed[0] == '#') break;
      const std::string word = IdFrom(typed);
      if (hex.words.size() == kMostWordsOfAHex || !CheckName(word, "").ok()) {
        return report_.AtLine(number, Invalid("TOO_LONG", "a hex has at most ", kMostWordsOfAHex,
                                              " short words besides its label"));
      }
      if (!word.empty()) hex.words.push_back(word);
    }
  }

  FileReport& report_;
  std::map<std::pair<int, int>, MappedHex> hexes_;  // By column and row.
  int paths_ = 0;
  int on_other_levels_ = 0;
};

}  // namespace

bool IsTextMapper(absl::string_view text) {
  static const RE2 hex(R"(-?\d\d[\d.-]{2,7}[ \t]+\pL[^,;\t]*(?:".*)?)");
  static const RE2 cells(R"(^"?\d{3,4}"?[,;]|^[^#"<]*\pL[\t;]\pL)");
  bool has_hex = false;
  for (const std::string& line : LinesOfMap(text)) {
    if (RE2::FullMatch(line, hex)) {
      has_hex = true;
    } else if (RE2::PartialMatch(line, cells)) {
      return false;
    }
  }
  return has_hex;
}

std::vector<MappedHex> ReadTextMapper(absl::string_view text, FileReport& report) {
  const std::vector<std::string> lines = LinesOfMap(text);
  if (lines.size() > kMostMapLines) {
    report.Whole(Invalid("TOO_LONG", "a map has at most ", Count(kMostMapLines, "line")));
    return {};
  }
  MapReader reader(report);
  for (int number = 0; const std::string& line : lines) reader.ReadLine(++number, Tidied(line));
  return std::move(reader).Hexes();
}

}  // namespace muster
