// The weather module: a roll at each turn's start, which the season and last turn's weather sway.
#pragma once

#include <string>

#include "muster/weather/v1/weather.pb.h"
#include "rules/kit/catalogue.h"
#include "rules/kit/history.h"
#include "rules/kit/verb.h"

namespace muster::rules::weather {

namespace pb = ::muster::weather::v1;

struct Spell {
  int turn = 0;
  std::string season;
  std::string weather;
  bool operator==(const Spell&) const = default;
};

class Weather final : public PartOf<Weather, Module, pb::Settings, pb::Event, History<Spell>> {
 public:
  static void Record(const pb::Event& event, int turn, History<Spell>& spells);
  static Words Tell(const pb::Event& event, const Scene& scene);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  std::vector<Verb> Verbs(const Parts&) const override { return {}; }
  void Draw(const Scene& scene, v1::View& view) const override;

  void StartTurn(Play& play) const override;
  void Hinder(Going& going) const override;
  void Brief(const Scene& scene, const battles::Battle& battle, Sheet& sheet) const override;

 private:
  bool HasSeasons() const;
  // The season of the scene's turn; one with no id and no modifier if seasons are off.
  pb::Season SeasonNow(const Scene& scene) const;
  // The latest weather's row; one with no effects before the first roll.
  const pb::Kind& Latest() const;
};

PartListing Listing();

}  // namespace muster::rules::weather
