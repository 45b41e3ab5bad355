// Players record what their units have earned, by their own battle rules.

#include "rules/kit/verbs/checks.h"
#include "rules/modules/veterans/veterans.h"
#include "text/english.h"

namespace muster::rules::veterans {
namespace {

constexpr int kMostRerolls = 20;
constexpr int kMostFeats = 50;

template <typename Command>
absl::StatusOr<RosterUnit> OwnUnit(const GameView& game, const Command& command) {
  RETURN_IF_ERROR(OwnArmy(game, command.army()).status());
  for (RosterUnit& unit : UnitsOf(game, command.army())) {
    if (unit.id == command.unit()) return std::move(unit);
  }
  return Unknown("UNKNOWN_NAME", "the roster of ", game.map().ArmyName(command.army()),
                 " has no such unit")
      .Field("unit")
      .TryTyping("muster table rosters");
}

absl::Status CheckAnyRoster(const GameView& game) {
  for (const ArmyInfo& army : game.map().Armies()) {
    if (army.seat == game.seat() && !UnitsOf(game, army.id).empty()) return absl::OkStatus();
  }
  return Refuse("NO_ROSTER", "honours go to the units of a roster, and you have filed none")
      .Rule(kVeteransRule)
      .TryTyping("muster do roster --help");
}

// `example` has all but its army and unit.
template <typename Command>
void OfferEachUnit(const GameView& game, Command example, FormBuilder& form) {
  for (const ArmyInfo& army : game.map().Armies()) {
    if (army.seat != game.seat()) continue;
    for (const RosterUnit& unit : UnitsOf(game, army.id)) {
      example.set_army(army.id);
      example.set_unit(unit.id);
      form.Option(example);
    }
  }
}

absl::Status CheckElite(const GameView& game, const pb::Elite& elite) {
  ASSIGN_OR_RETURN(const RosterUnit unit, OwnUnit(game, elite));
  if (unit.character) {
    return Refuse("NOT_A_REGIMENT", unit.name, " is a character, and earns feats")
        .Rule(kVeteransRule)
        .Field("unit")
        .TryTyping("muster do feat army=", elite.army(), " unit=", unit.id, " name=...");
  }
  return CheckRange("rerolls", elite.rerolls(), 0, kMostRerolls);
}

void OfferElite(const GameView& game, const pb::Elite&, FormBuilder& form) {
  OfferEachUnit(game, pb::Elite(), form);
  form.Range("rerolls", 0, kMostRerolls);
}

void RecordElite(GameUpdate& update, const pb::Elite& elite) {
  const RosterUnit unit = OwnUnit(update, elite).value();
  update.EmitPrivate(update.seat(), Make<pb::EliteRecorded>({.regiment = unit.identity,
                                                             .name = unit.name,
                                                             .rerolls = elite.rerolls()}));
}

absl::Status CheckFeat(const GameView& game, const pb::Feat& feat) {
  ASSIGN_OR_RETURN(const RosterUnit unit, OwnUnit(game, feat));
  if (unit.leader.empty()) {
    return Refuse("NO_CHAMPION", "the roster gives ", unit.name, " no champion")
        .Rule(kVeteransRule)
        .Field("unit");
  }
  if (std::ssize(Veterans::In(game).HonoursOf(unit).feats) >= kMostFeats) {
    return Refuse("TOO_MANY_FEATS", "no one may have more than ", Count(kMostFeats, "feat"))
        .Field("unit");
  }
  return CheckLabel("name", feat.name());
}

void OfferFeat(const GameView& game, const pb::Feat&, FormBuilder& form) {
  pb::Feat example;
  example.set_name("an example");
  OfferEachUnit(game, example, form);
}

void RecordFeat(GameUpdate& update, const pb::Feat& feat) {
  const RosterUnit unit = OwnUnit(update, feat).value();
  update.EmitPrivate(
      update.seat(),
      Make<pb::FeatRecorded>({.leader = unit.leader,
                              .name = unit.character ? unit.name : "the champion of " + unit.name,
                              .feat = feat.name()}));
}

}  // namespace

std::vector<Verb> Veterans::Verbs(const Parts&) const {
  return {
      VerbOf<pb::Elite>{.secrecy = Secrecy::kAll,
                        .available = CheckAnyRoster,
                        .check = CheckElite,
                        .offer = OfferElite,
                        .perform = RecordElite},
      VerbOf<pb::Feat>{.secrecy = Secrecy::kAll,
                       .available = CheckAnyRoster,
                       .check = CheckFeat,
                       .offer = OfferFeat,
                       .perform = RecordFeat},
  };
}

}  // namespace muster::rules::veterans
