#include "rules/march/picks.h"

#include "base/name_lookup.h"
#include "rules/kit/hooks/casualty_rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules::march {
namespace {

const battles::CasualtyRules* CasualtyRulesOf(const Board& board) {
  return board.game().hooks().casualty_rules;
}

// The models that `picks` name in a formation, with one item for each unit.
absl::StatusOr<std::vector<battles::Fallen>> ModelsIn(const Board& board,
                                                      const Formation& formation,
                                                      const Picks& picks) {
  battles::FallenRows rows;
  for (const Pick& pick : picks) {
    if (pick.army != formation.id || pick.unit.empty()) continue;
    const auto same = std::ranges::find_if(rows, [&](const battles::pb::Fallen& row) {
      return SameName(row.unit(), pick.unit) && row.cost() == pick.cost;
    });
    battles::pb::Fallen& row = same == rows.end() ? *rows.Add() : *same;
    row.set_unit(pick.unit);
    row.set_models(row.models() + pick.models);
    if (pick.cost > 0) row.set_cost(pick.cost);
  }
  if (rows.empty()) return std::vector<battles::Fallen>();
  return CasualtyRulesOf(board)->Identify(board.game(), {formation.seat, {formation.id}}, rows);
}

template <typename Part>
int64_t SumOf(const Picks& picks, const Formation& formation, const Part& part) {
  int64_t sum = 0;
  for (const Pick& pick : picks) sum += pick.army == formation.id ? part(pick) : 0;
  return sum;
}

Refusal NoUseFor(const char* field, const char* why) {
  return Invalid("BAD_PICK", QuotedField(field), " is not given ", why).Field(field);
}

absl::StatusOr<Pick> ChoosePoints(const Board& board, const Formation& formation,
                                  const Wanted& wanted, const Picks& before) {
  if (wanted.models) return NoUseFor("models", "without a unit");
  if (wanted.cost) return NoUseFor("cost", "without a unit");
  if (!wanted.points) {
    return Invalid("MISSING_FIELD", "say which part: a unit, or some points").Field("points");
  }
  int64_t unlisted = board.Points(formation) - SumOf(before, formation, [](const Pick& pick) {
                       return pick.unit.empty() ? pick.points : 0;
                     });
  for (const RosterUnit& unit : board.RosterOf(formation).value_or(std::vector<RosterUnit>())) {
    unlisted -= unit.points;
  }
  if (unlisted <= 0) {
    return Refuse("BAD_PICK", formation.name, " have no points to spare outside a roster")
        .Field("points")
        .Try("naming a unit");
  }
  RETURN_IF_ERROR(CheckRange("points", *wanted.points, 1, unlisted));
  return Pick{.army = formation.id, .points = *wanted.points};
}

absl::StatusOr<Pick> ChooseFromRoster(const Board& board, const Formation& formation,
                                      const std::vector<RosterUnit>& roster, const Wanted& wanted,
                                      Picks picks) {
  if (wanted.cost) return NoUseFor("cost", "for a formation with a roster");
  std::vector<Named> known;
  known.reserve(roster.size());
  for (const RosterUnit& unit : roster) known.push_back({unit.id, unit.name});
  const std::string typed = wanted.unit.value_or("");
  const absl::StatusOr<std::string> id = MatchName(typed, known, "unit");
  if (!id.ok()) return Refusal(WithIdInWords(id.status(), typed)).Field("unit");

  const auto of_unit = [&](auto Pick::* part) {
    return SumOf(picks, formation,
                 [&](const Pick& pick) -> int64_t { return pick.unit == *id ? pick.*part : 0; });
  };
  const RosterUnit& unit = *std::ranges::find(roster, *id, &RosterUnit::id);
  const auto left = static_cast<int>(unit.models - of_unit(&Pick::models));
  if (left <= 0) return Refuse("BAD_PICK", "no ", unit.name, " are left").Field("unit");
  Pick pick{formation.id, *id, wanted.models.value_or(left)};
  RETURN_IF_ERROR(CheckRange("models", pick.models, 1, left));

  const Pick so_far{formation.id, *id, unit.models - left + pick.models};
  ASSIGN_OR_RETURN(const auto models, ModelsIn(board, formation, {so_far}));
  pick.points = board.game().hooks().rosters->CostOf(models) - of_unit(&Pick::points);
  return pick;
}

absl::StatusOr<Pick> ChooseByName(const Board& board, const Formation& formation,
                                  const Wanted& wanted, Picks picks) {
  if (!wanted.may_name || CasualtyRulesOf(board) == nullptr) {
    return Invalid("BAD_PICK", formation.name, " have no roster")
        .Field("unit")
        .Try("giving points in place of a unit");
  }
  if (!wanted.models || !wanted.cost) {
    return Invalid("MISSING_FIELD",
                   "without a roster, a unit needs its number of models and their cost")
        .Field(wanted.models ? "cost" : "models");
  }
  RETURN_IF_ERROR(CheckLabel("unit", wanted.unit.value_or("")));
  RETURN_IF_ERROR(CheckRange("models", *wanted.models, 1, board.Points(formation)));
  RETURN_IF_ERROR(CheckRange("cost", *wanted.cost, 1, board.Points(formation)));
  picks.push_back({formation.id, wanted.unit.value_or(""), *wanted.models, *wanted.cost,
                   *wanted.models * *wanted.cost});
  RETURN_IF_ERROR(ModelsIn(board, formation, picks).status());
  return picks.back();
}

// The most, up to `bound`, that `passes`; 0 if not even 1 does.
int64_t MostThat(int64_t bound, const std::function<bool(int64_t)>& passes) {
  int64_t most = 0;
  while (most < bound) {
    const int64_t middle = most + (bound - most + 1) / 2;
    passes(middle) ? most = middle : bound = middle - 1;
  }
  return most;
}

void OfferModels(const Board& board, const Formation& formation, const Wanted& so_far,
                 const Judge& judge, FormBuilder& form) {
  const bool listed = board.RosterOf(formation).has_value();
  Wanted wanted{.unit = so_far.unit, .may_name = so_far.may_name};
  if (!listed || !judge(wanted).ok()) form.Require("models");
  if (!listed) wanted.cost = so_far.cost.value_or(1);
  constexpr int kMostOfAUnit = 100'000;
  form.Range("models", 1, MostThat(kMostOfAUnit, [&](int64_t models) {
               wanted.models = static_cast<int>(models);
               return judge(wanted).ok();
             }));
  if (listed) return form.Omit("cost");
  form.Require("cost");
  wanted.models = so_far.models.value_or(1);
  form.Range("cost", 1, MostThat(board.Points(formation), [&](int64_t cost) {
               wanted.cost = cost;
               return judge(wanted).ok();
             }));
}

}  // namespace

Pick Pick::From(const pb::Pick& stored) {
  return {stored.army(), stored.unit(), stored.models(), stored.cost(), stored.points()};
}

pb::Pick Pick::Stored() const {
  return Make<pb::Pick>(
      {.army = army, .unit = unit, .models = models, .cost = cost, .points = points});
}

absl::StatusOr<Pick> Choose(const Board& board, const Formation& formation, const Wanted& wanted,
                            const Picks& before) {
  if (wanted.unit && wanted.points) return NoUseFor("points", "with a unit");
  const std::optional<std::vector<RosterUnit>> roster = board.RosterOf(formation);
  ASSIGN_OR_RETURN(Pick pick, !wanted.unit ? ChoosePoints(board, formation, wanted, before)
                              : roster ? ChooseFromRoster(board, formation, *roster, wanted, before)
                                       : ChooseByName(board, formation, wanted, before));
  const int64_t picked = SumOf(before, formation, [](const Pick& some) { return some.points; });
  if (picked + pick.points <= board.Points(formation)) return pick;
  return Refuse("BAD_PICK", formation.name, " have only ",
                Count(board.Points(formation) - picked, "point"), " to give");
}

absl::Status CheckAnyPick(const Board& board, const Formation& formation, const Wanted& so_far,
                          const Judge& judge) {
  absl::Status verdict = judge({.points = 1, .may_name = so_far.may_name});
  for (const RosterUnit& unit : board.RosterOf(formation).value_or(std::vector<RosterUnit>())) {
    if (!verdict.ok()) verdict = judge({.unit = unit.id, .models = 1, .may_name = so_far.may_name});
  }
  return verdict;
}

void OfferPick(const Board& board, const Formation& formation, const Wanted& so_far,
               const Judge& judge, FormBuilder& form) {
  const std::optional<std::vector<RosterUnit>> roster = board.RosterOf(formation);
  bool has_units = !roster && so_far.may_name && CasualtyRulesOf(board) != nullptr;
  for (const RosterUnit& unit : roster.value_or(std::vector<RosterUnit>())) {
    if (!judge({.unit = unit.id, .models = 1, .may_name = so_far.may_name}).ok()) continue;
    form.Choice("unit", {unit.id, NumberedName(unit.id, unit.name), "", Only(formation.seat)});
    has_units = true;
  }
  if (so_far.unit && has_units) {
    form.Omit("points");
    return OfferModels(board, formation, so_far, judge, form);
  }
  form.Omit("models");
  form.Omit("cost");
  const int64_t most = MostThat(board.Points(formation), [&](int64_t points) {
    return judge({.points = points, .may_name = so_far.may_name}).ok();
  });
  if (!has_units) form.Omit("unit");
  if (most == 0 && has_units) {
    form.Omit("points");
    return form.Require("unit");
  }
  form.Range("points", 1, most);
  form.Require("points");
}

// Models that a new roster has left out since they were picked go as plain points.
Portion PortionOf(const Board& board, const Formation& formation, const Picks& picks) {
  const absl::StatusOr<std::vector<battles::Fallen>> models = ModelsIn(board, formation, picks);
  return {models.value_or(std::vector<battles::Fallen>()),
          SumOf(picks, formation, [&](const Pick& pick) {
            return pick.unit.empty() || !models.ok() ? pick.points : 0;
          })};
}

int64_t RollCasualties(GameUpdate& update, const std::string& occasion, const Formation& formation,
                       const Picks& picks) {
  const Board board(update);
  const Portion portion = PortionOf(board, formation, picks);
  int64_t lost = portion.unlisted;
  if (!portion.models.empty()) {
    CasualtyRulesOf(board)->RollCasualties(update, occasion, board.InfoOf(formation),
                                           portion.models);
    lost += CasualtyRulesOf(board)->Eliminated(occasion, formation.id);
  }
  return std::min(lost, board.Points(formation));
}

std::string InWords(const Wanted& wanted) {
  if (!wanted.unit) return Count(wanted.points.value_or(0), "point");
  return absl::StrCat(wanted.models ? Grouped(*wanted.models) + " of " : "", Titled(*wanted.unit));
}

}  // namespace muster::rules::march
