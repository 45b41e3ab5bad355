// One command of the program. Each has a file under commands/ and a line in commands/registry.cc.
#pragma once

#include "cli/args/parser.h"
#include "cli/client.h"
#include "cli/errors.h"

namespace muster::cli {

class Command {
 public:
  virtual ~Command() = default;

  // Binds the command's own arguments and options to its members.
  virtual void Declare(ArgParser& /*parser*/) {}

  virtual absl::Status Run(Client& client) = 0;

  // `usual` is the help generated from its declarations.
  virtual absl::Status PrintHelp(const std::string& usual, Client& client) {
    client.out().PrintDocument(usual);
    return absl::OkStatus();
  }
};

}  // namespace muster::cli
