// What a club's tables say of settings that they do not hold: the seats, the size of the map, and
// the homes. Each change is noted.
#pragma once

#include <string>
#include <vector>

#include "base/file_report.h"
#include "formats/tables/lists.h"

namespace muster {

// A table of two or more countries replaces the seats, unless one of them is only misspelt. With
// `only_if_new`, it does so only if it names a new one. `countries` has its ids as typed.
void MakeSeatsOf(const RowList& countries, const RowList& seats, bool only_if_new,
                 FileReport& report);

// For a map of territories that has none of the old ones. Drops the old routes, and moves each old
// army to a territory of its seat's, dropping those that have none. It does nothing if that would
// leave a seat with no army. Either list is null if it too came from a table.
void FitToNewTerritories(const UnpackedSettings& settings, const RowList& territories,
                         const RowList* routes, const RowList* armies, FileReport& report);

// Widens and deepens the map until it holds each hex that `list` names.
void GrowMapFor(const RowList& list, const UnpackedSettings& settings, FileReport& report);

// In conquest, gives each country that has no home the city that it owns, and asks if it has
// several. The rules have passed `settings`.
void TakeOwnedCitiesAsHomes(const UnpackedSettings& settings, const FileAnswers& answers,
                            FileReport& report);

}  // namespace muster
