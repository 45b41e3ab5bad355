#include "rules/club/thrower.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "rules/club/limits.h"
#include "text/english.h"

namespace muster::rules::club {
namespace {

// A modifier may take the roll past the last row, which it then gets.
const pb::TableRow& RowFor(const pb::Table& table, int64_t total) {
  const auto row = std::ranges::lower_bound(table.rows(), total, {}, &pb::TableRow::up_to);
  return row == table.rows().end() ? *table.rows().rbegin() : *row;
}

}  // namespace

pb::Rolled Thrower::Throw(const DiceFormula& dice, int modifier) {
  auto rolled = Make<pb::Rolled>({.seat = options_.seat,
                                  .dice = dice.text(),
                                  .modifier = modifier,
                                  .number = options_.number});
  rolled.set_total(modifier + dice.Roll([&](int sides) {
    const std::string die = absl::StrCat(" / ", Ordinal(++thrown_[sides]), " D", sides);
    const Purpose purpose{.label = options_.label + die,
                          .subject = options_.subject.empty() ? "" : options_.subject + die,
                          .within_command = true,
                          .any_turn = true};
    rolled.add_faces(update_.Roll({1, sides}, purpose, options_.seat, options_.audience));
    return *rolled.faces().rbegin();
  }));
  return rolled;
}

void Thrower::Emit(const pb::Rolled& rolled) { update_.Emit(options_.audience, rolled); }

pb::Rolled Thrower::Roll(const DiceFormula& dice, const std::string& why) {
  pb::Rolled rolled = Throw(dice, 0);
  rolled.set_why(why);
  Emit(rolled);
  return rolled;
}

std::vector<pb::Rolled> Thrower::RollOn(const pb::Table& first, int modifier,
                                        const std::string& why) {
  std::vector<pb::Rolled> rolls;
  for (const pb::Table* table = &first; table != nullptr && std::ssize(rolls) < kLongestChain;) {
    pb::Rolled rolled =
        Throw(DiceFormula::Parse(table->dice()).value(), rolls.empty() ? modifier : 0);
    rolled.set_table(table->id());
    rolls.empty() ? rolled.set_why(why) : rolled.set_follows(true);
    *rolled.mutable_row() = RowFor(*table, rolled.total());
    Emit(rolled);
    table = FindRow(SettingsOf(update_).tables(), rolled.row().then());
    rolls.push_back(std::move(rolled));
  }
  return rolls;
}

}  // namespace muster::rules::club
