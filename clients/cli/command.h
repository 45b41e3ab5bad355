// One command of the program. Each has a file under commands/ and a line in commands/all.cc.
#pragma once

#include "cli/args/parser.h"
#include "cli/client.h"
#include "cli/errors.h"

namespace muster::cli {

class Command {
 public:
  virtual ~Command() = default;

  // Binds the command's own words and options to its members.
  virtual void Declare(Syntax& /*syntax*/) {}

  virtual absl::Status Run(Client& client) = 0;

  // `usual` is the help that its declarations make.
  virtual absl::Status PrintHelp(const std::string& usual, Client& client) {
    client.out().Document(usual);
    return absl::OkStatus();
  }
};

}  // namespace muster::cli
