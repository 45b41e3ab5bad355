// A campaign's settings as a TOML file.
//
//   system = "storm"
//   modules = ["weather"]
//
//   [[seats]]
//   id = "empire"
//   name = "the Empire"
//
//   [weather]              # A `muster.weather.v1.Settings`, field by field.
//   season = "winter"
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/file_report.h"
#include "muster/rulebook.h"
#include "muster/v1/settings.pb.h"

namespace muster {

// Reads a file in UTF-8, or in the encoding that its byte order mark names, with any line ends.
//
// What it leaves out comes from the first of `presets` for its system, so the result has a section
// for every module, on or off, in order of name. A table is merged key by key; an array replaces
// the preset's whole; "" unsets a field. A refusal lists the file's faults by line, and its field
// is the path of the first. Rulebook::Check decides whether the settings make a playable game.
absl::StatusOr<v1::Settings> ReadSettings(absl::string_view toml,
                                          const std::vector<Preset>& presets);

// The same, with no limit to the faults that it lists. It gives nothing if there is one.
std::optional<v1::Settings> ReadSettings(absl::string_view toml, const std::vector<Preset>& presets,
                                         FileReport report);

// Finds the line of `toml` that sets each of `paths`, or else the table that lacks it, or else 0.
// `PATH:3` means the third line of that text.
std::vector<int> LinesSetting(const std::vector<std::string>& paths, absl::string_view toml);

// Adds to a refusal of the settings in `toml` the path of its field, and the line that sets it.
absl::Status PointIntoFile(const absl::Status& refusal, absl::string_view toml);

// A file that leaves nothing to the presets, so that ReadSettings gives each section back as it is.
std::string WriteSettings(const v1::Settings& settings);

}  // namespace muster
