#include "cli/commands/registry.h"
#include "cli/completion/shells.h"

namespace muster::cli {
namespace {

class CompletionCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.OneOf("SHELL", shell_, {"bash", "zsh", "fish"}, "Your shell").Required();
    parser.Example("source <(muster completion bash)     in ~/.bashrc");
    parser.Example("source <(muster completion zsh)      in ~/.zshrc, after compinit");
    parser.Example("muster completion fish | source      in ~/.config/fish/config.fish");
  }

  absl::Status Run(Client& client) override {
    client.out().Write(completion::ScriptFor(shell_));
    return absl::OkStatus();
  }

 private:
  std::string shell_;
};

}  // namespace

std::unique_ptr<Command> MakeCompletion() { return std::make_unique<CompletionCommand>(); }

}  // namespace muster::cli
