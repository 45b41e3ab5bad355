#include "rules/club/ids.h"

#include <algorithm>
#include <stdexcept>

#include "rules/club/rules.h"

namespace muster::rules::club {
namespace {

const State& StateIn(const Parts& parts) {
  return static_cast<const Club&>(parts.system()).state();
}

}  // namespace

void UseId(const std::string& series, const std::string& id, State& state) {
  state.used.Set(PairKey(series, id), true);
}

void UseNumber(const std::string& series, int number, State& state) {
  if (number < 1 || number > kHighestNumber) throw std::out_of_range("its number is out of range");
  UseId(series, absl::StrCat(number), state);
  state.highest.Set(series, std::max(number, state.highest.Get(series)));
}

bool IsUsed(const GameView& game, const Parts& present, const std::string& series,
            const std::string& id) {
  const std::string key = PairKey(series, id);
  return StateOf(game).used.contains(key) || StateIn(present).used.contains(key);
}

int NextNumber(const GameView& game, const Parts& present, const std::string& series) {
  return 1 + std::max(StateOf(game).highest.Get(series), StateIn(present).highest.Get(series));
}

int NextNumberForDice(const GameView& game, const Parts& present, const std::string& series) {
  return std::max(NextNumber(game, present, series),
                  static_cast<int>(game.context().rolls_amended_at));
}

absl::Status CheckNewId(const GameView& game, const std::string& series, const std::string& id) {
  if (!IsUsed(game, game.parts(), series, id)) return absl::OkStatus();
  return Refuse("ID_TAKEN", "that id has been used already").Field("id");
}

absl::Status CheckNewNumber(const GameView& game, const std::string& series, int number) {
  RETURN_IF_ERROR(CheckRange("number", number, 1, kHighestNumber));
  if (!IsUsed(game, game.parts(), series, absl::StrCat(number))) return absl::OkStatus();
  return Refuse("ID_TAKEN", "the number ", number, " has been used already").Field("number");
}

}  // namespace muster::rules::club
