// Choices: actions that a script has asked a player for.
#pragma once

#include <string>
#include <vector>

#include "rules/club/rules.h"
#include "rules/lua/value.h"

namespace muster::rules::club {

// Those of one action, or with none, of all. They last until the next event.
std::vector<const Choice*> ChoicesOwed(const GameView& game, const std::string& seat,
                                       const std::string& action = "");
lua::Record ValuesOf(const Choice& choice);

// `asked` lacks only its `about`.
void AskChoice(GameUpdate& update, pb::ChoiceAsked asked);
void EndChoice(GameUpdate& update, const Choice& choice, bool is_made);
void DropChoicesOf(GameUpdate& update, const std::string& seat);
void DropChoicesAbout(GameUpdate& update, const std::string& thing);

// What `drop-choice` can name.
std::vector<Name> ChoiceNames(const GameView& game);
void AwaitChoices(const GameView& game, v1::View& view);
std::vector<Verb> ChoiceVerbs();

}  // namespace muster::rules::club
