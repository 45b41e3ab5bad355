#include "rules/kit/dice/formula.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::rules {

// A recursive descent. Each rule adds its steps, and gives the range of its value.
class DiceFormula::Parser {
 public:
  struct Range {
    int64_t least = 0;
    int64_t most = 0;
  };

  Parser(const std::string& typed, DiceFormula& formula)
      : typed_(typed), rest_(absl::StripAsciiWhitespace(formula.text_)), steps_(formula.steps_) {}

  absl::StatusOr<Range> Whole() {
    ASSIGN_OR_RETURN(const Range range, Sum());
    if (!rest_.empty() || dice_ == 0) return NotDice();
    return range;
  }

 private:
  static constexpr int kMostSides = 256;

  absl::Status NotDice() const {
    return Invalid("BAD_DICE", Quoted(typed_), " is not a formula of dice").Try("2D6");
  }

  absl::StatusOr<Range> Bounded(Range range) const {
    if (range.least >= -limits::kPoints && range.most <= limits::kPoints) return range;
    return Invalid("OUT_OF_RANGE", Quoted(typed_), " could come to more than ",
                   Grouped(limits::kPoints));
  }

  absl::StatusOr<Range> Sum() {
    ASSIGN_OR_RETURN(Range sum, Product());
    for (bool adds = false; (adds = Take("+")) || Take("-");) {
      ASSIGN_OR_RETURN(const Range term, Product());
      steps_.push_back({adds ? '+' : '-'});
      ASSIGN_OR_RETURN(sum, Bounded(adds ? Range{sum.least + term.least, sum.most + term.most}
                                         : Range{sum.least - term.most, sum.most - term.least}));
    }
    return sum;
  }

  absl::StatusOr<Range> Product() {
    ASSIGN_OR_RETURN(Range product, Factor());
    while (Take("*")) {
      ASSIGN_OR_RETURN(const Range by, Factor());
      steps_.push_back({'*'});
      const auto [least, most] = std::minmax({product.least * by.least, product.least * by.most,
                                              product.most * by.least, product.most * by.most});
      ASSIGN_OR_RETURN(product, Bounded({least, most}));
    }
    return product;
  }

  absl::StatusOr<Range> Factor() {
    if (Take("(")) {
      ASSIGN_OR_RETURN(const Range inner, Sum());
      if (!Take(")")) return NotDice();
      return inner;
    }
    const std::optional<int64_t> number = Number();
    if (Take("D")) return Dice(number.value_or(1));
    if (!number) return NotDice();
    steps_.push_back({'N', *number});
    return Bounded({*number, *number});
  }

  absl::StatusOr<Range> Dice(int64_t count) {
    const std::optional<int64_t> size = Number();
    if (!size) return NotDice();
    const int digits = *size == 66 ? 2 : *size == 666 ? 3 : 1;
    dice_ += count * digits;
    if (count < 1 || dice_ > kMostDice || *size < 2 || (digits == 1 && *size > kMostSides)) {
      return Invalid("OUT_OF_RANGE", "a roll is of 1 to ", kMostDice, " dice with 2 to ",
                     kMostSides, " sides");
    }
    steps_.push_back({'D', count, digits > 1 ? 6 : static_cast<int>(*size), digits});
    return Range{count * (digits > 1 ? *size / 6 : 1), count * *size};
  }

  // One that is too large for any use is given as just past the limit.
  std::optional<int64_t> Number() {
    std::optional<int64_t> number;
    for (; !rest_.empty() && absl::ascii_isdigit(rest_.front()); rest_.remove_prefix(1)) {
      number = std::min(number.value_or(0) * 10 + (rest_.front() - '0'), limits::kPoints + 1);
    }
    SkipSpaces();
    return number;
  }

  bool Take(absl::string_view sign) {
    const bool is_next = absl::ConsumePrefix(&rest_, sign);
    SkipSpaces();
    return is_next;
  }

  void SkipSpaces() { rest_ = absl::StripLeadingAsciiWhitespace(rest_); }

  const std::string& typed_;
  absl::string_view rest_;
  std::vector<Step>& steps_;
  int64_t dice_ = 0;
};

absl::StatusOr<DiceFormula> DiceFormula::Parse(const std::string& typed) {
  RETURN_IF_ERROR(CheckName(typed, "the formula"));  // Its length also bounds the recursion.
  DiceFormula formula;
  formula.text_ =
      absl::StrReplaceAll(absl::AsciiStrToUpper(typed),
                          {{"\u00a0", " "}, {"X", "*"}, {"×", "*"}, {"−", "-"}, {"–", "-"}});
  ASSIGN_OR_RETURN(const Parser::Range range, Parser(typed, formula).Whole());
  std::erase(formula.text_, ' ');
  formula.least_ = range.least;
  formula.most_ = range.most;
  return formula;
}

int64_t DiceFormula::Roll(absl::FunctionRef<int(int sides)> die) const {
  std::vector<int64_t> stack;
  for (const Step& step : steps_) {
    if (step.kind == 'N') {
      stack.push_back(step.number);
    } else if (step.kind == 'D') {
      int64_t& sum = stack.emplace_back();
      for (int64_t thrown = 0; thrown < step.number; ++thrown) {
        int64_t value = 0;
        for (int digit = 0; digit < step.digits; ++digit) value = value * 10 + die(step.sides);
        sum += value;
      }
    } else {
      const int64_t right = stack.back();
      stack.pop_back();
      int64_t& left = stack.back();
      left = step.kind == '+' ? left + right : step.kind == '-' ? left - right : left * right;
    }
  }
  return stack.back();
}

int64_t DiceFormula::Ways() const {
  int64_t ways = 1;
  Roll([&](int sides) {
    ways = std::min(ways * sides, limits::kPoints);
    return 1;
  });
  return ways;
}

std::vector<int64_t> DiceFormula::EveryTotal() const {
  std::vector<int64_t> totals;
  for (int64_t way = Ways() - 1; way >= 0; --way) {
    int64_t digits = way;
    totals.push_back(Roll([&](int sides) {
      const auto face = static_cast<int>(digits % sides) + 1;
      digits /= sides;
      return face;
    }));
  }
  std::ranges::sort(totals);
  return totals;
}

}  // namespace muster::rules
