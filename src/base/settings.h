// The sections of a campaign's settings. Section `weather` is a `muster.weather.v1.Settings`.
#pragma once

#include <memory>
#include <string>

#include "base/arguments.h"
#include "muster/v1/settings.pb.h"

namespace muster {

// The name of a packed section.
std::string SectionName(const google::protobuf::Any& section);

// An empty section, or null if the program knows none of that name.
std::unique_ptr<google::protobuf::Message> NewSection(const std::string& name);

// Changes settings by path: `weather.season`, `physical_dice`, `seats.chaos.name`. A setting that
// only one section has is found by its own name too: `army_points`. A refusal names the path.
absl::Status ChangeSettings(const Arguments& changes, v1::Settings& settings);

// A seat's name as it stands inside a sentence. If there is no such seat, as when a sealed order
// names one whose joining was undone, it is `seat` in words.
std::string SeatName(const v1::Settings& settings, const std::string& seat);

// Whether `id` already means something else wherever a seat can be named.
bool IsReservedSeat(const std::string& id);

// Whether what is said under this name could be taken for the referee's: "Referee for Chaos".
bool PassesForReferee(const std::string& name);

// The id of the seat that `typed` means.
absl::StatusOr<std::string> MatchSeat(const v1::Settings& settings, const std::string& typed);

// `settings` with `seat` in the place of the one that has its id, or else after the others.
v1::Settings WithSeat(v1::Settings settings, const v1::Seat& seat);

}  // namespace muster
