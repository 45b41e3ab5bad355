// The functions that scripts call, and how they take their arguments.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "rules/club/scripted/runner.h"
#include "rules/kit/battles/battles.h"

namespace muster::rules::club {

// One call. Its arguments are numbered from 1, and one that will not do throws a lua::Error.
class ScriptCall {
 public:
  ScriptCall(Runner& runner, const std::string& function, const lua::List& arguments)
      : runner_(runner), function_(function), arguments_(arguments) {}

  Runner& runner() const { return runner_; }
  const GameView& game() const { return runner_.game(); }
  GameUpdate& update() const { return runner_.update(); }

  const lua::Value& operator[](int number) const;
  bool Has(int number) const { return !(*this)[number].is_nil(); }
  bool IsPlayer(int number) const;

  // These give ids. A thing must not have been removed.
  const std::string& Player(int number) const;
  const std::string& Thing(int number) const;
  const std::string& Place(int number) const;
  int64_t Number(int number, int64_t least, int64_t most) const;
  const std::string& Text(int number) const;
  const lua::Record& Values(int number) const;  // Empty if it is left out.
  const Kind& KindOf(int number) const;
  // One line of text, or else the scope's.
  std::string Why(int number) const;

  // The row of the settings that has the id. `what` is "currency".
  template <typename Rows>
  const auto& Row(int number, const Rows& rows, const std::string& what) const {
    const auto* row = FindRow(rows, IdOfText(number));
    if (row == nullptr) ThrowUnknown(number, what, IdsOf(rows));
    return *row;
  }

  [[noreturn]] void Throw(const std::string& why) const;
  [[noreturn]] void ThrowWrong(int number, const std::string& wanted) const;

 private:
  std::string IdOfText(int number) const;
  [[noreturn]] void ThrowUnknown(int number, const std::string& what,
                                 const std::vector<std::string>& ids) const;

  Runner& runner_;
  const std::string& function_;
  const lua::List& arguments_;
};

using Functions = absl::flat_hash_map<std::string, lua::Value (*)(const ScriptCall&)>;

// Those that any script may call, and those that only an effect may.
const Functions& Readings();
const Functions& Effects();
// Those, and every other name that all scripts have.
std::vector<std::string> GlobalNames(const pb::Settings& settings);

// The effects, by file.
Functions PurseEffects();
Functions ThingEffects();
Functions PlayEffects();

inline void OrThrow(const absl::Status& status) {
  if (!status.ok()) throw lua::Error(std::string(status.message()));
}
template <typename Result>
Result OrThrow(absl::StatusOr<Result> result) {
  OrThrow(result.status());
  return *std::move(result);
}

// `war_chest` gives `war-chest`.
std::string IdOfLuaName(const std::string& name);

lua::List PlayerList(const std::vector<std::string>& seats);
// Each once. Nothing unless it is a player, a list of players, nil or false.
std::optional<std::vector<std::string>> PlayersIn(const lua::Value& value);
// What the hook `game` reads.
lua::Record ResultOf(const GameView& game, const battles::PastBattle& result);

// How often a player has given an action in this round.
int TimesGiven(const GameView& game, const std::string& seat, const std::string& action);

}  // namespace muster::rules::club
