#include "cli/args/common_options.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/input/files.h"

namespace muster::cli {

void MomentOption::Declare(ArgParser& parser) {
  const auto at = parser.Number("--at ENTRY", entry_, "As things stood just after this entry");
  parser.Number("--turn N", turn_, "As things stood at the end of this turn").Excludes(at);
}

v1::Moment MomentOption::moment() const {
  v1::Moment moment;
  if (entry_) moment.set_entry(*entry_);
  if (turn_) moment.set_turn(*turn_);
  return moment;
}

void DeclareSeenBy(ArgParser& parser, std::string& seat) {
  parser.Text("--as SEAT", seat, "As this seat, or a spectator, sees it");
}

void AttachOption::Declare(ArgParser& parser) {
  parser.List("--attach FILE", paths_, "Keep a file with the entry; may be repeated");
}

absl::Status AttachOption::ReadInto(Repeated<v1::File>& files) const {
  for (const std::string& path : paths_) {
    v1::File& file = *files.Add();
    file.set_name(std::filesystem::path(path).filename().string());
    ASSIGN_OR_RETURN(*file.mutable_content(), ReadInput(path));
  }
  return absl::OkStatus();
}

void ConsentOption::Declare(ArgParser& parser) {
  parser.Flag("-y,--yes", yes_, "Do it without asking; needed where there is no terminal");
}

absl::Status ConsentOption::Ask(const std::string& warning, const std::string& question,
                                Client& client) const {
  if (yes_) return absl::OkStatus();
  if (!client.console().interactive()) {
    client.err().PrintWrapped(warning + ".");
    return BadUsage("this cannot be undone, so without a terminal to ask at it needs --yes",
                    "the same with --yes");
  }
  client.out().PrintWrapped(warning + ".");
  return client.console().Confirm(question);
}

void FormatOption::Declare(ArgParser& parser) {
  parser.OneOf("--format FORMAT", format_, {"text", "csv", "json"}, "How to print it");
}

absl::Status FormatOption::Print(const TablePrinter& printer,
                                 const google::protobuf::Message& whole, Client& client) const {
  if (client.json() || format_ == "json") return client.PrintJson(whole);
  if (format_ == "csv") {
    printer.PrintCsv(client.out());
  } else {
    printer.Print(client.out());
  }
  return absl::OkStatus();
}

absl::StatusOr<Repeated<v1::Argument>> ParsePairs(const std::vector<std::string>& words) {
  Repeated<v1::Argument> arguments;
  for (const std::string& word : words) {
    const size_t equals = word.find('=');
    if (equals == 0 || equals == std::string::npos) {
      return BadUsage("\"" + word + "\" is not KEY=VALUE; a value with spaces needs quotes");
    }
    v1::Argument& argument = *arguments.Add();
    argument.set_key(word.substr(0, equals));
    argument.set_value(word.substr(equals + 1));
  }
  return arguments;
}

absl::StatusOr<std::vector<int32_t>> ParseDice(absl::string_view text) {
  std::vector<int32_t> faces;
  for (const auto word : absl::StrSplit(text, absl::ByAnyChar(", "), absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(word, &faces.emplace_back())) {
      return BadUsage(absl::StrCat("\"", word, "\" is not the face of a die"), "--dice 4,2");
    }
  }
  return faces;
}

std::vector<std::string> SplitAtCommas(const std::vector<std::string>& lists) {
  std::vector<std::string> items;
  for (const std::string& list : lists) {
    for (const auto item : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
      items.emplace_back(absl::StripAsciiWhitespace(item));
    }
  }
  return items;
}

}  // namespace muster::cli
