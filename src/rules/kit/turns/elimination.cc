#include "rules/kit/turns/elimination.h"

#include "rules/kit/hooks/elimination.h"
#include "text/english.h"

namespace muster::rules {

std::vector<std::string> SeatsInPlay(const GameView& game) {
  std::vector<std::string> seats = game.Seats();
  if (const Elimination* elimination = game.hooks().elimination) {
    std::erase_if(seats, [&](const std::string& seat) { return !elimination->IsInPlay(seat); });
  }
  return seats;
}

absl::Status CheckNotOut(const GameView& game, const std::string& seat, const std::string& field) {
  const Elimination* elimination = game.hooks().elimination;
  if (elimination == nullptr || !elimination->IsOut(seat)) return absl::OkStatus();
  return Refuse(elimination->out_reason(), WithVerb(game.NameOf(seat), "is out of the campaign"))
      .Field(field);
}

void EndIfLastStanding(GameUpdate& update, const std::vector<std::string>& standing,
                       const std::string& way) {
  if (standing.size() < 2 && !update.ended()) update.End(standing, way);
}

}  // namespace muster::rules
