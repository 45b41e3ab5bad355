#include "cli/commands/all.h"
#include "cli/files.h"
#include "cli/home/config.h"
#include "cli/parts/options.h"
#include "cli/ui/entries.h"

namespace muster::cli {
namespace {

class NewCommand : public Command {
 public:
  void Declare(Syntax& syntax) override {
    syntax.Text("NAME", name_, "What to call it").Required();
    const auto preset = syntax.Text("--preset PRESET", preset_, "Start from built-in settings");
    syntax.Text("--file TOML", file_, "Start from a settings file").Excludes(preset);
    syntax.List("--with MODULES", modules_, "Modules to switch on: weather,reserves");
    syntax.List("--set KEY=VALUE", settings_, "Change a setting; may be repeated");
    syntax.Flag("--dry-run", dry_run_, "Only check the settings");
    syntax.Example("muster new \"Winter War\" --preset storm-of-chaos --with weather,reserves");
    syntax.Example("muster new \"Winter War\" --file campaign.toml --set weather.season=winter");
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(const v1::CreateCampaignRequest request, Request());
    RETURN_IF_ERROR(client.Connect());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::CreateCampaignResponse>(request));
    if (!dry_run_) RETURN_IF_ERROR(Adopt(reply, client));
    if (client.json()) return client.PrintJson(reply);

    const std::string& id = reply.campaign().id();
    Output& out = client.out();
    if (dry_run_) {
      out.Say("The settings are sound, and would create " + id + ". Nothing has changed.");
      return absl::OkStatus();
    }
    PrintBrief(reply.entries(), out);
    out.Say("Created " + id + (client.logged_in() ? ", which is now in use." : "."));
    out.Print({{"Next: ", Ink::kBold},
               "muster invite SEAT",
               client.logged_in() ? "" : " --campaign " + id});
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::CreateCampaignRequest> Request() const {
    if (preset_.empty() && file_.empty()) {
      return BadUsage("a campaign starts from --preset or --file", "muster presets");
    }
    v1::CreateCampaignRequest request;
    request.set_name(name_);
    request.set_preset(preset_);
    if (!file_.empty()) {
      ASSIGN_OR_RETURN(*request.mutable_toml(), ReadFile(file_));
    }
    for (const std::string& module : SplitAtCommas(modules_)) request.add_modules(module);
    ASSIGN_OR_RETURN(*request.mutable_settings(), ParsePairs(settings_));
    request.set_validate_only(dry_run_);
    return request;
  }

  // Whatever was remembered under this id belongs to an earlier campaign that is gone.
  static absl::Status Adopt(const v1::CreateCampaignResponse& reply, Client& client) {
    Link link = client.connection().link();
    link.campaign = reply.campaign().id();
    for (const v1::ShownEntry& entry : reply.entries()) {
      Witness(client.connection(), link.campaign).Accept(HeadAt(entry)).IgnoreError();
    }
    if (!client.logged_in()) return absl::OkStatus();
    return UpdateConfig([&](Config& config) {
      config.Forget(link);
      config.Use(link);
    });
  }

  std::string name_;
  std::string preset_;
  std::string file_;
  std::vector<std::string> modules_;
  std::vector<std::string> settings_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeNew() { return std::make_unique<NewCommand>(); }

}  // namespace muster::cli
