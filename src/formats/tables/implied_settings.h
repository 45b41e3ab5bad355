// What a club's tables say of settings that they do not hold: the seats, the size of the map, and
// the homes. Each change is noted.
#pragma once

#include <string>
#include <vector>

#include "base/file_report.h"
#include "formats/tables/lists.h"

namespace muster {

// A table of countries that names any new one replaces the seats. `countries` has its ids as typed.
void MakeSeatsOf(const RowList& countries, const RowList& seats, FileReport& report);

// Widens and deepens the map until it holds each hex that `list` names.
void GrowMapFor(const RowList& list, const UnpackedSettings& settings, FileReport& report);

// In conquest, gives each country that has no home the city that it owns, and asks if it has
// several. The rules have passed `settings`.
void TakeOwnedCitiesAsHomes(const UnpackedSettings& settings, const FileAnswers& answers,
                            FileReport& report);

}  // namespace muster
