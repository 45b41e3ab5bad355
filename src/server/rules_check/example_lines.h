// The lines of an example's `play`. "Examples" in docs/rules-reference.md is their manual.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "base/arguments.h"
#include "muster/v1/form.pb.h"

namespace muster::server::rules_check {

// `ash: raid target=birch --dice 4,4`.
struct CommandLine {
  std::string player;  // Their seat; empty for the referee.
  v1::Order order;     // Its seat is the one that the referee acts for, if any.
  std::vector<int32_t> dice;
  bool any_dice = false;
};

struct RefusedLine {
  std::string words;
};

struct SaidLine {
  std::string words;
  std::string hidden_from;  // A seat whose log must not have them, if any.
};

struct ExpectLine {
  std::string table;  // Empty for the values of the campaign itself.
  std::string row;
  bool absent = false;
  Arguments values;
};

// The first is a blank line or a comment.
using ExampleLine = std::variant<std::monostate, CommandLine, RefusedLine, SaidLine, ExpectLine>;

absl::StatusOr<ExampleLine> ParseExampleLine(absl::string_view text);

// ParseExampleLine reads it back.
std::string LineText(const CommandLine& command);

}  // namespace muster::server::rules_check
