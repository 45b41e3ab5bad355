#include "rules/march/itinerary.h"

#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"

namespace muster::rules::march {

int MostForced(const pb::Settings& rules) { return rules.exhaustion().on() ? FatalEp(rules) : 0; }

absl::Status CheckActivity(const Board& board, const Formation& formation, pb::Activity activity) {
  if (activity == pb::ACTIVITY_AMBUSH) {
    RETURN_IF_ERROR(CheckPlayed(board.rules().ambush().on(), "ambush"));
  } else if (activity == pb::ACTIVITY_FORTIFY) {
    RETURN_IF_ERROR(CheckPlayed(board.rules().fortifications().on(), "fortifications"));
  } else {
    return absl::OkStatus();
  }
  return CheckLed(board, formation);
}

absl::Status Itinerary::MarchTo(const std::string& hex) {
  if (hex == at_) return absl::OkStatus();
  RETURN_IF_ERROR(CheckMayMarch(board_, formation_));
  const Ways ways = WaysToMarch(board_, pace_, at_);
  if (ways.CostTo(board_.atlas().NumberOf(hex))) {
    Follow(ways, board_.atlas().NumberOf(hex));
    return absl::OkStatus();
  }
  return Refuse("NO_WAY", formation_.name, " have no way from ", at_, " to ", board_.Name(hex),
                board_.IsLocked(hex) ? ", where a battle is still to be settled" : "")
      .Rule(kTerrainRule)
      .TryTyping("muster map");
}

void Itinerary::Follow(const Ways& ways, int hex) {
  const std::vector<int> path = ways.PathTo(hex);
  for (size_t i = 1; i < path.size(); ++i) {
    plan_.steps.push_back({at_ = board_.atlas().hexes()[path[i]].id});
  }
  length_ += ways.CostTo(hex).value_or(0);
}

absl::Status Itinerary::Add(const pb::PlanStep& step, int row) {
  constexpr int kLongestPause = 99;
  const auto key = [&](const char* field) { return RowKey("steps", row, field); };
  if (step.has_to() == step.has_activity()) {
    return Invalid("BAD_STEP", "a step goes to a hex or has an activity, and not both")
        .Field(key("to"));
  }
  const bool timed = step.has_activity() && step.activity() != pb::ACTIVITY_FORTIFY;
  if (step.has_mp() && !timed) {
    return Invalid("BAD_STEP", "a step's MP are for resting or preparing an ambush")
        .Field(key("mp"));
  }
  if (step.has_mp()) RETURN_IF_ERROR(CheckRange(key("mp"), step.mp(), 1, kLongestPause));
  const absl::Status added = step.has_to()
                                 ? MarchTo(step.to())
                                 : Stay(step.activity(), timed ? std::max(1, step.mp()) : 0);
  return added.ok() ? added : Refusal(added).Field(key(step.has_to() ? "to" : "activity"));
}

absl::Status Itinerary::Stay(pb::Activity activity, int mp) {
  RETURN_IF_ERROR(CheckActivity(board_, formation_, activity));
  plan_.steps.push_back({"", activity, mp});
  length_ +=
      kQuarters * (activity == pb::ACTIVITY_FORTIFY ? board_.rules().fortifications().mp() : mp);
  return absl::OkStatus();
}

Ids Itinerary::Path() const {
  Ids path = {formation_.at};
  for (const Step& step : plan_.steps) {
    if (!step.hex.empty()) path.push_back(step.hex);
  }
  return path;
}

int Itinerary::ForcingNeeded() const {
  const Ids path = Path();
  const int paid = path.size() > 1 && path[1] == formation_.paying_for ? formation_.paid : 0;
  return std::max(0, (length_ - paid + kQuarters - 1) / kQuarters - pace_.allowance() -
                         EatenMp(board_, formation_));
}

bool Itinerary::CanFinish() const {
  const int forcing = ForcingNeeded();
  return forcing == 0 || formation_.ep + forcing < MostForced(board_.rules());
}

std::string Itinerary::Cost() const {
  return absl::StrCat(InMp(length_), " MP, ",
                      CanFinish() ? absl::StrCat(ForcingNeeded(), " EP") : "more than a turn");
}

std::vector<std::string> Itinerary::ShortCost() const {
  std::vector<std::string> lines = {absl::StrCat(InMp(length_), " MP")};
  if (CanFinish() && ForcingNeeded() > 0) lines.push_back(absl::StrCat(ForcingNeeded(), " EP"));
  return lines;
}

absl::StatusOr<Itinerary> ItineraryOf(const Board& board, const pb::Plan& command) {
  ASSIGN_OR_RETURN(const Formation* formation, FreeFormation(board, command.army()));
  RETURN_IF_ERROR(CheckRange("steps", command.steps_size(), 0, kMostSteps));
  Itinerary itinerary(board, *formation);
  for (int row = 0; row < command.steps_size(); ++row) {
    RETURN_IF_ERROR(itinerary.Add(command.steps(row), row));
  }
  if (!command.has_to()) return itinerary;
  const absl::Status marched = itinerary.MarchTo(command.to());
  if (!marched.ok()) return Refusal(marched).Field("to");
  return itinerary;
}

absl::StatusOr<Plan> ReadPlan(const Board& board, const pb::Plan& command) {
  ASSIGN_OR_RETURN(Itinerary itinerary, ItineraryOf(board, command));
  if (command.forced() > 0) {
    RETURN_IF_ERROR(CheckPlayed(board.rules().exhaustion().on(), "exhaustion"));
  }
  RETURN_IF_ERROR(CheckRange("forced", command.forced(), 0, MostForced(board.rules())));
  const absl::Status stayed =
      command.has_then() ? itinerary.Stay(command.then(), 0) : absl::OkStatus();
  if (!stayed.ok()) return Refusal(stayed).Field("then");
  return Plan{itinerary.plan().steps, command.forced(), command.press_on()};
}

}  // namespace muster::rules::march
