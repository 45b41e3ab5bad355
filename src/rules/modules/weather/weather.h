// The weather module: a roll at each turn's start, which the season and last turn's weather sway.
#pragma once

#include <string>

#include "muster/weather/v1/weather.helpers.h"
#include "rules/kit/containers/shared_vector.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules::weather {

namespace pb = ::muster::weather::v1;

struct Spell {
  int turn = 0;
  std::string season;
  std::string weather;
  bool operator==(const Spell&) const = default;
};

class Weather final : public PartBase<Weather, pb::Settings, pb::Event, SharedVector<Spell>>,
                      public Module {
 public:
  static void ApplyEvent(const pb::Event& event, int turn, SharedVector<Spell>& spells);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  std::vector<Verb> Verbs(const Parts&) const override { return {}; }
  void Render(const GameView& game, v1::View& view) const override;

  void StartTurn(GameUpdate& update) const override;
  void ModifyMovement(MovementModifiers& movement) const override;
  void AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                        BattleSheet& sheet) const override;

 private:
  bool HasSeasons() const;
  // The season of the present turn; one with no id and no modifier if seasons are off.
  pb::Season SeasonNow(const GameView& game) const;
  // The latest weather's row; one with no effects before the first roll.
  const pb::Kind& Latest() const;
};

PartInfo Registration();

}  // namespace muster::rules::weather
