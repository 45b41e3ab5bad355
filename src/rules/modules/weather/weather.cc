#include "rules/modules/weather/weather.h"

#include <numeric>

#include "absl/strings/str_replace.h"
#include "base/name_lookup.h"
#include "rules/kit/time/calendar.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::weather {

PartInfo Registration() {
  return {"weather",
#include "embedded/weather.inc"
          , MakePart<Weather>};
}

void Weather::StartTurn(GameUpdate& update) const {
  const pb::Season season = SeasonNow(update);
  auto rolled = Make<pb::WeatherRolled>({.season = season.id(),
                                         .roll = update.Roll({2, 6}, "weather"),
                                         .season_modifier = season.modifier(),
                                         .last_turn_modifier = Latest().next_turn()});

  const int total = rolled.roll() + rolled.season_modifier() + rolled.last_turn_modifier();
  for (const pb::Kind& kind : settings().table()) {
    rolled.set_weather(kind.id());
    if (total <= kind.up_to()) break;
  }
  update.EmitPublic(rolled);
}

void Weather::ModifyMovement(MovementModifiers& movement) const {
  const pb::Kind& kind = Latest();
  movement.harder_by += kind.routes();
  movement.percent_lost += kind.movement_lost();
  movement.flooded |= kind.flooded();
  movement.frozen |= kind.frozen();
  if (kind.supply_reach() > 0) movement.supply_reach = kind.supply_reach();
}

bool Weather::HasSeasons() const {
  return !settings().seasons().empty() && !SameName(settings().season(), "off");
}

pb::Season Weather::SeasonNow(const GameView& game) const {
  if (!HasSeasons()) return {};
  const calendar::v1::Scale scale = ScaleOf(game.settings());
  const auto& lengths = scale.season_turns();
  const auto& seasons = settings().seasons();
  auto season = static_cast<int>(
      std::ranges::find(seasons, IdFrom(settings().season()), &pb::Season::id) - seasons.begin());
  int turns_gone = (game.turn() - 1) % std::accumulate(lengths.begin(), lengths.end(), 0);
  while (turns_gone >= lengths[season]) {
    turns_gone -= lengths[season];
    season = (season + 1) % seasons.size();
  }
  return seasons[season];
}

const pb::Kind& Weather::Latest() const {
  const auto spells = state().items();
  const pb::Kind* kind =
      spells.empty() ? nullptr : FindRow(settings().table(), spells.back().weather);
  return kind == nullptr ? pb::Kind::default_instance() : *kind;
}

absl::Status Weather::CheckSettings(const v1::Settings& campaign) const {
  constexpr int kLargest = 99;
  RETURN_IF_ERROR(CheckIds("weather.seasons", settings().seasons()));
  for (const pb::Season& season : settings().seasons()) {
    RETURN_IF_ERROR(CheckRange(absl::StrCat("weather.seasons.", season.id(), ".modifier"),
                               season.modifier(), -kLargest, kLargest));
  }
  if (HasSeasons()) {
    std::vector<std::string> seasons = IdsOf(settings().seasons());
    seasons.emplace_back("off");
    RETURN_IF_ERROR(CheckAmong("weather.season", IdFrom(settings().season()), seasons, "season"));
    if (const auto scale = ScaleOf(campaign);
        scale.season_turns_size() != settings().seasons_size()) {
      const std::string key = absl::StrCat("calendar.scales.", scale.id(), ".season_turns");
      return Invalid("BAD_SETTING", key, " needs a length for each of the ",
                     Count(settings().seasons_size(), "season"))
          .Field(key);
    }
  }

  if (settings().table().empty()) {
    return Invalid("BAD_SETTING", "weather.table has no rows").Field("weather.table");
  }
  RETURN_IF_ERROR(CheckIds("weather.table", settings().table()));
  int lowest = -kLargest;
  for (const pb::Kind& kind : settings().table()) {
    const std::string key = "weather.table." + kind.id();
    RETURN_IF_ERROR(CheckRange(key + ".up_to", kind.up_to(), lowest, kLargest));
    RETURN_IF_ERROR(CheckRange(key + ".next_turn", kind.next_turn(), -kLargest, kLargest));
    RETURN_IF_ERROR(CheckRange(key + ".routes", kind.routes(), 0, 5));
    RETURN_IF_ERROR(CheckRange(key + ".movement_lost", kind.movement_lost(), 0, 100));
    RETURN_IF_ERROR(CheckRange(key + ".supply_reach", kind.supply_reach(), 0, kLargest));
    lowest = kind.up_to() + 1;
  }
  return absl::OkStatus();
}

void Weather::ApplyEvent(const pb::Event& event, int turn, SharedVector<Spell>& spells) {
  spells.Add({turn, event.weather_rolled().season(), event.weather_rolled().weather()});
}

Description Weather::DescribeEvent(const pb::Event& event, const GameView&) {
  const pb::WeatherRolled& rolled = event.weather_rolled();
  std::string sentence = absl::StrCat(
      "Weather: ", absl::StrReplaceAll(rolled.weather(), {{"-", " "}}), " (rolled ", rolled.roll());
  if (rolled.season_modifier() != 0) {
    absl::StrAppend(&sentence, ", ", Signed(rolled.season_modifier()), " for ", rolled.season());
  }
  if (rolled.last_turn_modifier() != 0) {
    absl::StrAppend(&sentence, ", ", Signed(rolled.last_turn_modifier()), " for last turn");
  }
  return {sentence + ")."};
}

void Weather::Render(const GameView&, v1::View& view) const {
  Table table(view, "weather", "Weather", {column::kTurn, "season", "weather"});
  for (const Spell& spell : state().items()) {
    table.Add(absl::StrCat(spell.turn),
              {NumberCell(spell.turn), WordCell(spell.season), WordCell(spell.weather)});
  }
  if (state().items().empty()) return;
  const Spell& latest = state().items().back();
  if (!latest.season.empty()) AddFact(view, "season", "Season", WordCell(latest.season));
  AddFact(view, "weather", "Weather", WordCell(latest.weather));
}

void Weather::AddToBattleSheet(const GameView&, const battles::Battle&, BattleSheet& sheet) const {
  if (!state().items().empty())
    sheet.push_back({"", "weather", Titled(state().items().back().weather)});
}

}  // namespace muster::rules::weather
