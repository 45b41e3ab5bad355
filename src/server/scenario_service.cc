#include "muster/refusal.h"
#include "muster/scenario.h"
#include "muster/v1/scenario_service.grpc.pb.h"
#include "server/service.h"

namespace muster::server {
namespace {

class ScenarioService final : public ServiceOver<v1::ScenarioService::Service> {
  using ServiceOver::ServiceOver;

  MUSTER_RPC_FROM(CreateScenario, Create(token, *request))
  MUSTER_SESSION_RPC(ListScenarios)
  MUSTER_SESSION_RPC(ReportScenario)

  absl::StatusOr<v1::CreateScenarioResponse> Create(
      const std::string& token, const v1::CreateScenarioRequest& request) const {
    ASSIGN_OR_RETURN(const Session session, backend_.ledger.Open(token, request.campaign()));
    ASSIGN_OR_RETURN(v1::Settings settings, SettingsOf(token, request));
    return session.CreateScenario(request, std::move(settings));
  }

  absl::StatusOr<v1::Settings> SettingsOf(const std::string& token,
                                          const v1::CreateScenarioRequest& request) const {
    const std::vector<Preset>& presets = backend_.rulebook.presets();
    if (request.has_toml()) return ReadSettings(request.toml(), presets);
    if (request.has_preset()) {
      v1::GetPresetRequest named;
      named.set_preset(request.preset());
      ASSIGN_OR_RETURN(const auto found, backend_.presets.GetPreset(token, named));
      return ReadSettings(found.preset().toml(), presets);
    }
    for (const Preset& preset : presets) {
      ASSIGN_OR_RETURN(v1::Settings settings, ReadSettings(preset.toml, presets));
      ASSIGN_OR_RETURN(const auto game, backend_.rulebook.NewGame(settings));
      const ScenarioLink* link = LinkOf(*game);
      if (link != nullptr && link->IsScenario()) return settings;
    }
    return Refuse("NOT_A_SCENARIO", "none of this server's presets is a scenario");
  }
};

}  // namespace

std::unique_ptr<grpc::Service> MakeScenarioService(const Backend& backend) {
  return std::make_unique<ScenarioService>(backend);
}

}  // namespace muster::server
