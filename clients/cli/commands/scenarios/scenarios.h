// The commands of the chapter on scenarios.
#pragma once

#include <memory>

#include "cli/command.h"

namespace muster::cli {

std::unique_ptr<Command> MakeBriefing();
std::unique_ptr<Command> MakeScenarioList();
std::unique_ptr<Command> MakeScenarioNew();
std::unique_ptr<Command> MakeScenarioReport();

}  // namespace muster::cli
