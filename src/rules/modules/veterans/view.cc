// Honours and experience in tables, battle sheets and sentences, each for its own seat.

#include "absl/strings/str_join.h"
#include "base/words.h"
#include "rules/kit/drawing.h"
#include "rules/modules/veterans/veterans.h"

namespace muster::rules::veterans {
namespace {

using absl::StrCat;

constexpr char kNoneLeft[] = "no troops were left on the table";

Words Say(const pb::EliteRecorded& recorded, const Scene&) {
  return {
      StrCat(Capitalised(recorded.name()), ": ", Count(recorded.rerolls(), "elite re-roll"), ".")};
}

Words Say(const pb::FeatRecorded& recorded, const Scene&) {
  return {StrCat("A feat for ", recorded.name(), ": ", recorded.feat(), ".")};
}

Words Say(const pb::EliteLost& lost, const Scene&) {
  return {StrCat(Capitalised(lost.name()), ": ",
                 lost.routed() ? "routed" : "fell to the last model", ", and no longer elite.")};
}

template <typename Armies>
std::string NamesOf(const Scene& scene, const Armies& armies) {
  std::vector<std::string> names(armies.begin(), armies.end());
  for (std::string& name : names) name = scene.host().ArmyName(name);
  return Listed(names);
}

Words Say(const pb::ExperienceCounted& counted, const Scene& scene) {
  if (counted.units().empty()) return {};
  return {StrCat("For experience, ", NamesOf(scene, counted.armies()), " count it as ",
                 counted.won() ? "won" : "lost",
                 counted.none_left() ? StrCat(", since ", kNoneLeft) : "", ".")};
}

void DrawExperience(const Scene& scene, const State& state, v1::View& view) {
  Table table(view, "experience", "Experience", {"battle", "turn", "armies", "result", "why"});
  for (const Experience& some : state.experience.items()) {
    const std::string armies = absl::StrJoin(some.armies, " ");
    table.Add(StrCat(some.battle, "/", some.seat, "/", armies),
              {TextCell(some.battle), NumberCell(some.turn),
               IdCell(armies, NamesOf(scene, some.armies)), WordCell(some.won ? "won" : "lost"),
               TextCell(some.none_left ? Capitalised(kNoneLeft) : "")},
              Only(some.seat));
  }
}

}  // namespace

Words Veterans::Tell(const pb::Event& event, const Scene& scene) {
  return Events::Visit(event, [&](const auto& what) { return Say(what, scene); });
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

void Veterans::Draw(const Scene& scene, v1::View& view) const {
  Table table(view, "veterans", "Veterans", {"army", "unit", "won", "lost", "rerolls", "feats"});
  for (const Force& army : scene.host().Forces()) {
    for (const battles::Enlisted& unit : UnitsOf(scene, army.id)) {
      const Honours honours = HonoursOf(unit);
      if (honours == Honours()) continue;
      table.Add(army.id + "/" + unit.id,
                {ArmyCell(scene, army.id), IdCell(unit.id, unit.name), NumberCell(honours.won),
                 NumberCell(honours.lost), NumberCell(honours.rerolls),
                 TextCell(absl::StrJoin(honours.feats, "; "))},
                Only(army.seat));
    }
  }
  DrawExperience(scene, state(), view);
}

void Veterans::Brief(const Scene& scene, const battles::Battle& battle, Sheet& sheet) const {
  for (const battles::Side& side : battle.sides) {
    for (const std::string& army : side.armies) {
      for (const battles::Enlisted& unit : UnitsOf(scene, army)) {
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
