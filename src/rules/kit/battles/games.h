// Which game of a battle a command means. Each report is of its own game, so a battle of several
// can have several reports at once. A command that could mean more than one must say `game=`.
#pragma once

#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "rules/kit/battles/battles.h"

namespace muster::rules::battles {

// A command's `game=`.
using NamedGame = std::optional<int>;

template <typename Command>
NamedGame GameNamedBy(const Command& command) {
  return command.has_game() ? NamedGame(command.game()) : std::nullopt;
}

// The game that a report by the acting member would be of, or why they may not make it. It is 0
// under the original edition, which numbered no report.
absl::StatusOr<int> GameToReport(const GameView& game, const Battle& battle, NamedGame named);

// The report that `seat` would answer, or why it has none to. With no seat, any report will do.
absl::StatusOr<const Report*> ReportToAnswer(const GameView& game, const Battle& battle,
                                             const std::string& seat, NamedGame named);

// The `game` field of an event about `report`.
int GameInEvents(const Battle& battle, const Report& report);

// Judges a command as if it had this `game=`.
using GameCheck = absl::FunctionRef<absl::Status(NamedGame)>;

// For a form's option: the verdict on the game that is `named`, or else on the best that could be.
absl::Status CheckBestGame(const Battle& battle, NamedGame named, GameCheck check);

// Fills in a form's `game` field, once its battle is chosen.
void OfferGameField(const GameView& game, const Battle& battle, NamedGame named, GameCheck check,
                    FormBuilder& form);

// A form's `game=` is for its own battle, and no other.
template <typename Command>
NamedGame GameChosenIn(const Command& so_far, const Battle& battle) {
  return so_far.battle() == battle.id ? GameNamedBy(so_far) : std::nullopt;
}

// Until a battle is chosen, a form asks for no game unless some battle has several.
template <typename Command>
void OmitIdleGame(const GameView& game, const Command& so_far, FormBuilder& form) {
  const auto has_several = [](const Battle& battle) { return battle.games > 1; };
  if (so_far.battle().empty() && !so_far.has_game() &&
      std::ranges::none_of(Battles::In(game).open(), has_several)) {
    form.Omit("game");
  }
}

}  // namespace muster::rules::battles
