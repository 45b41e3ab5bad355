// Entries and seats as the news tells of them. All of it is plain text.
#pragma once

#include <string>

#include "muster/v1/log.pb.h"
#include "muster/v1/view.pb.h"

namespace muster {

// What happened and who did it, with its note. It leaves out passes, dice seeds and the details of
// settings, so it may be empty.
std::string NewsText(const v1::ShownEntry& entry);

// "The Empire", or "The referee" for an empty id.
std::string SeatTitle(const v1::View& view, const std::string& seat);

// " (Ada and Cy)", to follow the seat's name. Empty if that says as much.
std::string PlayersInBrackets(const v1::View& view, const std::string& seat);

// An empty cell if the table has no such column.
const v1::Cell& CellOf(const v1::Table& table, const v1::Row& row, v1::ColumnRole role);

// Whether any of its events has that role.
bool HasRole(const v1::ShownEntry& entry, v1::EventRole role);

}  // namespace muster
