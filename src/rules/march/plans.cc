// Sealed plans: the form, the forecast and the words.

#include <array>

#include "rules/kit/view/builders.h"
#include "rules/march/itinerary.h"
#include "rules/march/marcher.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

using absl::StrCat;

absl::Status CheckPlan(const GameView& game, const pb::Plan& command) {
  return ReadPlan(Board(game), command).status();
}

// A march that stops short, or that is the end of the formation.
Sentences LossesOfPlan(const GameView& game, const pb::Plan& command) {
  const Board board(game);
  const Formation& formation = board.formation(command.army());
  const Ids path = ItineraryOf(board, command).value().Path();
  const Forecast forecast = Foretell(board, formation, ReadPlan(board, command).value());
  const std::string& end = forecast.entered.empty() ? formation.at : forecast.entered.back();
  if (forecast.outcome.ep() >= FatalEp(board.rules()))
    return {StrCat("This march will eliminate ", formation.name, " by exhaustion.")};

  Sentences losses;
  if (forecast.entered.size() + 1 < path.size()) {
    losses.push_back(StrCat(formation.name, " will stop at ", board.Name(end),
                            " this turn, short of ", board.Name(path.back()), "."));
  }
  if (board.HasEnemy(end, formation.seat)) {
    Formation arrived = formation;
    arrived.ep = forecast.outcome.ep();
    std::ranges::move(FatalBattle(board, arrived), std::back_inserter(losses));
  }
  return losses;
}

// The form.

constexpr std::array kActivities = {pb::ACTIVITY_REST, pb::ACTIVITY_AMBUSH, pb::ACTIVITY_FORTIFY};

void OfferSteps(const Board& board, const Formation& formation, const pb::Plan& so_far,
                FormBuilder& form) {
  form.Range("steps", 0, kMostSteps);
  Itinerary itinerary(board, formation);
  const bool marches = CheckMayMarch(board, formation).ok();
  for (int row = 0; row <= so_far.steps_size(); ++row) {
    const pb::PlanStep& step = RowAt(so_far.steps(), row);
    const auto key = [&](const char* field) { return RowKey("steps", row, field); };
    bool can_march = false;
    for (const Edge& edge : board.atlas()[itinerary.at()].edges) {
      const std::string& hex = board.atlas().hexes()[edge.to].id;
      if (!marches || !itinerary.pace().CostOf(edge) || board.IsLocked(hex)) continue;
      form.Choice(key("to"), {hex, board.Name(hex), hex});
      can_march = true;
    }
    for (const pb::Activity activity : kActivities) {
      if (!CheckActivity(board, formation, activity).ok()) continue;
      form.Choice(key("activity"), {EnumId(activity), EnumId(activity)});
    }
    form.Range(key("mp"), 1, itinerary.pace().allowance());
    if (step.has_activity() || !can_march) form.Omit(key("to"));
    if (step.has_to()) form.Omit(key("activity"));
    if (!step.has_activity() || step.activity() == pb::ACTIVITY_FORTIFY) form.Omit(key("mp"));
    itinerary.Add(step, row).IgnoreError();  // The form's `problem` tells of it.
  }
}

// Those within two turns' march. A farther one can still be named.
void OfferDestinations(const Board& board, const Formation& formation, pb::Plan command,
                       FormBuilder& form) {
  const std::string chosen = command.to();
  command.clear_to();
  const absl::StatusOr<Itinerary> start = ItineraryOf(board, command);
  form.Option(command, absl::OkStatus());
  if (!start.ok() || !CheckMayMarch(board, formation).ok()) return;
  const Ways ways = WaysToMarch(board, start->pace(), start->at());
  const int reach =
      2 * start->pace().allowance() + kPhases - kEarlyPhases + EatenMp(board, formation);
  for (const Ground& ground : board.atlas().hexes()) {
    const int hex = board.atlas().NumberOf(ground.id);
    const std::optional<int> cost = ways.CostTo(hex);
    if (!cost || ((*cost == 0 || *cost > reach * kQuarters) && ground.id != chosen)) continue;
    Itinerary itinerary = *start;
    itinerary.Follow(ways, hex);
    command.set_to(ground.id);
    form.Option(
        command, absl::OkStatus(),
        {.cost = itinerary.Cost(), .path = itinerary.Path(), .short_cost = itinerary.ShortCost()});
  }
}

// Each field varies alone, as all their combinations would be thousands.
void OfferPlan(const GameView& game, const pb::Plan& so_far, FormBuilder& form) {
  const Board board(game);
  form.Range("forced", 0, MostForced(board.rules()));
  for (const Formation* formation : board.FormationsOf(game.seat())) {
    pb::Plan command = so_far;
    command.set_army(formation->id);
    const absl::Status free = FreeFormation(board, formation->id).status();
    if (formation->id != so_far.army() || !free.ok()) {
      form.Option(command, free);
      continue;
    }
    OfferSteps(board, *formation, so_far, form);
    OfferDestinations(board, *formation, command, form);
    command.set_press_on(!so_far.press_on());
    const absl::Status way = ItineraryOf(board, command).status();
    form.Option(command, way);
    command.set_press_on(so_far.press_on());
    for (const pb::Activity activity : kActivities) {
      command.set_then(activity);
      absl::Status verdict = way;
      verdict.Update(CheckActivity(board, *formation, activity));
      form.Option(command, verdict);
    }
  }
}

// In words.

std::string ActivityInWords(pb::Activity activity) {
  return activity == pb::ACTIVITY_AMBUSH    ? "prepare an ambush"
         : activity == pb::ACTIVITY_FORTIFY ? "fortify"
                                            : "rest";
}

std::string PlanInWords(const GameView& game, const pb::Plan& command) {
  std::vector<std::string> deeds;
  for (const pb::PlanStep& step : command.steps()) {
    deeds.push_back(
        step.has_to() ? "march to " + step.to()
        : step.activity() == pb::ACTIVITY_FORTIFY
            ? "fortify"
            : StrCat(ActivityInWords(step.activity()), " for ", std::max(1, step.mp()), " MP"));
  }
  if (command.has_to()) deeds.push_back("march to " + game.map().PlaceName(command.to()));
  if (command.has_then() || deeds.empty()) deeds.push_back(ActivityInWords(command.then()));
  return StrCat(game.map().ArmyName(command.army()), " to ", Listed(deeds, "and then"),
                command.forced() > 0 ? StrCat(", forcing up to ", command.forced(), " MP") : "",
                command.press_on() ? ", pressing on past enemies" : "");
}

// "goes by 0304 and 0305 for 5 MP, and arrives this turn for 1 EP".
std::string ForetellPlan(const GameView& game, const pb::Plan& command) {
  const Board board(game);
  const Formation& formation = board.formation(command.army());
  const Itinerary itinerary = ItineraryOf(board, command).value();
  Ids path = itinerary.Path();
  path.erase(path.begin());
  if (path.empty()) return "";

  const Forecast forecast = Foretell(board, formation, ReadPlan(board, command).value());
  const std::string ep = StrCat(" for ", forecast.outcome.forced(), " EP");
  std::string text =
      StrCat("goes by ", Listed(path), " for ", InMp(itinerary.length()), " MP, and ");
  if (forecast.entered.size() == path.size()) {
    absl::StrAppend(&text, "arrives this turn", ep);
  } else {
    absl::StrAppend(
        &text, forecast.entered.empty() ? "enters no hex" : "reaches " + forecast.entered.back(),
        " this turn", ep);
    if (forecast.halted) {
      absl::StrAppend(&text, ", halting as things stand because ",
                      HindranceInWords(forecast.halted->hindrance()));
    } else if (itinerary.CanFinish()) {
      absl::StrAppend(&text, "; forcing ", itinerary.ForcingNeeded(), " MP would finish it");
    }
  }
  if (forecast.outcome.ep() >= FatalEp(board.rules())) text += ", which eliminates the formation";
  return text;
}

void MakePlan(GameUpdate& update, const pb::Plan& command) {
  auto made = Make<pb::PlanMade>(
      {.army = command.army(), .forced = command.forced(), .press_on = command.press_on()});
  const Plan plan = ReadPlan(Board(update), command).value();
  for (const Step& step : plan.steps) {
    pb::Step& stored = *made.add_steps();
    stored.set_hex(step.hex);
    stored.set_activity(step.activity);
    stored.set_mp(step.mp);
  }
  update.EmitPrivate(update.seat(), made);
}

}  // namespace

std::vector<Verb> PlanVerbs() {
  return {VerbOf<pb::Plan>{.sealing = Sealing::kLastInTheTurn,
                           .one_for_each = "army",
                           .check = CheckPlan,
                           .offer = OfferPlan,
                           .warn = ForetellPlan,
                           .words = PlanInWords,
                           .loses = LossesOfPlan,
                           .perform = MakePlan}};
}

}  // namespace muster::rules::march
