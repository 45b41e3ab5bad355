#include "server/rules_check/example_lines.h"

#include <algorithm>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "text/shell_words.h"

namespace muster::server::rules_check {
namespace {

using Words = std::span<const std::string>;

constexpr char kReferee[] = "referee";

template <typename... Parts>
Refusal BadLine(const Parts&... parts) {
  return Invalid("BAD_EXAMPLE", parts...);
}

bool IsPair(const std::string& word) { return absl::StrContains(word, '='); }

absl::StatusOr<v1::Argument> ParsePair(const std::string& word) {
  const size_t equals = word.find('=');
  if (equals == 0 || equals == std::string::npos) {
    return BadLine(Quoted(word), " is not key=value").Try("quotes around a value that has spaces");
  }
  return MakeArgument(word.substr(0, equals), word.substr(equals + 1));
}

absl::Status ParseFaces(absl::string_view text, CommandLine& command) {
  if (command.any_dice || !command.dice.empty()) return BadLine("--dice is given twice");
  command.any_dice = text == "any";
  if (command.any_dice) return absl::OkStatus();
  for (const absl::string_view face : absl::StrSplit(text, absl::ByAnyChar(", "))) {
    if (!absl::SimpleAtoi(face, &command.dice.emplace_back())) {
      return BadLine("--dice takes the faces with commas between, or any").Try("--dice 4,2");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<ExampleLine> ParseCommand(absl::string_view giver, absl::string_view rest) {
  CommandLine command;
  const std::vector<std::string> who =
      absl::StrSplit(giver, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (who.size() == 3 && who[0] == kReferee && who[1] == "for") {
    command.order.set_seat(who[2]);
  } else if (who.size() != 1) {
    return BadLine(Quoted(giver), " is not the id of a seat, or referee");
  } else if (who[0] != kReferee) {
    command.player = who[0];
  }
  ASSIGN_OR_RETURN(const std::vector<std::string> words, SplitShellWords(rest));
  if (words.empty() || words[0].empty()) return BadLine("there is no verb after the colon");
  command.order.set_verb(words[0]);
  for (size_t i = 1; i < words.size(); ++i) {
    absl::string_view word = words[i];
    if (word == "--dice") {
      RETURN_IF_ERROR(ParseFaces(++i < words.size() ? words[i] : "", command));
    } else if (absl::ConsumePrefix(&word, "--dice=")) {
      RETURN_IF_ERROR(ParseFaces(word, command));
    } else {
      ASSIGN_OR_RETURN(*command.order.add_arguments(), ParsePair(words[i]));
    }
  }
  return command;
}

absl::StatusOr<ExampleLine> ParseExpectation(Words words) {
  ExpectLine expect;
  const auto names = std::ranges::find_if(words, IsPair) - words.begin();
  expect.absent = names == 3 && words.size() == 3 && words[0] == "no";
  if (expect.absent) words = words.subspan(1);
  if (expect.absent || (names == 2 && !words[0].empty())) {
    expect.table = words[0];
    expect.row = words[1];
    words = words.subspan(2);
  } else if (names != 0 || words.empty()) {
    return BadLine("expect takes a table, a row and values, or only values")
        .Try("expect seats ash gold=12, expect no fighter ash-grim or expect round=2");
  }
  for (const std::string& word : words) {
    ASSIGN_OR_RETURN(*expect.values.Add(), ParsePair(word));
  }
  return expect;
}

// A sentence may have an apostrophe, so only quotes around the whole of it count.
std::string WithoutQuotes(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const bool quoted =
      text.size() >= 2 && text.front() == text.back() && absl::StrContains("\"'", text.front());
  return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

std::string AsShellWord(const std::string& text) {
  if (text.find_first_of(" \t\v\f\r\"'\\#") == std::string::npos) return text;
  return absl::StrCat("\"", absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}}), "\"");
}

}  // namespace

absl::StatusOr<ExampleLine> ParseExampleLine(absl::string_view text) {
  RETURN_IF_ERROR(CheckNote(text, "the line"));
  text = absl::StripAsciiWhitespace(text);
  if (text.empty() || text.front() == '#') return ExampleLine();
  const absl::string_view first = text.substr(0, text.find_first_of(" \t"));
  const absl::string_view rest = text.substr(first.size());
  if (first == "refused") return RefusedLine{WithoutQuotes(rest)};
  if (first == "said") {
    if (WithoutQuotes(rest).empty()) return BadLine("said takes the words to look for");
    return SaidLine{WithoutQuotes(rest)};
  }
  if (absl::string_view seat = text; absl::ConsumePrefix(&seat, "hidden from ")) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(seat, absl::MaxSplits(':', 1));
    if (WithoutQuotes(parts.first).empty() || WithoutQuotes(parts.second).empty())
      return BadLine("it takes a seat, a colon and some words").Try("hidden from birch: 5 gold");
    return SaidLine{WithoutQuotes(parts.second), WithoutQuotes(parts.first)};
  }
  if (first == "expect") {
    ASSIGN_OR_RETURN(const std::vector<std::string> words, SplitShellWords(rest));
    return ParseExpectation(words);
  }
  const size_t colon = text.find(':');
  if (colon == absl::string_view::npos) {
    return BadLine(
        "a line starts with expect, said, hidden from, refused, or a seat and a colon, and not "
        "with ",
        Quoted(first));
  }
  return ParseCommand(text.substr(0, colon), text.substr(colon + 1));
}

std::string LineText(const CommandLine& command) {
  std::string text = command.player.empty() ? kReferee : command.player;
  if (!command.order.seat().empty()) absl::StrAppend(&text, " for ", command.order.seat());
  absl::StrAppend(&text, ": ", AsShellWord(command.order.verb()));
  for (const v1::Argument& argument : command.order.arguments()) {
    absl::StrAppend(&text, " ", AsShellWord(argument.key()), "=", AsShellWord(argument.value()));
  }
  if (command.any_dice) return text + " --dice any";
  return command.dice.empty() ? text : text + " --dice " + absl::StrJoin(command.dice, ",");
}

}  // namespace muster::server::rules_check
