// Parses a command's arguments and options. Only parser.cc includes CLI11, a slow header.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/errors.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace muster::cli {

// Each declaration binds a variable, which must outlive the call of `Parse`. Its `form` is written
// as in a manual: "--turn N" is an option, and "ENTRY" a positional argument.
class ArgParser {
 public:
  class Option {
   public:
    explicit Option(CLI::Option* option) : option_(option) {}
    const Option& Required() const;
    const Option& Excludes(const Option& other) const;
    const Option& Needs(const Option& other) const;

   private:
    CLI::Option* option_;
  };

  // One declaration, as completion needs it.
  struct Parameter {
    std::vector<std::string> names;  // "-o", "--output"; none if it is positional.
    std::string value;               // "FILE"; empty for a flag.
    std::string help;
    std::vector<std::string> choices;
    bool repeats = false;
  };

  // `name` is "muster rewind".
  ArgParser(const std::string& name, const std::string& summary);
  ~ArgParser();

  Option Flag(const std::string& form, bool& value, const std::string& help);
  Option Text(const std::string& form, std::string& value, const std::string& help);
  Option Number(const std::string& form, std::optional<int64_t>& value, const std::string& help);
  Option Number(const std::string& form, std::optional<int32_t>& value, const std::string& help);
  Option OneOf(const std::string& form, std::string& value, const std::vector<std::string>& choices,
               const std::string& help);
  // An option that may be repeated, or all the remaining words.
  Option List(const std::string& form, std::vector<std::string>& values, const std::string& help);

  // Lists the options declared after this under a heading of their own.
  void Heading(const std::string& heading);
  void Example(const std::string& line) { examples_.push_back(line); }

  // If help was asked for, nothing is required, and the variables hold what was given.
  absl::Status Parse(std::vector<std::string> words);
  // Reads options as far as the first other word, and gives back the rest.
  absl::StatusOr<std::vector<std::string>> ParseLeadingOptions(std::vector<std::string> words);

  bool wants_help() const { return wants_help_; }
  std::string Help() const;
  const std::vector<Parameter>& parameters() const { return parameters_; }

 private:
  // `take` says what is wrong with a word, if anything is: "must be a whole number".
  Option Add(const std::string& form, const std::string& help,
             const std::function<std::string(const std::string&)>& take);

  std::unique_ptr<CLI::App> app_;
  std::vector<Parameter> parameters_;
  std::vector<std::string> examples_;
  bool wants_help_ = false;
};

}  // namespace muster::cli
