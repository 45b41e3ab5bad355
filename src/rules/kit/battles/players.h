// Who played each game, and the table of how each person has done.
#pragma once

#include <string>
#include <vector>

#include "rules/kit/battles/battles.h"

namespace muster::rules::battles {

// Who is taken to have played for `seat` if nobody is named: the member who is giving the command
// if they play that seat, or else the one who has its army, or else its only player. Empty if there
// is none.
std::string UsualPlayer(const GameView& game, const Battle& battle, const std::string& seat);

// Whether a form should ask who played for `seat`.
bool IsPlayerInDoubt(const GameView& game, const Battle& battle, const std::string& seat);

// `Command` is Report, Confirm or Accept.
template <typename Command>
void NameUsualPlayer(const GameView& game, const std::string& seat, Command& command) {
  if (command.has_player()) return;
  const std::string player = UsualPlayer(game, Battles::In(game).Get(command.battle()), seat);
  if (!player.empty()) command.set_player(player);
}

// Offers `option` as it is, and with each member as its player if the form should ask. Returns
// whether it should.
template <typename Command>
bool OfferWithPlayers(const GameView& game, const std::string& seat, const Command& so_far,
                      Command option, const absl::Status& verdict, FormBuilder& form) {
  form.Option(option, verdict);
  if (seat.empty() || option.battle() != so_far.battle()) return false;
  if (!so_far.has_player() && !IsPlayerInDoubt(game, Battles::In(game).Get(option.battle()), seat))
    return false;
  for (const Name& member : game.Names("member")) {
    option.set_player(member.id);
    form.Option(option, verdict);
  }
  return true;
}

// The first to be named for a side stands, so a second confirmation by a team-mate changes nothing.
void RecordPlayer(GameUpdate& update, const Battle& battle, const Report& report,
                  const std::string& seat, const std::string& member);

std::vector<Appearance> AppearancesIn(const Battle& battle, const Result& result);

void RenderPlayers(const GameView& game, v1::View& view);

}  // namespace muster::rules::battles
