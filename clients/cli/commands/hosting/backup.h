// `muster backup`.
#pragma once

#include <memory>

#include "cli/command.h"

namespace muster::cli {

std::unique_ptr<Command> MakeBackup();

}  // namespace muster::cli
