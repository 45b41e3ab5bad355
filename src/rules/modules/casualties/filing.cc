// Filing a roster.

#include "muster/limits.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "rules/modules/casualties/refiling.h"
#include "text/english.h"

namespace muster::rules::casualties {
namespace {

constexpr int kMostWounds = 20;
constexpr int kMostLeadership = 10;
constexpr int kMostWizardLevel = 5;
constexpr int kMostItems = 20;
constexpr int kMostUses = 20;

absl::Status CheckMayFile(const GameView& game, const std::string& army) {
  RETURN_IF_ERROR(OwnArmy(game, army).status());
  const battles::Battle* battle = battles::Battles::In(game).Fighting(army);
  if (battle == nullptr || !battle->HasListed(game.seat())) return absl::OkStatus();
  return Refuse("FALLEN_LISTED", "fallen are listed for ", TitleOf(game, *battle),
                ", so the roster is fixed until they have rolled")
      .Rule(kCasualtiesRule)
      .Field("army");
}

int MostWoundsOf(const pb::Listing& unit) {
  return std::clamp(kMostModels / std::max(1, unit.models()), 1, kMostWounds);
}

// The points of a unit that are neither its gear nor the 1 that each model costs at the least.
int64_t SparePoints(const pb::Listing& unit) {
  int64_t spare = unit.points() - unit.models() - unit.inedible();
  for (const pb::ItemListing& item : unit.items()) spare -= item.points();
  return spare;
}

absl::Status CheckGear(const pb::Listing& unit, int row) {
  const std::string items = RowKey("units", row, "items");
  RETURN_IF_ERROR(CheckRange(RowKey("units", row, "inedible"), unit.inedible(), 0, unit.points()));
  RETURN_IF_ERROR(CheckRange(items, unit.items_size(), 0, kMostItems));
  for (int index = 0; index < unit.items_size(); ++index) {
    const pb::ItemListing& item = unit.items(index);
    RETURN_IF_ERROR(CheckLabel(RowKey(items, index, "name"), item.name()));
    RETURN_IF_ERROR(CheckRange(RowKey(items, index, "points"), item.points(), 0, unit.points()));
    if (item.has_uses()) {
      RETURN_IF_ERROR(CheckRange(RowKey(items, index, "uses"), item.uses(), 1, kMostUses));
    }
  }
  if (SparePoints(unit) >= 0) return absl::OkStatus();
  return Invalid("OUT_OF_RANGE", "the points of ", unit.name(),
                 " must cover its items, its standard and its models")
      .Field(RowKey("units", row, "points"))
      .Try("at least ", Grouped(unit.points() - SparePoints(unit)));
}

absl::Status CheckListing(const pb::Listing& unit, int row) {
  const auto key = [&](const char* field) { return RowKey("units", row, field); };
  RETURN_IF_ERROR(CheckLabel(key("name"), unit.name()));
  if (unit.has_type()) RETURN_IF_ERROR(CheckLabel(key("type"), unit.type()));
  if (unit.has_limit()) RETURN_IF_ERROR(CheckRange(key("limit"), unit.limit(), 1, limits::kRows));
  RETURN_IF_ERROR(CheckRange(key("models"), unit.models(), 1, kMostModels));
  RETURN_IF_ERROR(CheckRange(key("points"), unit.points(), unit.models(), limits::kPoints));
  if (unit.has_wounds()) {
    RETURN_IF_ERROR(CheckRange(key("wounds"), unit.wounds(), 1, MostWoundsOf(unit)));
  }
  if (unit.has_leadership()) {
    RETURN_IF_ERROR(CheckRange(key("leadership"), unit.leadership(), 1, kMostLeadership));
  }
  RETURN_IF_ERROR(CheckRange(key("wizard_level"), unit.wizard_level(), 0, kMostWizardLevel));
  return CheckGear(unit, row);
}

absl::Status CheckKeepsHonours(const GameView& game, const pb::Roster& roster) {
  if (game.edition() == kOriginalEdition) return absl::OkStatus();
  const std::string lost = HonoursLostBy(game, roster);
  if (lost.empty()) return absl::OkStatus();
  return Refuse("HONOURS_LOST", "this roster would lose the honours of ", lost)
      .Rule(kCasualtiesRule)
      .Field("drop_honours")
      .Try(
          "keeping each with its role and champion, and saying which unit it was if it has a new "
          "name; or else agreeing to drop them");
}

absl::Status CheckRoster(const GameView& game, const pb::Roster& roster) {
  RETURN_IF_ERROR(CheckMayFile(game, roster.army()));
  int64_t points = 0;
  for (int row = 0; row < roster.units_size(); ++row) {
    RETURN_IF_ERROR(CheckListing(roster.units(row), row));
    points += roster.units(row).points();
  }
  if (roster.units().empty()) {
    return Invalid("MISSING_FIELD", "a roster needs at least one unit")
        .Field("units")
        .TryTyping("units.0.name=Halberdiers units.0.models=20 units.0.points=300");
  }
  if (const int64_t has = game.Balance(ArmyAccount(roster.army())); points > has) {
    return Refuse("ROSTER_TOO_LARGE", "the units come to ", Count(points, "point"), ", but ",
                  game.map().ArmyName(roster.army()), " have ", Grouped(has))
        .Rule(kCasualtiesRule)
        .Field("units");
  }
  if (game.edition() >= kUnitsToldApartEdition) RETURN_IF_ERROR(MatchingOf(game, roster).Check());
  return roster.drop_honours() ? absl::OkStatus() : CheckKeepsHonours(game, roster);
}

void OfferGear(const pb::Listing& unit, int row, FormBuilder& form) {
  const std::string items = RowKey("units", row, "items");
  const int64_t spare = SparePoints(unit);
  form.Range(RowKey("units", row, "inedible"), 0, spare + unit.inedible());
  form.Range(items, 0, kMostItems);
  for (int index = 0; index <= unit.items_size(); ++index) {
    form.Range(RowKey(items, index, "points"), 0, spare + RowAt(unit.items(), index).points());
    form.Range(RowKey(items, index, "uses"), 1, kMostUses);
  }
}

void OfferListing(const pb::Listing& unit, int row, int64_t most_points, FormBuilder& form) {
  const auto key = [&](const char* field) { return RowKey("units", row, field); };
  form.Range(key("models"), 1, std::min<int64_t>(most_points, kMostModels));
  form.Range(key("points"), std::max(1, unit.models()), most_points);
  form.Range(key("limit"), 1, limits::kRows);
  form.Choice(key("role"), {"troops", "Troops"});
  form.Choice(key("role"), {"character", "Character"});
  form.Range(key("wounds"), 1, MostWoundsOf(unit));
  form.Range(key("leadership"), 1, kMostLeadership);
  form.Choice(key("rank"), {"champion", "Champion"});
  if (unit.role() == pb::ROLE_CHARACTER || unit.name().empty() || unit.rank() > pb::RANK_CHAMPION) {
    form.Choice(key("rank"), {"hero", "Hero"});
    form.Choice(key("rank"), {"general", "General"});
  }
  form.Range(key("wizard_level"), 1, kMostWizardLevel);
  OfferGear(unit, row, form);
}

// A row asks for more only as it needs to. A field that has been given always stays.
void OmitIdleFields(const pb::Listing& unit, int row, FormBuilder& form) {
  const bool begun = !unit.name().empty();
  const bool character = unit.role() == pb::ROLE_CHARACTER;
  const bool troops = begun && !character;
  const std::initializer_list<std::pair<const char*, bool>> shown = {
      {"wounds", begun || unit.has_wounds()},
      {"rank", begun || unit.has_rank()},
      {"leadership", character || unit.has_rank() || unit.has_leadership()},
      {"wizard_level", character || unit.has_wizard_level()},
      {"light_cavalry", unit.cavalry() || unit.light_cavalry()},
      {"war_machine", (troops && !unit.cavalry()) || unit.war_machine()},
      {"undead", begun || unit.undead()},
      {"necromancer", unit.wizard_level() > 0 || unit.necromancer()},
      {"regenerates", begun || unit.regenerates()},
      {"inedible", (troops && !unit.war_machine()) || unit.has_inedible()},
      {"items", begun || character || !unit.items().empty()},
      {"limit", !character || unit.has_limit()},
  };
  for (const auto& [field, applies] : shown) {
    if (!applies) form.Omit(RowKey("units", row, field));
  }
}

void OfferArmies(const GameView& game, const pb::Roster& so_far, FormBuilder& form) {
  const absl::Status keeps =
      so_far.units().empty() ? absl::OkStatus() : CheckKeepsHonours(game, so_far);
  for (const ArmyInfo& army : game.map().Armies()) {
    if (army.seat != game.seat()) continue;
    pb::Roster roster;
    roster.set_army(army.id);
    const absl::Status may_file = CheckMayFile(game, army.id);
    form.Option(roster, may_file.ok() && army.id == so_far.army() ? keeps : may_file);
    roster.set_drop_honours(true);
    form.Option(roster, may_file);
  }
  if (!so_far.army().empty() && keeps.ok() && !so_far.drop_honours()) form.Omit("drop_honours");
}

void OfferRoster(const GameView& game, const pb::Roster& so_far, FormBuilder& form) {
  OfferArmies(game, so_far, form);
  const Roster* standing = Casualties::In(game).RosterOf(so_far.army());
  if (standing != nullptr && OwnArmy(game, so_far.army()).ok()) {
    form.StartFrom(CommandThatFiles(so_far.army(), *standing), Only(game.seat()));
  }
  int64_t left = so_far.army().empty() ? limits::kPoints : game.Balance(ArmyAccount(so_far.army()));
  for (const pb::Listing& unit : so_far.units()) left -= unit.points();
  form.Range("units", 1, left > 0 ? limits::kRows : so_far.units_size());
  for (int row = 0; row <= so_far.units_size(); ++row) {
    const pb::Listing& unit = RowAt(so_far.units(), row);
    OfferListing(unit, row, left + unit.points(), form);
    // The blank form is the verb's help, which names every field.
    if (!so_far.army().empty()) OmitIdleFields(unit, row, form);
  }
  if (!so_far.army().empty()) MatchingOf(game, so_far).Offer(Only(game.seat()), form);
}

// Consent to lose honours is for those that its giver could see.
std::optional<Question> RosterReplaced(const GameView& game, const pb::Roster& roster) {
  const Roster* standing = Casualties::In(game).RosterOf(roster.army());
  if (standing == nullptr || !OwnArmy(game, roster.army()).ok()) return std::nullopt;
  const std::string lost = roster.drop_honours() ? HonoursLostBy(game, roster) : "";
  return Question{
      absl::StrCat(standing->filing, " ", lost),
      absl::StrCat("a roster of ", Count(std::ssize(standing->units), "unit"), " and ",
                   Count(standing->Points(), "point"), " for ", game.map().ArmyName(roster.army()),
                   lost.empty() ? "" : ", with the honours of ", lost)};
}

void FileRoster(GameUpdate& update, const pb::Roster& roster) {
  auto filed = Make<pb::RosterFiled>({.army = roster.army(), .seat = update.seat()});
  const Roster after = RosterAsFiled(update, roster);
  for (const Unit& unit : after.units) *filed.add_units() = unit.Stored();
  update.EmitPrivate(update.seat(), filed);
}

}  // namespace

Verb FilingVerb(const Parts& parts) {
  std::vector<std::string> without;
  if (parts.hooks().battle_observer == nullptr) without.emplace_back("drop_honours");
  return VerbOf<pb::Roster>{.secrecy = Secrecy::kAll,
                            .without = without,
                            .check = CheckRoster,
                            .offer = OfferRoster,
                            .answers = RosterReplaced,
                            .perform = FileRoster};
}

}  // namespace muster::rules::casualties
