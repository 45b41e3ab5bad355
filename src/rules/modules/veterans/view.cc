// Honours and experience in tables, battle sheets and sentences, each for its own seat.

#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "rules/kit/view/builders.h"
#include "rules/modules/veterans/veterans.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules::veterans {
namespace {

using absl::StrCat;

constexpr char kNoneLeft[] = "no troops were left on the table";

Description DescriptionOf(const pb::EliteRecorded& recorded, const GameView&) {
  return {
      StrCat(Capitalised(recorded.name()), ": ", Count(recorded.rerolls(), "elite re-roll"), ".")};
}

Description DescriptionOf(const pb::FeatRecorded& recorded, const GameView&) {
  return {StrCat("A feat for ", recorded.name(), ": ", recorded.feat(), ".")};
}

Description DescriptionOf(const pb::EliteLost& lost, const GameView&) {
  return {StrCat(Capitalised(lost.name()), ": ",
                 lost.routed() ? "routed" : "fell to the last model", ", and no longer elite.")};
}

template <typename Armies>
std::string NamesOf(const GameView& game, const Armies& armies) {
  std::vector<std::string> names(armies.begin(), armies.end());
  for (std::string& name : names) name = game.map().ArmyName(name);
  return Listed(names);
}

Description DescriptionOf(const pb::ExperienceCounted& counted, const GameView& game) {
  if (counted.units().empty()) return {};
  return {StrCat("For experience, ", NamesOf(game, counted.armies()), " count it as ",
                 counted.won() ? "won" : "lost",
                 counted.none_left() ? StrCat(", since ", kNoneLeft) : "", ".")};
}

// The ids are `PLACE-turn-N` and `overrun-PLACE-turn-N-day-N`.
v1::Cell OccasionCell(const GameView& game, const std::string& id) {
  absl::string_view place = absl::string_view(id).substr(0, id.rfind("-turn-"));
  const char* const kind = absl::ConsumePrefix(&place, "overrun-") ? "Overrun at " : "Battle at ";
  return IdCell(id, kind + game.map().PlaceName(std::string(place)));
}

void RenderExperience(const GameView& game, const State& state, v1::View& view) {
  Table table(view, "experience", "Experience",
              {column::kBattle, column::kTurn, "armies", "result", "why"});
  for (const Experience& some : state.experience.items()) {
    const std::string armies = absl::StrJoin(some.armies, " ");
    table.Add(
        StrCat(some.battle, "/", some.seat, "/", armies),
        {OccasionCell(game, some.battle), NumberCell(some.turn),
         ListCell(some.armies, NamesOf(game, some.armies)), WordCell(some.won ? "won" : "lost"),
         TextCell(some.none_left ? Capitalised(kNoneLeft) : "")},
        Only(some.seat));
  }
}

}  // namespace

Description Veterans::DescribeEvent(const pb::Event& event, const GameView& game) {
  return Visit(event, [&](const auto& what) { return DescriptionOf(what, game); });
}

std::vector<std::string> Veterans::HonoursInWords(const std::string& identity) const {
  std::vector<std::string> words;
  const Honours* honours = state().honours.Find(identity);
  if (honours == nullptr) return words;
  if (honours->rerolls > 0) words.push_back(Count(honours->rerolls, "elite re-roll"));
  for (const std::string& feat : honours->feats) words.push_back("the feat " + feat);
  if (honours->won > 0) words.push_back(Count(honours->won, "battle") + " won");
  if (honours->lost > 0) words.push_back(Count(honours->lost, "battle") + " lost");
  return words;
}

void Veterans::Render(const GameView& game, v1::View& view) const {
  Table table(view, "veterans", "Veterans",
              {column::kArmy, column::kUnit, NumberColumn("won"), NumberColumn("lost"),
               NumberColumn("rerolls"), "feats"},
              v1::TABLE_ROLE_UNIT_HONOURS);
  for (const ArmyInfo& army : game.map().Armies()) {
    for (const RosterUnit& unit : UnitsOf(game, army.id)) {
      const Honours honours = HonoursOf(unit);
      if (honours == Honours()) continue;
      table.Add(army.id + "/" + unit.id,
                {ArmyCell(game, army.id), IdCell(unit.id, NumberedName(unit.id, unit.name)),
                 NumberCell(honours.won), NumberCell(honours.lost), NumberCell(honours.rerolls),
                 ListCell(honours.feats, "", "; ")},
                Only(army.seat));
    }
  }
  RenderExperience(game, state(), view);
}

void Veterans::AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                                BattleSheet& sheet) const {
  for (const battles::Side& side : battle.sides) {
    for (const std::string& army : side.armies) {
      for (const RosterUnit& unit : UnitsOf(game, army)) {
        const auto note = [&](const char* item, const std::string& detail) {
          sheet.push_back(
              {side.seat, item, Capitalised(unit.name) + ": " + detail, {}, Only(side.seat)});
        };
        const Honours honours = HonoursOf(unit);
        if (honours.rerolls > 0) note("elite", Count(honours.rerolls, "re-roll"));
        if (!honours.feats.empty()) note("feats", absl::StrJoin(honours.feats, "; "));
      }
    }
  }
}

}  // namespace muster::rules::veterans
