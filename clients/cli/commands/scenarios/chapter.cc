#include "cli/commands/registry.h"
#include "cli/commands/scenarios/scenarios.h"

namespace muster::cli {

Chapter ScenariosChapter() {
  return {
      "Scenarios",
      {
          {"scenario new", MakeScenarioNew, "Play a battle as a scenario, and invite its players"},
          {"scenario list", MakeScenarioList, "List the scenarios of a battle"},
          {"scenario report", MakeScenarioReport, "Report a battle by its scenario's result"},
          {"briefing", MakeBriefing, "Print the rules that a scenario's players need at the table"},
      }};
}

}  // namespace muster::cli
