// The calls that turn presets and settings files into settings, which the ledger cannot do.
#pragma once

#include <string>

#include "muster/ledger.h"

namespace muster::server {

// Each makes its own access check, as the ledger's methods do.
class Presets {
 public:
  Presets(const Ledger& ledger, const Rulebook& rulebook)
      : ledger_(ledger), presets_(rulebook.presets()) {}

  absl::StatusOr<v1::ListPresetsResponse> ListPresets(const std::string& token,
                                                      const v1::ListPresetsRequest& request) const;
  absl::StatusOr<v1::GetPresetResponse> GetPreset(const std::string& token,
                                                  const v1::GetPresetRequest& request) const;
  absl::StatusOr<v1::CreateCampaignResponse> CreateCampaign(
      const std::string& token, const v1::CreateCampaignRequest& request) const;

  // With no access check.
  absl::StatusOr<const Preset*> Find(const std::string& typed) const;

 private:
  const Ledger& ledger_;
  const std::vector<Preset>& presets_;
};

}  // namespace muster::server
