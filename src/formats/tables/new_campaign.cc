#include "formats/tables/new_campaign.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/settings_file.h"
#include "base/status.h"
#include "formats/tables/settings_tables.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/encoding.h"
#include "text/english.h"

namespace muster {
namespace {

// Leaves in `settings` the ids of the modules that are on, and gives those that are off.
absl::StatusOr<std::set<std::string>> ResolveModules(const Preset& preset, v1::Settings& settings) {
  std::vector<Named> offered;
  offered.reserve(preset.modules.size());
  for (const std::string& module : preset.modules) offered.push_back({module});
  std::set<std::string> off(preset.modules.begin(), preset.modules.end());
  for (const std::string& typed : settings.modules()) {
    const absl::StatusOr<std::string> module = MatchName(typed, offered, "module");
    if (!module.ok()) return Refusal(module.status()).Field("modules");
    off.erase(*module);
  }
  settings.clear_modules();
  for (const std::string& module : preset.modules) {
    if (!off.contains(module)) settings.add_modules(module);
  }
  return off;
}

// Makes the request's changes, none of which may be to a module that is off.
absl::Status ChangeEnabledSettings(const Arguments& changes, const std::set<std::string>& off,
                                   v1::Settings& settings) {
  v1::Settings on = settings;
  on.clear_sections();
  std::vector<google::protobuf::Any> idle;
  for (const google::protobuf::Any& section : settings.sections()) {
    (off.contains(SectionName(section)) ? idle.emplace_back() : *on.add_sections()) = section;
  }
  RETURN_IF_ERROR(ChangeSettings(changes, on));
  for (const google::protobuf::Any& section : idle) *on.add_sections() = section;
  settings = std::move(on);
  return absl::OkStatus();
}

// The ledger checks the seats too, but it cannot name the file and row of a fault.
absl::Status CheckSeatRows(const v1::Settings& settings) {
  if (settings.seats_size() > limits::kSeats) {
    return Invalid("BAD_SEAT", "a campaign has at most ", limits::kSeats, " seats").Field("seats");
  }
  std::set<std::string> ids;
  for (int row = 0; const v1::Seat& seat : settings.seats()) {
    const std::string key = absl::StrCat("seats.", row++, ".");
    const auto bad = [&](const char* field, const std::string& cause) -> absl::Status {
      return Invalid("BAD_SEAT", cause).Field(key + field);
    };
    for (const auto& [field, text] : {std::pair{"name", seat.name()}, {"id", seat.id()}}) {
      const absl::Status checked = CheckName(text, absl::StrCat("a seat's ", field));
      if (!checked.ok()) return Refusal(checked).Field(key + field);
    }
    if (seat.id().empty() || IdFrom(seat.id()) != seat.id()) {
      return bad("id", Quoted(seat.id()) + " cannot be a seat's id");
    }
    if (IsReservedSeat(seat.id())) {
      return bad("id", "a seat cannot be called " + seat.id() + ", which means another thing");
    }
    if (!ids.insert(seat.id()).second) return bad("id", "two seats are called " + seat.id());
    if (seat.name().empty()) return bad("name", "the seat " + seat.id() + " has no name");
  }
  return absl::OkStatus();
}

// For the faults that are in no table.
void ReportInToml(const std::vector<SettingFault>& faults, const v1::File& toml,
                  v1::Findings& findings) {
  std::vector<std::string> paths;
  paths.reserve(faults.size());
  for (const SettingFault& fault : faults) {
    paths.push_back(fault.row < 0 ? DetailOf(fault.refusal).field()
                                  : absl::StrCat(fault.list, ".", fault.row, ".", fault.column));
  }
  const std::vector<int> lines = LinesSetting(paths, toml.name().empty() ? "" : toml.content());
  FileReport report(toml.name(), findings);
  for (size_t i = 0; i < faults.size(); ++i) {
    const std::string field = DetailOf(faults[i].refusal).field();
    const std::string path = field.substr(0, field.find(':'));  // Without a script's own line.
    const bool named = absl::StrContains(faults[i].refusal.message(), path);
    report.AtLine(lines[i], Refusal(faults[i].refusal).Prefix(named ? "" : path + ": "));
  }
}

// A new map leaves the old routes leading nowhere, and that is one fault however many they are.
void ReportFaults(const std::vector<SettingFault>& faults, bool any_tables, SettingsTables& tables,
                  const v1::File& toml, v1::Findings& findings) {
  std::vector<SettingFault> elsewhere;
  std::set<std::string> stale;
  for (const SettingFault& fault : faults) {
    if (tables.ReportFault(fault)) continue;
    if (!any_tables || fault.row < 0) {
      elsewhere.push_back(fault);
    } else if (stale.insert(fault.list).second) {
      const std::string name = fault.list.substr(fault.list.rfind('.') + 1);
      elsewhere.emplace_back(fault).refusal =
          Refusal(fault.refusal)
              .Prefix(absl::StrCat("the ", name, " in the settings do not fit these tables: "))
              .Try("a table of ", name, " too",
                   name == "routes" ? ", which may have only its headings" : "");
    }
  }
  ReportInToml(elsewhere, toml, findings);
}

}  // namespace

absl::StatusOr<v1::ReadSettingsResponse> ReadNewCampaign(v1::File toml,
                                                         const v1::ReadSettingsRequest& request,
                                                         const std::vector<Preset>& presets,
                                                         const SettingsCheck& check,
                                                         v1::Settings* result) {
  if (request.tables_size() > limits::kFilesPerRequest) {
    return Invalid("TOO_MANY", "at most ", Count(limits::kFilesPerRequest, "table"),
                   " are read at once")
        .Field("tables");
  }
  v1::ReadSettingsResponse response;
  v1::Findings& findings = *response.mutable_findings();
  absl::StatusOr<std::string> text = DecodeText(toml.content(), toml.encoding());
  if (!text.ok()) {
    FileReport(toml.name(), findings).Whole(text.status());
    return response;
  }
  toml.set_content(*std::move(text));
  if (request.has_toml()) response.set_source(toml.content());
  std::optional<v1::Settings> base = ReadSettings(toml.content(), presets, {toml.name(), findings});
  if (!base) return response;
  const Preset& preset = *std::ranges::find(presets, base->system(), &Preset::system);
  ASSIGN_OR_RETURN(const v1::Settings defaults, ReadSettings(preset.toml, presets));
  if (const absl::Status own = ResolveModules(preset, *base).status(); !own.ok()) {
    ReportInToml({{.refusal = own}}, toml, findings);
    return response;
  }
  base->mutable_modules()->MergeFrom(request.modules());
  ASSIGN_OR_RETURN(const std::set<std::string> off, ResolveModules(preset, *base));

  SettingsTables tables(*base, off, findings);
  tables.Read(request.tables());
  if (!tables.whole()) return response;
  v1::Settings settings = tables.settings();
  RETURN_IF_ERROR(ChangeEnabledSettings(request.settings(), off, settings));
  SettingsValidation validation =
      ValidateSettings(settings, defaults, [&](const v1::Settings& tried) {
        const absl::Status seats = CheckSeatRows(tried);
        return seats.ok() ? check(tried) : seats;
      });
  ReportFaults(validation.faults, !request.tables().empty(), tables, toml, findings);
  if (validation.cut_short) findings.add_notes("There may be more faults than are listed");
  if (findings.faults().empty()) tables.SettleHomes(validation.settings);
  if (!findings.faults().empty()) return response;

  response.set_toml(WriteSettings(validation.settings));
  if (response.toml().size() > limits::kSettingsBytes) {
    return Invalid("TOO_LONG", "the settings come to more than ", limits::kSettingsBytes >> 20,
                   " MiB");
  }
  if (result != nullptr) *result = validation.settings;
  return response;
}

}  // namespace muster
