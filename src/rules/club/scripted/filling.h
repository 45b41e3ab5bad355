// An action whose fields are filled in one by one. Forms and commands both go through this.
//
// A condition, a cost or a chance is worked out as soon as no field that it mentions is still to
// come.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "rules/club/scripted/runner.h"

namespace muster::rules::club {

// The field that says which choice an action answers.
inline constexpr char kAboutField[] = "about";

// One value that a field can have.
struct Option {
  Name name;
  lua::Value value;
};

bool IsChoice(const pb::ActionField& field);
bool IsMeant(const Option& option, const pb::ActionField& field, const std::string& typed);
// The value that a command gives a field; empty if it gives none.
const std::string& GivenIn(const pb::Act& act, const std::string& key);

// A value type, which must not outlive the game or the next event. Each refusal names its field.
class Filling {
 public:
  // `about` is for an action that is asked for.
  static absl::StatusOr<Filling> Begin(const GameView& game, const pb::Action& action,
                                       const std::string& about);
  // With every field of a command.
  static absl::StatusOr<Filling> Of(const GameView& game, const pb::Action& action,
                                    const pb::Act& act);

  // Null once all are filled in.
  const pb::ActionField* next() const;
  // Whether a script mentions a field that is still to come.
  bool Awaits(const std::string& script) const;

  // For a field whose scripts await none. `given` is among them, even if there are too many to
  // list.
  absl::StatusOr<std::vector<Option>> OptionsOf(const pb::ActionField& field,
                                                const std::string& given = "") const;
  absl::StatusOr<std::pair<int64_t, int64_t>> RangeOf(const pb::ActionField& field) const;

  // Both fill in the next field: with what was typed, or with a value that it is known to allow.
  absl::Status Give(const std::string& typed);
  absl::Status Take(lua::Value value);

  const Scope& scope() const { return scope_; }
  // Each is nothing until it is known. There is an amount for each of the action's prices.
  const std::optional<std::vector<int64_t>>& amounts() const { return amounts_; }
  const std::optional<int64_t>& needs() const { return needs_; }

 private:
  Filling(const GameView& game, const pb::Action& action) : game_(&game), action_(&action) {}

  absl::Status Advance();
  bool AwaitsInSentence(const std::string& sentence) const;
  absl::Status WorkOutCost();
  absl::StatusOr<lua::Value> Read(const pb::ActionField& field, const std::string& typed) const;
  absl::StatusOr<std::vector<Option>> OptionsAmong(const pb::ActionField& field) const;
  bool MayKnowOf(const std::string& thing) const;

  const GameView* game_;
  const pb::Action* action_;
  Scope scope_;
  int fields_done_ = 0;
  int conditions_done_ = 0;
  std::optional<std::vector<int64_t>> amounts_;
  std::optional<int64_t> needs_;
};

// The form of an action, with no choices yet, and then with them.
void DescribeAction(const pb::Action& action, v1::Form& form);
void OfferAction(const GameView& game, const pb::Action& action, const pb::Act& so_far,
                 FormBuilder& form);

}  // namespace muster::rules::club
