#include "rules/modules/casualties/unit_losses.h"

#include <array>

#include "base/name_lookup.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules::casualties {
namespace {

using TollRow = battles::pb::Fallen;

// The fields of a row that tell of more than whole models, and whether each is given.
std::array<std::pair<const char*, bool>, 7> ParticularsOf(const TollRow& row) {
  return {{{"burned", row.has_burned()},
           {"wounds", row.has_wounds()},
           {"champion", row.champion()},
           {"routed", row.routed()},
           {"destroyed", row.has_destroyed()},
           {"used", row.has_used()},
           {"times", row.has_times()}}};
}

bool HasParticulars(const TollRow& row) {
  return std::ranges::any_of(ParticularsOf(row), [](const auto& field) { return field.second; });
}

absl::Status NoModelsGiven(int index) {
  const std::string key = RowKey("fallen", index, "models");
  return Invalid("MISSING_FIELD", "say how many fell in ",
                 FieldInWords(absl::StrCat("fallen.", index)))
      .Field(key);
}

absl::StatusOr<const Item*> MatchItem(const Unit& unit, const std::string& typed,
                                      const std::string& key) {
  std::vector<Named> items;
  items.reserve(unit.gear.items.size());
  for (const Item& item : unit.gear.items) items.push_back({item.id, item.name});
  const absl::StatusOr<std::string> id = MatchName(typed, items, "item of " + unit.profile.name);
  if (!id.ok()) return Refusal(id.status()).Field(key);
  const Item* item = unit.gear.Find(*id);
  if (item->at_hand()) return item;
  return Refuse("ITEM_AWAITED", unit.profile.name, " had no ", item->name,
                ", which is replaced in turn ", item->back_turn)
      .Rule(kCasualtiesRule)
      .Field(key);
}

}  // namespace

UnitLosses::UnitLosses(const GameView& game, const std::string& army, const Unit& unit,
                       Telling telling)
    : game_(&game), unit_(&unit), telling_(telling), told_{army, unit.profile.id} {}

const char* UnitLosses::Objection(const std::string& field) const {
  const Profile& profile = unit_->profile;
  const std::vector<Item>& items = unit_->gear.items;
  if (telling_ == Telling::kModels) return "is only for the report of a battle";
  if (unit_->available() == 0) return "is only for a unit that is available";
  if (field == "burned" && (!profile.regenerates || profile.wounds == 1)) {
    return "is only for regenerators of several wounds";
  }
  if (field == "wounds" && profile.wounds == 1) return "is only for models of several wounds";
  if (field == "champion" && (!profile.HasChampion() || profile.wounds > 1)) {
    return "is only for a regiment of single wounds that has a champion";
  }
  if (field == "routed" && game_->hooks().battle_observer == nullptr) {
    return "matters only with the veterans module";
  }
  if (field == "destroyed" && items.empty()) return "is only for a unit with magic items";
  if ((field == "used" || field == "times") && std::ranges::none_of(items, &Item::uses)) {
    return "is only for a unit with items of limited uses";
  }
  return nullptr;
}

absl::Status UnitLosses::Add(const TollRow& row, int index) {
  bool any_apply = false;
  for (const auto& [field, given] : ParticularsOf(row)) {
    const char* objection = Objection(field);
    any_apply |= objection == nullptr;
    if (!given || objection == nullptr) continue;
    const std::string key = RowKey("fallen", index, field);
    return Invalid("BAD_KEY", QuotedField(key), " ", objection).Rule(kCasualtiesRule).Field(key);
  }
  if (!row.has_models() && !HasParticulars(row)) return NoModelsGiven(index);
  RETURN_IF_ERROR(
      CheckRange(RowKey("fallen", index, "models"), row.models(), any_apply ? 0 : 1, kMostModels));
  RETURN_IF_ERROR(AddLosses(row, index));
  if (row.champion() && told_.models == 0) return NoModelsGiven(index);
  told_.champion |= row.champion();
  told_.routed |= row.routed();
  return AddItems(row, index);
}

absl::Status UnitLosses::AddLosses(const TollRow& row, int index) {
  const auto key = [&](const char* field) { return RowKey("fallen", index, field); };
  if (row.models() > ModelsLeft()) {
    if (row.models() <= unit_->available() && ModelsLeft() == room_ / unit_->profile.wounds) {
      return ListIsFull(key("models"), ModelsLeft());
    }
    return TooManyFallen(*game_, {told_.army, told_.unit, row.models()}, key("models"),
                         ModelsLeft());
  }
  told_.models += row.models();
  room_ -= row.models() * unit_->profile.wounds;
  RETURN_IF_ERROR(CheckRange(key("burned"), row.burned(), 0, unit_->available()));
  told_.burned += std::min(row.burned(), row.models());

  RETURN_IF_ERROR(CheckRange(key("wounds"), row.wounds(), 0, kMostModels));
  if (row.wounds() > WoundsLeft()) {
    if (WoundsLeft() == room_) return ListIsFull(key("wounds"), room_);
    return Refuse("TOO_MANY_FALLEN", unit_->profile.name, " cannot have lost ",
                  Count(row.wounds(), "wound"), told_.models > 0 ? " besides the fallen's" : "")
        .Rule(kCasualtiesRule)
        .Field(key("wounds"))
        .Try("at most ", WoundsLeft());
  }
  // A regenerator that still stands has its wounds back, unless it was burned.
  if (unit_->profile.regenerates && row.burned() <= row.models()) return absl::OkStatus();
  told_.wounds += row.wounds();
  room_ -= row.wounds();
  return absl::OkStatus();
}

absl::Status UnitLosses::AddItems(const TollRow& row, int index) {
  const auto key = [&](const char* field) { return RowKey("fallen", index, field); };
  if (row.has_destroyed()) {
    ASSIGN_OR_RETURN(const Item* item, MatchItem(*unit_, row.destroyed(), key("destroyed")));
    told_.destroyed.insert(item->id);
  }
  if (!row.has_used()) {
    if (!row.has_times()) return absl::OkStatus();
    return Invalid("MISSING_FIELD", "say which item was used in ",
                   FieldInWords(absl::StrCat("fallen.", index)))
        .Field(key("used"));
  }
  ASSIGN_OR_RETURN(const Item* item, MatchItem(*unit_, row.used(), key("used")));
  if (UsesLeft(*item) == 0) {
    return Refuse("NO_USES", item->name,
                  item->uses == 0 ? " is not of limited uses" : " has no use left")
        .Rule(kCasualtiesRule)
        .Field(key("used"));
  }
  const int times = row.has_times() ? row.times() : 1;
  RETURN_IF_ERROR(CheckRange(key("times"), times, 1, UsesLeft(*item)));
  told_.used[item->id] += times;
  return absl::OkStatus();
}

battles::Fallen UnitLosses::fallen() const {
  const Profile& profile = unit_->profile;
  battles::Fallen fallen = told_;
  if (profile.wounds == 1 || telling_ == Telling::kModels) return fallen;
  const int as_models = profile.regenerates ? told_.models - told_.burned : 0;
  fallen.wounds = unit_->WoundsOf(told_.models - as_models) + told_.wounds;
  const int by_wounds =
      std::min((fallen.wounds + unit_->shortage) / profile.wounds, unit_->available() - as_models);
  fallen.models = as_models + by_wounds;
  if (profile.regenerates) fallen.burned = by_wounds;
  return fallen;
}

int UnitLosses::WoundsLeft() const {
  const int left = unit_->WoundsOf(unit_->available()) - unit_->WoundsOf(told_.models);
  return std::min(left - told_.wounds, room_);
}

int UnitLosses::ModelsLeft() const {
  const int each = unit_->profile.wounds;
  const int wounded = (told_.wounds + each - 1) / each;
  return std::clamp(unit_->available() - told_.models - wounded, 0, room_ / each);
}

bool UnitLosses::CanBeDestroyed(const Item& item) const {
  return item.at_hand() && !told_.destroyed.contains(item.id);
}

int UnitLosses::UsesLeft(const Item& item) const {
  if (!item.at_hand() || item.uses == 0) return 0;
  return item.uses - item.used - (told_.used.contains(item.id) ? told_.used.at(item.id) : 0);
}

bool UnitLosses::HasMore() const {
  if (ModelsLeft() > 0) return true;
  return Objection("destroyed") == nullptr &&
         std::ranges::any_of(unit_->gear.items, [&](const Item& item) {
           return CanBeDestroyed(item) || UsesLeft(item) > 0;
         });
}

void UnitLosses::OfferRow(const TollRow& row, int index, FormBuilder& form) const {
  const auto key = [&](const char* field) { return RowKey("fallen", index, field); };
  UnitLosses after = *this;
  after.told_.models += std::clamp(row.models(), 0, ModelsLeft());
  after.room_ -= (after.told_.models - told_.models) * unit_->profile.wounds;
  const std::vector<Item>& items = unit_->gear.items;
  const std::map<std::string, bool> in_point = {
      {"wounds",
       after.WoundsLeft() > 0 && (!unit_->profile.regenerates || row.burned() > row.models())},
      {"champion", row.models() > 0 && after.ModelsLeft() > 0},
      {"destroyed", std::ranges::any_of(items, [&](const Item& i) { return CanBeDestroyed(i); })},
      {"used", std::ranges::any_of(items, [&](const Item& i) { return UsesLeft(i) > 0; })},
      {"times", row.has_used()}};
  bool any_apply = false;
  for (const auto& [field, given] : ParticularsOf(row)) {
    const bool applies = Objection(field) == nullptr;
    any_apply |= applies;
    if (!given && (!applies || (in_point.contains(field) && !in_point.at(field)))) {
      form.Omit(key(field));
    }
  }
  form.Range(key("models"), any_apply ? 0 : 1, ModelsLeft());
  if (!HasParticulars(row)) form.Require(key("models"));
  form.Range(key("burned"), 0, std::min(row.models() + 1, unit_->available()));
  form.Range(key("wounds"), 0, after.WoundsLeft());
  OfferItems(row, index, form);
}

void UnitLosses::OfferItems(const TollRow& row, int index, FormBuilder& form) const {
  const auto key = [&](const char* field) { return RowKey("fallen", index, field); };
  const v1::Audience owner = Only(game_->map().FindArmy(told_.army).value_or(ArmyInfo{}).seat);
  for (const Item& item : unit_->gear.items) {
    if (CanBeDestroyed(item)) form.Choice(key("destroyed"), {item.id, item.name, "", owner});
    if (UsesLeft(item) > 0) form.Choice(key("used"), {item.id, item.name, "", owner});
  }
  if (const auto used = MatchItem(*unit_, row.used(), ""); row.has_used() && used.ok()) {
    form.Range(key("times"), 1, UsesLeft(**used));
    if (UsesLeft(**used) == 1 && !row.has_times()) form.Omit(key("times"));
  }
}

absl::Status CheckModelsAlone(const TollRow& row, int index, const char* why) {
  for (const auto& [field, given] : ParticularsOf(row)) {
    if (!given) continue;
    const std::string key = RowKey("fallen", index, field);
    return Invalid("BAD_KEY", QuotedField(key), " ", why).Rule(kCasualtiesRule).Field(key);
  }
  if (!row.has_models()) return NoModelsGiven(index);
  return CheckRange(RowKey("fallen", index, "models"), row.models(), 1, kMostModels);
}

void OfferModelsAlone(const TollRow& row, int index, FormBuilder& form) {
  for (const auto& [field, given] : ParticularsOf(row)) {
    if (!given) form.Omit(RowKey("fallen", index, field));
  }
  form.Require(RowKey("fallen", index, "models"));
}

absl::Status ListIsFull(const std::string& key, int64_t most) {
  return Refuse("TOO_MANY_FALLEN", "one side may list at most ", Grouped(kMostModels),
                " fallen models in a game, and a model counts once for each of its wounds")
      .Rule(kCasualtiesRule)
      .Field(key)
      .Try("at most ", most, " here, and asking a referee to adjust the army for the rest");
}

absl::Status TooManyFallen(const GameView& game, const battles::Fallen& some,
                           const std::string& key, int64_t most) {
  return Refuse("TOO_MANY_FALLEN", game.map().ArmyName(some.army), " cannot have lost ",
                Casualties::In(game).InWords(some))
      .Rule(kCasualtiesRule)
      .Field(key)
      .Try("at most ", most);
}

}  // namespace muster::rules::casualties
