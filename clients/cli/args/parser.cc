#include "cli/args/parser.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "cli/output/text.h"
#include "text/names.h"
#include "text/unicode.h"

namespace muster::cli {
namespace {

// Shows an option as a manual would, without CLI11's notes on types and counts.
class ManualFormatter : public CLI::Formatter {
 public:
  std::string make_option_name(const CLI::Option* option, bool positional) const override {
    return positional ? option->get_type_name() : option->get_name(false, true);
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    const bool takes_value = option->nonpositional() && option->get_items_expected_max() > 0;
    return takes_value ? " " + option->get_type_name() : "";
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    const bool required = option->nonpositional() && option->get_required();
    return option->get_description() + (required ? " (required)" : "");
  }

  std::string make_option_usage(const CLI::Option* option) const override {
    const std::string word =
        option->get_type_name() + (option->get_expected_max() > 1 ? "..." : "");
    return option->get_required() ? word : "[" + word + "]";
  }
};

template <typename Integer>
std::string TakeNumber(const std::string& word, std::optional<Integer>& value) {
  const std::optional<int64_t> number = ParseNumber(word);
  if (!number) return "must be a whole number";
  if (!std::in_range<Integer>(*number)) return "must be a smaller number";
  value = static_cast<Integer>(*number);
  return "";
}

// Names the first unexpected argument, and the option that it may have been meant for.
absl::Status Unexpected(const CLI::App& app) {
  const std::string word = app.remaining().front();
  if (!absl::StartsWith(word, "-")) {
    return BadUsage("\"" + word + "\" is one word too many; text with spaces needs quotes");
  }
  const std::string typed = word.substr(0, word.find('='));
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) {
    if (option->nonpositional()) known.push_back(option->get_name());
  }
  return BadUsage(app.get_name() + " has no option " + typed, NearMiss(typed, known).value_or(""));
}

}  // namespace

const ArgParser::Option& ArgParser::Option::Required() const {
  option_->required();
  return *this;
}

const ArgParser::Option& ArgParser::Option::Excludes(const Option& other) const {
  option_->excludes(other.option_);
  return *this;
}

const ArgParser::Option& ArgParser::Option::Needs(const Option& other) const {
  option_->needs(other.option_);
  return *this;
}

ArgParser::ArgParser(const std::string& name, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, name)) {
  app_->formatter(std::make_shared<ManualFormatter>());
  app_->get_formatter()->label("Positionals", "Arguments");
  app_->set_help_flag("-h,--help", "Show this help");
}

ArgParser::~ArgParser() = default;

ArgParser::Option ArgParser::Add(const std::string& form, const std::string& help,
                                 const std::function<std::string(const std::string&)>& take) {
  std::pair<std::string, std::string> parts = absl::StrSplit(form, ' ');
  auto& [name, value] = parts;
  Parameter& parameter = parameters_.emplace_back(Parameter{.value = form, .help = help});
  if (!value.empty()) {
    parameter.names = absl::StrSplit(name, ',');
    parameter.value = value;
  } else {
    value = name;
    name = name.substr(0, name.find_first_of("=|"));
  }
  const auto take_all = [take, name = name](const CLI::results_t& words) {
    for (const std::string& word : words) {
      if (const std::string fault = take(word); !fault.empty()) {
        throw CLI::ValidationError(absl::StrCat(name, " ", fault, ", not \"", word, "\""));
      }
    }
    return true;
  };
  return Option(app_->add_option(name, CLI::callback_t(take_all), help)->type_name(value));
}

ArgParser::Option ArgParser::Flag(const std::string& form, bool& value, const std::string& help) {
  parameters_.push_back({.names = absl::StrSplit(form, ','), .help = help});
  return Option(app_->add_flag_callback(form, [&value] { value = true; }, help));
}

ArgParser::Option ArgParser::Text(const std::string& form, std::string& value,
                                  const std::string& help) {
  return Add(form, help, [&value](const std::string& word) {
    value = word;
    return "";
  });
}

ArgParser::Option ArgParser::Number(const std::string& form, std::optional<int64_t>& value,
                                    const std::string& help) {
  return Add(form, help, [&value](const std::string& word) { return TakeNumber(word, value); });
}

ArgParser::Option ArgParser::Number(const std::string& form, std::optional<int32_t>& value,
                                    const std::string& help) {
  return Add(form, help, [&value](const std::string& word) { return TakeNumber(word, value); });
}

ArgParser::Option ArgParser::OneOf(const std::string& form, std::string& value,
                                   const std::vector<std::string>& choices,
                                   const std::string& help) {
  const std::string listed = absl::StrJoin(choices, ", ");
  const Option declared =
      Add(form, help + ": " + listed, [&value, choices, listed](const std::string& word) {
        value = absl::AsciiStrToLower(word);
        return std::ranges::count(choices, value) > 0 ? "" : "must be one of " + listed;
      });
  parameters_.back().choices = choices;
  return declared;
}

ArgParser::Option ArgParser::List(const std::string& form, std::vector<std::string>& values,
                                  const std::string& help) {
  const Option declared = Add(form, help, [&values](const std::string& word) {
    values.push_back(word);
    return "";
  });
  CLI::Option* option = app_->get_options().back();
  parameters_.back().repeats = true;
  option->take_all();
  if (!option->nonpositional()) option->expected(1, -1)->allow_extra_args();
  return declared;
}

void ArgParser::Heading(const std::string& heading) { app_->option_defaults()->group(heading); }

absl::Status ArgParser::Parse(std::vector<std::string> words) {
  for (const std::string& word : words) {
    if (ValidUtf8(word) != word)
      return BadUsage("\"" + word + "\" is not valid UTF-8",
                      "a terminal and a locale that use UTF-8");
  }
  std::ranges::reverse(words);  // As CLI11 wants them.
  try {
    app_->parse(words);
  } catch (const CLI::CallForHelp&) {
    wants_help_ = true;
  } catch (const CLI::ParseError& error) {
    // A misspelt option is the likelier cause of whatever else went wrong.
    return app_->remaining_size() > 0 ? Unexpected(*app_) : BadUsage(error.what());
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> ArgParser::ParseLeadingOptions(
    std::vector<std::string> words) {
  app_->prefix_command();
  RETURN_IF_ERROR(Parse(std::move(words)));
  return app_->remaining();
}

std::string ArgParser::Help() const {
  const std::string spaced = absl::StrReplaceAll(app_->help(), {{"\n\n\n", "\n\n"}});
  std::string help = absl::StrCat(absl::StripTrailingAsciiWhitespace(spaced), "\n");
  if (!examples_.empty()) {
    absl::StrAppend(&help, "\nExamples:\n  ", absl::StrJoin(examples_, "\n  "), "\n");
  }
  return help;
}

}  // namespace muster::cli
