#include "base/settings_file.h"
#include "muster/refusal.h"
#include "muster/scenario.h"
#include "muster/v1/scenario_service.pb.h"
#include "server/services/routes.h"

namespace muster::server {
namespace {

class ScenarioMaker {
 public:
  explicit ScenarioMaker(const ServiceContext& context) : context_(context) {}

  absl::StatusOr<v1::CreateScenarioResponse> Create(
      const std::string& token, const v1::CreateScenarioRequest& request) const {
    ASSIGN_OR_RETURN(const Session session, context_.ledger.Open(token, request.campaign()));
    ASSIGN_OR_RETURN(v1::Settings settings, SettingsOf(token, request));
    return session.CreateScenario(request, std::move(settings));
  }

 private:
  absl::StatusOr<v1::Settings> SettingsOf(const std::string& token,
                                          const v1::CreateScenarioRequest& request) const {
    const std::vector<Preset>& presets = context_.rulebook.presets();
    if (request.has_toml()) return ReadSettings(request.toml(), presets);
    if (request.has_preset()) {
      v1::GetPresetRequest named;
      named.set_preset(request.preset());
      ASSIGN_OR_RETURN(const auto found, context_.presets.GetPreset(token, named));
      return ReadSettings(found.preset().toml(), presets);
    }
    for (const Preset& preset : presets) {
      ASSIGN_OR_RETURN(v1::Settings settings, ReadSettings(preset.toml, presets));
      ASSIGN_OR_RETURN(const auto game, context_.rulebook.NewGame(settings));
      const ScenarioLink* link = game->scenario_link();
      if (link != nullptr && link->IsScenario()) return settings;
    }
    return Refuse("NOT_A_SCENARIO", "none of this server's presets is a scenario");
  }

  const ServiceContext& context_;
};

}  // namespace

void AddScenarioService(Routes& routes) {
  routes.AddUnary(ScenarioMaker(routes.context()), &ScenarioMaker::Create);
  routes.AddInSession(&Session::ListScenarios);
  routes.AddInSession(&Session::ReportScenario);
}

}  // namespace muster::server
