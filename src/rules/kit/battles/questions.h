// What commands about a battle answer, for VerbOf::answers. All of it is public.
//
// Each takes the id of the command's battle. A battle can be named by its place, so in an earlier
// game that lacks that battle, the command is taken to mean the one that was then at its place.
#pragma once

#include <optional>
#include <string>

#include "rules/kit/battles/games.h"

namespace muster::rules::battles {

// The battle itself.
std::optional<Question> BattleQuestion(const GameView& game, const std::string& id);
// The battle, and any report of the game that is `named`.
std::optional<Question> GameQuestion(const GameView& game, const std::string& id, NamedGame named);
// The report that `seat` would confirm or contest, or with no seat that a referee would accept.
std::optional<Question> ReportQuestion(const GameView& game, const std::string& id,
                                       const std::string& seat, NamedGame named);
// The games that a ruling would set aside.
std::optional<Question> RulingQuestion(const GameView& game, const std::string& id);
// The games that would decide the battle if it were closed.
std::optional<Question> ClosingQuestion(const GameView& game, const std::string& id);
// The numbers of games that other sides have asked for.
std::optional<Question> ProposalQuestion(const GameView& game, const std::string& id);

// For a verb that is meant for the battle that it names, and no later one.
template <typename Command>
std::optional<Question> NamedBattle(const GameView& game, const Command& command) {
  return BattleQuestion(game, command.battle());
}

}  // namespace muster::rules::battles
