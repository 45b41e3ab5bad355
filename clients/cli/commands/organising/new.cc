#include <filesystem>

#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/config/logins.h"
#include "cli/input/file_answers.h"
#include "cli/input/files.h"
#include "cli/output/entries.h"
#include "cli/output/findings.h"

namespace muster::cli {
namespace {

class NewCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("NAME", name_, "What to call it").Required();
    const auto preset = parser.Text("--preset PRESET", preset_, "Start from built-in settings");
    parser.Text("--file TOML", file_, "Start from a settings file").Excludes(preset);
    parser.List("--table CSV", tables_,
                "Replace a list of the settings with a CSV, LIST=CSV or a Text Mapper map; may be "
                "repeated");
    encoding_.Declare(parser);
    answers_.DeclareColumns(parser);
    answers_.DeclareMaps(parser);
    parser.List("--with MODULES", modules_, "Modules to switch on: weather,reserves");
    parser.List("--without MODULES", without_, "Modules to switch off");
    parser.List("--set KEY=VALUE", settings_, "Change a setting; may be repeated");
    parser.Flag("--dry-run", dry_run_, "Only check the settings");
    parser.Example("muster new \"Winter War\" --preset storm-of-chaos --with weather,reserves");
    parser.Example("muster new \"Winter War\" --file campaign.toml --set weather.season=winter");
    parser.Example("muster new Border --preset hex-conquest --table hexes.csv --table armies.csv");
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(v1::CreateCampaignRequest request, Request());
    RETURN_IF_ERROR(client.Connect());
    if (!file_.empty() || !tables_.empty()) RETURN_IF_ERROR(ReadFiles(request, client));
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::CreateCampaignResponse>(request));
    if (!dry_run_) RETURN_IF_ERROR(UseNewCampaign(reply, client));
    if (client.json()) return client.PrintJson(reply);

    const std::string& id = reply.campaign().id();
    Output& out = client.out();
    if (dry_run_) {
      out.PrintWrapped("The settings are sound, and would create " + id + ". Nothing has changed.");
      return absl::OkStatus();
    }
    PrintBrief(reply.entries(), out);
    out.PrintWrapped("Created " + id + (client.logged_in() ? ", which is now in use." : "."));
    v1::Event started;
    const bool has_seats = reply.entries(0).events(0).payload().UnpackTo(&started) &&
                           !started.started().settings().seats().empty();
    out.Print({{"Next: ", Style::kBold},
               has_seats ? "muster invite SEAT" : "muster invite --open",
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
    for (const std::string& module : SplitAtCommas(modules_)) request.add_modules(module);
    for (const std::string& module : SplitAtCommas(without_)) request.add_without_modules(module);
    ASSIGN_OR_RETURN(*request.mutable_settings(), ParsePairs(settings_));
    request.set_validate_only(dry_run_);
    return request;
  }

  // Leaves in `request` the settings that the files and its changes come to.
  absl::Status ReadFiles(v1::CreateCampaignRequest& request, Client& client) {
    v1::ReadSettingsRequest reading;
    reading.set_preset(preset_);
    if (!file_.empty()) {
      ASSIGN_OR_RETURN(*reading.mutable_toml(), encoding_.Read(file_));
    }
    for (const std::string& word : tables_) {
      std::error_code unreadable;
      const size_t equals =
          std::filesystem::exists(word, unreadable) ? std::string::npos : word.find('=');
      v1::TableFile& table = *reading.add_tables();
      if (equals != std::string::npos) table.set_table(word.substr(0, equals));
      ASSIGN_OR_RETURN(*table.mutable_file(), encoding_.Read(word.substr(equals + 1)));
    }
    *reading.mutable_modules() = request.modules();
    *reading.mutable_settings() = request.settings();
    ASSIGN_OR_RETURN(const auto read, ReadUntilAnswered(std::move(reading), client));
    RETURN_IF_ERROR(ReportFindings(read.findings(), client));
    request.set_toml(read.source());
    if (tables_.empty() && !read.source().empty() && NeedsNoMending(request, client))
      return absl::OkStatus();
    request.set_toml(read.toml());
    request.clear_modules();
    request.clear_settings();
    return absl::OkStatus();
  }

  absl::StatusOr<v1::ReadSettingsResponse> ReadUntilAnswered(v1::ReadSettingsRequest reading,
                                                             Client& client) {
    while (true) {
      for (v1::TableFile& table : *reading.mutable_tables()) {
        ASSIGN_OR_RETURN(*table.mutable_answers(), answers_.For(table.file()));
      }
      ASSIGN_OR_RETURN(auto read, client.Call<v1::ReadSettingsResponse>(reading));
      ASSIGN_OR_RETURN(const bool again, answers_.Ask(read.findings(), client));
      if (!again) return read;
    }
  }

  // Scripts name the user's own lines only in a campaign that is made from the file as it stands.
  // But a file may have a name where an id belongs, and only ReadSettings puts that right.
  static bool NeedsNoMending(v1::CreateCampaignRequest request, Client& client) {
    request.set_validate_only(true);
    const auto preview = client.Call<v1::CreateCampaignResponse>(request);
    return preview.ok() || DetailOf(preview.status()).reason() == "SCRIPT_ERROR";
  }

  // Whatever was remembered under this id belongs to an earlier campaign that is gone.
  static absl::Status UseNewCampaign(const v1::CreateCampaignResponse& reply, Client& client) {
    LoginLink link = client.connection().link();
    link.campaign = reply.campaign().id();
    for (const v1::ShownEntry& entry : reply.entries()) {
      KnownFingerprints(client.connection(), link.campaign).Accept(HeadAt(entry)).IgnoreError();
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
  std::vector<std::string> tables_;
  EncodingOption encoding_;
  FileAnswerOptions answers_;
  std::vector<std::string> modules_;
  std::vector<std::string> without_;
  std::vector<std::string> settings_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeNew() { return std::make_unique<NewCommand>(); }

}  // namespace muster::cli
