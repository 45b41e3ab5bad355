// The commands of this chapter.
#pragma once

#include <memory>

#include "cli/command.h"

namespace muster::cli {

std::unique_ptr<Command> MakeRosterImport();
std::unique_ptr<Command> MakeRosterShow();
std::unique_ptr<Command> MakeTemplate();

}  // namespace muster::cli
