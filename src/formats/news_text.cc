#include "formats/news_text.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "muster/v1/play.pb.h"
#include "text/english.h"
#include "text/names.h"

namespace muster {
namespace {

bool ChangesSettings(const v1::ShownEvent& shown) {
  v1::Event event;
  return shown.payload().UnpackTo(&event) && event.has_settings_changed();
}

bool IsAdministration(const v1::Record& record) {
  return record.has_seeded() || record.has_invited() || record.has_revoked() ||
         record.has_published() || record.has_bot_allowed();
}

bool HasWord(const std::string& text, const std::string& word) {
  const std::string spaced =
      absl::StrReplaceAll(text, {{".", " "}, {",", " "}, {":", " "}, {"'s ", " "}});
  return absl::StrContains(" " + spaced, " " + word + " ");
}

std::string WhatHappened(const v1::ShownEntry& entry) {
  if (entry.has_record()) return entry.summary();
  // The summary adds up like rolls, and otherwise the events read best in their own order.
  const bool added_up = std::ranges::any_of(entry.events(), &v1::ShownEvent::detail);
  std::string text = added_up ? entry.summary() : "";
  for (const v1::ShownEvent& event : entry.events()) {
    const absl::string_view told = event.role() == v1::EVENT_ROLE_ROUTINE ? ""
                                   : ChangesSettings(event)               ? "The settings change."
                                                            : event.sentence().c_str();
    if (!added_up) {
      absl::StrAppend(&text, " ", told);
    } else if (told != event.sentence()) {
      absl::StrReplaceAll({{event.sentence(), told}}, &text);
    }
  }
  absl::RemoveExtraAsciiWhitespace(&text);
  return text;
}

// What follows a pass, such as the opening of everyone's orders, is not the doing of whoever
// passed.
bool IsTheActorsDoing(const v1::ShownEntry& entry) {
  const auto first =
      std::ranges::find_if_not(entry.events(), &std::string::empty, &v1::ShownEvent::sentence);
  return first == entry.events().end() || first->role() != v1::EVENT_ROLE_ROUTINE;
}

}  // namespace

std::string NewsText(const v1::ShownEntry& entry) {
  if (IsAdministration(entry.record())) return "";
  std::string text = WhatHappened(entry);
  const std::string& name = entry.actor().name();
  const bool named = name.empty() || HasWord(text, name) || SameName(name, entry.actor().seat()) ||
                     text.starts_with("The referee ");
  const bool noted = !entry.note().empty();
  if (noted) absl::StrAppend(&text, text.empty() ? "“" : " “", entry.note(), "”");
  const bool credited =
      !text.empty() && !entry.has_record() && !named && (noted || IsTheActorsDoing(entry));
  return credited ? absl::StrCat(name, ": ", text) : text;
}

bool HasRole(const v1::ShownEntry& entry, v1::EventRole role) {
  return std::ranges::count(entry.events(), role, &v1::ShownEvent::role) > 0;
}

std::string SeatTitle(const v1::View& view, const std::string& seat) {
  const auto found = std::ranges::find(view.seats(), seat, &v1::Seat::id);
  if (found != view.seats().end()) return Capitalised(found->name());
  return seat.empty() ? "The referee" : Titled(seat);
}

std::string PlayersInBrackets(const v1::View& view, const std::string& seat) {
  const auto table = std::ranges::find(view.tables(), v1::TABLE_ROLE_PLAYERS, &v1::Table::role);
  if (table == view.tables().end() || seat.empty()) return "";
  std::vector<std::string> names;
  for (const v1::Row& row : table->rows()) {
    if (CellOf(*table, row, v1::COLUMN_ROLE_SEAT).text() != seat) continue;
    // A member with no name goes by their id.
    const std::string& name = CellOf(*table, row, v1::COLUMN_ROLE_NAME).label();
    if (!name.empty() && name != row.key() && !SameName(name, seat) &&
        !SameName(name, SeatTitle(view, seat))) {
      names.push_back(name);
    }
  }
  return names.empty() ? "" : absl::StrCat(" (", Listed(names), ")");
}

const v1::Cell& CellOf(const v1::Table& table, const v1::Row& row, v1::ColumnRole role) {
  const auto column = std::ranges::find(table.columns(), role, &v1::Column::role);
  const int index = static_cast<int>(column - table.columns().begin());
  return index < row.cells_size() ? row.cells(index) : v1::Cell::default_instance();
}

}  // namespace muster
