// Which settings a club can start with. Each refusal names the path of the setting at fault.

#include <algorithm>
#include <set>

#include "absl/strings/strip.h"
#include "rules/club/rules.h"
#include "rules/club/scripted/hooks.h"
#include "rules/club/settings_checks.h"
#include "rules/club/things.h"
#include "rules/kit/dice/formula.h"
#include "rules/kit/map/hexes.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

absl::Status CheckEach(const std::string& key,
                       const google::protobuf::RepeatedPtrField<std::string>& values,
                       const std::vector<std::string>& ids, const std::string& kind) {
  std::set<std::string> seen;
  for (const std::string& value : values) {
    RETURN_IF_ERROR(CheckAmong(key, value, ids, kind));
    if (!seen.insert(value).second) return BadSetting(key, "it has " + value + " twice");
  }
  return absl::OkStatus();
}

absl::Status CheckOptional(const std::string& key, const std::string& value,
                           const std::vector<std::string>& ids, const std::string& kind) {
  return value.empty() ? absl::OkStatus() : CheckAmong(key, value, ids, kind);
}

class SettingsCheck {
 public:
  SettingsCheck(const v1::Settings& campaign, const Club& club)
      : seats_(IdsOf(campaign.seats())), club_(club.settings()), catalogue_(club.catalogue()) {
    for (const Kind& kind : catalogue_.kinds) kinds_.push_back(kind.id);
    // These are the columns of the tables of players, and the accounts that are nobody's.
    taken_ = {"seat",    "team",      "rank",   "status", "drawn",   "lost",
              "opening", "allowance", "gained", "spent",  "expired", "referee"};
    // And these are the keys of the tables, as the id of each kind is.
    taken_.insert({"standings", "teams", "seats", "secrets", "challenges", "decks", "rounds",
                   "battles", "sheets", "players", "settings", "names", "orders", kOfCampaign});
    taken_.insert(built_in_criteria_.begin(), built_in_criteria_.end());
  }

  absl::Status All() {
    const auto by = [this](auto check) { return std::bind_front(check, this); };
    RETURN_IF_ERROR(CheckRows("club.counters", club_.counters(), kMostCounters,
                              [](const auto&...) { return absl::OkStatus(); }));
    RETURN_IF_ERROR(CheckNamedRows("club.currencies", club_.currencies(), kMostCurrencies,
                                   by(&SettingsCheck::Currency)));
    RETURN_IF_ERROR(
        CheckNamedRows("club.kinds", club_.kinds(), kMostKinds, by(&SettingsCheck::KindOfThing)));
    RETURN_IF_ERROR(CheckNamedRows("club.counters", club_.counters(), kMostCounters,
                                   by(&SettingsCheck::Counter)));
    RETURN_IF_ERROR(CheckRows("club.computed", club_.computed(), kMostComputed,
                              [&](const std::string& path, const pb::Computed& computed) {
                                return OwnerKindOf(computed) == kOfSeat ? Take(path, computed.id())
                                                                        : absl::OkStatus();
                              }));
    RETURN_IF_ERROR(Scoring());
    RETURN_IF_ERROR(
        CheckNamedRows("club.tables", club_.tables(), kMostTables, by(&SettingsCheck::Table)));
    RETURN_IF_ERROR(TablesEnd());
    RETURN_IF_ERROR(
        CheckNamedRows("club.decks", club_.decks(), kMostDecks, by(&SettingsCheck::Deck)));
    RETURN_IF_ERROR(
        CheckRows("club.rounds", club_.rounds(), kMostRounds, by(&SettingsCheck::Round)));
    RETURN_IF_ERROR(
        CheckNamedRows("club.phases", club_.phases(), kMostPhases, by(&SettingsCheck::Phase)));
    RETURN_IF_ERROR(CheckEach("club.referee_only", club_.referee_only(),
                              ChoicesOf(*pb::Settings::descriptor(), "referee_only"),
                              "player's verb"));
    return Map();
  }

 private:
  // Currencies, kinds and players' counters can all rank the standings, so they share their ids.
  absl::Status Take(const std::string& path, const std::string& id) {
    if (taken_.insert(id).second) return absl::OkStatus();
    return BadSetting(path + "id", id + " already means something else").Try("another id");
  }

  absl::Status Currency(const std::string& path, const pb::Currency& currency) {
    RETURN_IF_ERROR(Take(path, currency.id()));
    if (currency.debt() && currency.floor() != 0)
      return BadSetting(path + "floor", "a currency that allows any debt has no floor");
    RETURN_IF_ERROR(CheckRange(path + "each_round", currency.each_round(), 0, limits::kPoints));
    return CheckRange(path + "opening", currency.opening(), FloorOf(currency), limits::kPoints);
  }

  static absl::Status ColumnIsFree(const std::string& path, const std::string& id) {
    if (id != "id" && id != kNameField && id != "owner" && id != "inside") return absl::OkStatus();
    return BadSetting(path + "id", "every thing has its own " + id + " already").Try("another id");
  }

  absl::Status KindOfThing(const std::string& path, const pb::Kind& kind) {
    RETURN_IF_ERROR(Take(path, kind.id()));
    if (!kind.plural().empty()) RETURN_IF_ERROR(CheckLabel(path + "plural", kind.plural()));
    if (kind.roster() && std::exchange(has_roster_kind_, true))
      return BadSetting(path + "roster", "only one kind can take army lists");
    if (kind.piece() && (catalogue_.places.empty() || kind.id() == kTerritory))
      return BadSetting(path + "piece",
                        "a piece needs a map to stand on, and is not one of its places");
    if (kind.piece() && catalogue_.FindKind(kind.id())->Find("at") != nullptr)
      return BadSetting(path + "piece", "a piece has its own `at` already");
    if (kind.id() == kTerritory && !catalogue_.places.empty() &&
        kind.audience() > pb::SEEN_BY_EVERYONE) {
      return BadSetting(path + "audience", "the places of a map are seen by everyone");
    }
    return CheckNamedRows(path + "fields", kind.fields(), kMostFields,
                          [](const std::string& own, const pb::Field& field) {
                            return ColumnIsFree(own, field.id());
                          });
  }

  absl::Status Counter(const std::string& path, const pb::Counter& counter) {
    RETURN_IF_ERROR(ColumnIsFree(path, counter.id()));
    if (counter.of().empty() || counter.of() == kOfSeat) {
      RETURN_IF_ERROR(Take(path, counter.id()));
    } else if (counter.of() != kOfCampaign) {
      RETURN_IF_ERROR(CheckAmong(path + "of", counter.of(), kinds_, "kind"));
      if (std::ranges::count(catalogue_.FindKind(counter.of())->properties, counter.id(),
                             &Property::id) > 1) {
        return BadSetting(path + "id",
                          absl::StrCat(counter.of(), " has a field called ", counter.id(), " too"));
      }
    }
    const int64_t most = counter.has_most() ? counter.most() : limits::kPoints;
    RETURN_IF_ERROR(CheckRange(path + "most", most, counter.least(), limits::kPoints));
    return CheckRange(path + "opening", counter.opening(), counter.least(), most);
  }

  absl::Status Scoring() const {
    const auto in_range = [](const std::string& key, int points) {
      return CheckRange(key, points, -kMostPoints, kMostPoints);
    };
    const pb::Points& points = club_.points();
    for (const auto& [key, value] : {std::pair{"win", points.win()},
                                     {"draw", points.draw()},
                                     {"loss", points.loss()},
                                     {"bye", points.bye()}}) {
      RETURN_IF_ERROR(in_range(absl::StrCat("club.points.", key), value));
    }
    RETURN_IF_ERROR(
        CheckNamedRows("club.grades", club_.grades(), kMostGrades,
                       [&](const std::string& path, const pb::Grade& grade) -> absl::Status {
                         RETURN_IF_ERROR(in_range(path + "winner", grade.winner()));
                         return in_range(path + "loser", grade.loser());
                       }));
    RETURN_IF_ERROR(CheckRange("club.last_round", club_.last_round(), 0, limits::kPoints));
    RETURN_IF_ERROR(CheckRange("club.points_to_win", club_.points_to_win(), 0, limits::kPoints));

    std::vector<std::string> criteria = built_in_criteria_;
    std::ranges::copy(IdsOf(club_.currencies()), std::back_inserter(criteria));
    for (const Property& counter : catalogue_.seat.properties) {
      if (counter.sight == Sight::kEveryone) criteria.push_back(counter.id);
    }
    for (const Kind& kind : catalogue_.kinds) {
      if (kind.sight == Sight::kEveryone) criteria.push_back(kind.id);
    }
    for (const pb::Computed& computed : club_.computed()) {
      if (OwnerKindOf(computed) == kOfSeat) criteria.push_back(computed.id());
    }
    google::protobuf::RepeatedPtrField<std::string> measures;
    for (const std::string& criterion : club_.ranking()) measures.Add(MeasureOf(criterion));
    if (club_.ranking().empty())
      return BadSetting("club.ranking", "something must rank the standings").Try("[\"points\"]");
    return CheckEach("club.ranking", measures, criteria, "public measure");
  }

  absl::Status Table(const std::string& path, const pb::Table& table) const {
    const absl::StatusOr<DiceFormula> dice = DiceFormula::Parse(table.dice());
    if (!dice.ok()) return Refusal(dice.status()).Prefix(path + "dice: ").Field(path + "dice");
    std::optional<int64_t> last;
    RETURN_IF_ERROR(CheckRows(
        path + "rows", table.rows(), kMostTableRows,
        [&](const std::string& own, const pb::TableRow& row) -> absl::Status {
          if (last && row.up_to() <= *last)
            return BadSetting(
                own + "up_to",
                absl::StrCat("it must be more than the row before, which has ", *last));
          last = row.up_to();
          if (row.text().size() > kLongestRowText)
            return BadSetting(own + "text", absl::StrCat("it is longer than ",
                                                         Grouped(kLongestRowText), " bytes"));
          RETURN_IF_ERROR(CheckRows(own + "amounts", row.amounts(), kMostAmounts,
                                    [](const std::string& each, const pb::Amount& amount) {
                                      return CheckLabel(each + "id", amount.id());
                                    }));
          return CheckOptional(own + "then", row.then(), IdsOf(club_.tables()), "table");
        }));
    if (last >= dice->most()) return absl::OkStatus();
    return BadSetting(path + "rows", absl::StrCat(dice->text(), " can come to ", dice->most(),
                                                  ", and no row goes up to that"));
  }

  // A table may lead back to itself, as "roll again" does, if it has some way out.
  absl::Status TablesEnd() const {
    std::set<std::string> ending = {""};
    const auto ends = [&](const pb::TableRow& row) { return ending.contains(row.then()); };
    for (size_t known = 0; known != ending.size();) {
      known = ending.size();
      for (const pb::Table& table : club_.tables()) {
        if (std::ranges::any_of(table.rows(), ends)) ending.insert(table.id());
      }
    }
    for (const pb::Table& table : club_.tables()) {
      if (!ending.contains(table.id()))
        return BadSetting(absl::StrCat("club.tables.", table.id(), ".rows"),
                          "every row leads to further tables without end");
    }
    return absl::OkStatus();
  }

  absl::Status CardAmounts(const std::string& path, const pb::Card& card,
                           const pb::Deck& deck) const {
    const Kind* kind = catalogue_.FindKind(deck.makes());
    for (const pb::Amount& amount : card.amounts()) {
      const std::string id = IdFrom(amount.id());
      const Property* property = kind == nullptr ? nullptr : kind->Find(id);
      if (property == nullptr || !property->is_number)
        return BadSetting(path + id, "the deck makes no thing that has such a number");
      RETURN_IF_ERROR(CheckRange(path + id, amount.amount(), property->least, property->most));
    }
    return absl::OkStatus();
  }

  absl::Status Deck(const std::string& path, const pb::Deck& deck) const {
    std::set<std::string> names;
    RETURN_IF_ERROR(CheckRows(path + "cards", deck.cards(), kMostCards,
                              [&](const std::string& own, const pb::Card& card) -> absl::Status {
                                RETURN_IF_ERROR(CheckLabel(own + "name", card.name()));
                                RETURN_IF_ERROR(CardAmounts(own, card, deck));
                                if (!names.insert(card.name()).second)
                                  return BadSetting(own + "name", "the deck has that card already")
                                      .Try("one row, with copies");
                                return card.has_copies() ? CheckRange(own + "copies", card.copies(),
                                                                      1, kMostCards)
                                                         : absl::OkStatus();
                              }));
    if (SizeOf(deck) < 1 || SizeOf(deck) > kMostCards)
      return BadSetting(path + "cards",
                        absl::StrCat("a deck has from 1 to ", kMostCards, " cards"));
    RETURN_IF_ERROR(CheckOptional(path + "makes", deck.makes(), kinds_, "kind"));
    const Kind* kind = catalogue_.FindKind(deck.makes());
    if (kind == nullptr || kind->sight == (deck.face_down() ? Sight::kOwner : Sight::kEveryone))
      return absl::OkStatus();
    return BadSetting(path + "makes",
                      deck.face_down()
                          ? "a deck that is face down makes a kind that only its owner sees"
                          : "a deck that is face up makes a kind that everyone sees");
  }

  absl::Status Round(const std::string& path, const pb::Round& round) {
    if (!round.name().empty()) RETURN_IF_ERROR(CheckLabel(path + "name", round.name()));
    for (const auto& [key, text] : {std::pair{"starts", round.starts()}, {"ends", round.ends()}}) {
      if (text.empty()) continue;
      const std::optional<absl::CivilDay> day = DayOf(text);
      if (!day)
        return BadSetting(path + key, Quoted(text) + " is not a date as year-month-day")
            .Try("2027-03-14");
      if (day < latest_day_)
        return BadSetting(path + key, "it comes before " + absl::FormatCivilTime(*latest_day_) +
                                          ", which is given above it");
      latest_day_ = day;
    }
    return absl::OkStatus();
  }

  absl::Status Phase(const std::string& path, const pb::Phase& phase) const {
    RETURN_IF_ERROR(CheckRange(path + "days", phase.days(), 0, kMostDays));
    std::vector<std::string> verbs = ChoicesOf(*pb::Phase::descriptor(), "allows");
    std::ranges::copy(IdsOf(club_.actions()), std::back_inserter(verbs));
    return CheckEach(path + "allows", phase.allows(), verbs, "player's verb");
  }

  template <typename Row>
  absl::Status Place(const std::string& path, const Row& row) const {
    RETURN_IF_ERROR(
        CheckOptional(path + "terrain", row.terrain(), IdsOf(club_.terrains()), "terrain"));
    return CheckOptional(path + "owner", row.owner(), seats_, "seat");
  }

  absl::Status Map() const {
    RETURN_IF_ERROR(CheckRange("club.terrains", club_.terrains_size(), 0, kMostTerrains));
    RETURN_IF_ERROR(CheckIds("club.terrains", club_.terrains()));
    if (!catalogue_.places.empty())
      RETURN_IF_ERROR(CheckOptional("club.usual_terrain", club_.usual_terrain(),
                                    IdsOf(club_.terrains()), "terrain"));
    RETURN_IF_ERROR(Territories());
    return Hexes();
  }

  absl::Status Territories() const {
    RETURN_IF_ERROR(CheckNamedRows(
        "club.territories", club_.territories(), kMostTerritories,
        [&](const std::string& path, const pb::Territory& territory) -> absl::Status {
          RETURN_IF_ERROR(CheckRange(path + "x", territory.x(), 0, 100));
          RETURN_IF_ERROR(CheckRange(path + "y", territory.y(), 0, 100));
          return Place(path, territory);
        }));
    const std::vector<std::string> ids = IdsOf(club_.territories());
    return CheckRows(
        "club.routes", club_.routes(), kMostRoutes,
        [&](const std::string& path, const pb::Route& route) -> absl::Status {
          for (const auto& [key, end] : {std::pair{"from", route.from()}, {"to", route.to()}}) {
            if (std::ranges::count(ids, end) == 0)
              return CheckAmong(path + key, end, ids, "territory");
          }
          return route.from() == route.to()
                     ? BadSetting(path + "to", "a route joins two territories")
                     : absl::OkStatus();
        });
  }

  absl::Status Hexes() const {
    RETURN_IF_ERROR(CheckRange("club.columns", club_.columns(), 0, kLongestMapSide));
    if (club_.columns() == 0)
      return club_.hexes().empty()
                 ? absl::OkStatus()
                 : BadSetting("club.hexes", "a map of hexes needs columns and rows");
    RETURN_IF_ERROR(CheckRange("club.rows", club_.rows(), 1, kLongestMapSide));
    if (!club_.territories().empty())
      return BadSetting("club.columns", "a map has hexes or territories, but not both");
    std::set<std::string> seen;
    return CheckRows("club.hexes", club_.hexes(), kLongestMapSide * kLongestMapSide,
                     [&](const std::string& path, const pb::GivenHex& hex) -> absl::Status {
                       const absl::StatusOr<std::string> id =
                           HexMap(club_.columns(), club_.rows()).Match(hex.id());
                       if (!id.ok())
                         return Refusal(id.status()).Prefix(path + "id: ").Field(path + "id");
                       if (!seen.insert(*id).second)
                         return BadSetting(path + "id", "the hex " + *id + " is given twice");
                       if (!hex.name().empty())
                         RETURN_IF_ERROR(CheckLabel(path + "name", hex.name()));
                       return Place(path, hex);
                     });
  }

  const std::vector<std::string> seats_;
  const pb::Settings& club_;
  const Catalogue& catalogue_;
  const std::vector<std::string> built_in_criteria_ =
      ChoicesOf(*pb::Settings::descriptor(), "ranking");
  std::vector<std::string> kinds_;
  std::set<std::string> taken_;
  std::optional<absl::CivilDay> latest_day_;
  bool has_roster_kind_ = false;
};

}  // namespace

absl::Status Club::CheckSettings(const v1::Settings& campaign) const {
  RETURN_IF_ERROR(SettingsCheck(campaign, *this).All());
  return CheckRules(*this);
}

}  // namespace muster::rules::club
