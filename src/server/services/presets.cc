#include "server/services/presets.h"

#include <algorithm>

#include "base/name_lookup.h"
#include "base/settings_file.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster::server {
namespace {

v1::Preset WithoutToml(const Preset& preset) {
  v1::Preset shown;
  shown.set_id(preset.id);
  shown.set_summary(preset.summary);
  shown.mutable_modules()->Assign(preset.modules.begin(), preset.modules.end());
  return shown;
}

// Whether a refusal is of a setting as the request's file gave it.
bool IsFaultOfFile(const absl::Status& refusal, const v1::CreateCampaignRequest& request) {
  const std::string field = DetailOf(refusal).field();
  if (!request.has_toml() || !request.settings().empty()) return false;
  if (field == "modules") return request.modules().empty() && request.without_modules().empty();
  return v1::CreateCampaignRequest::descriptor()->FindFieldByName(field) == nullptr;
}

}  // namespace

absl::StatusOr<v1::ListPresetsResponse> Presets::ListPresets(
    const std::string& token, const v1::ListPresetsRequest& request) const {
  RETURN_IF_ERROR(ledger_.CheckToken(token));
  if (request.page_size() < 0) {
    return Invalid("BAD_PAGE", "the page size is negative").Field("page_size");
  }
  // A page's token is the id of its first preset.
  auto next = presets_.begin();
  if (!request.page_token().empty()) {
    next = std::ranges::find(presets_, request.page_token(), &Preset::id);
    if (next == presets_.end()) {
      return Invalid("BAD_PAGE", "the page token is not one that this list gave")
          .Field("page_token");
    }
  }
  const int size = request.page_size() == 0 ? limits::kDefaultPageSize : request.page_size();
  v1::ListPresetsResponse response;
  for (; next != presets_.end() && response.presets_size() < size; ++next) {
    *response.add_presets() = WithoutToml(*next);
  }
  if (next != presets_.end()) response.set_next_page_token(next->id);
  return response;
}

absl::StatusOr<v1::GetPresetResponse> Presets::GetPreset(
    const std::string& token, const v1::GetPresetRequest& request) const {
  RETURN_IF_ERROR(ledger_.CheckToken(token));
  ASSIGN_OR_RETURN(const Preset* preset, Find(request.preset()));
  v1::GetPresetResponse response;
  *response.mutable_preset() = WithoutToml(*preset);
  response.mutable_preset()->set_toml(preset->toml);
  response.mutable_preset()->mutable_schema()->Add(preset->schema.begin(), preset->schema.end());
  return response;
}

absl::StatusOr<v1::CreateCampaignResponse> Presets::CreateCampaign(
    const std::string& token, const v1::CreateCampaignRequest& request) const {
  RETURN_IF_ERROR(ledger_.CheckOwner(token, "create a campaign"));
  absl::string_view toml = request.toml();
  if (request.has_preset()) {
    ASSIGN_OR_RETURN(const Preset* preset, Find(request.preset()));
    toml = preset->toml;
  } else if (!request.has_toml()) {
    return Invalid("NO_SETTINGS", "a campaign starts from a preset or a settings file")
        .Field("preset")
        .TryTyping("muster presets");
  }
  ASSIGN_OR_RETURN(v1::Settings settings, ReadSettings(toml, presets_));
  auto created = ledger_.CreateCampaign(token, request, std::move(settings));
  if (created.ok() || !IsFaultOfFile(created.status(), request)) return created;
  return PointIntoFile(created.status(), toml);
}

absl::StatusOr<const Preset*> Presets::Find(const std::string& typed) const {
  std::vector<Named> names(presets_.size());
  for (size_t i = 0; i < names.size(); ++i) names[i].id = presets_[i].id;
  const absl::StatusOr<std::string> id = MatchName(typed, names, "preset");
  if (!id.ok()) return Refusal(id.status()).Field("preset");
  return &*std::ranges::find(presets_, *id, &Preset::id);
}

}  // namespace muster::server
