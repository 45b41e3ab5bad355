#include "formats/tables/previous_rows.h"

#include <utility>

#include "base/name_lookup.h"
#include "formats/tables/cells.h"

namespace muster {

PreviousRows::PreviousRows(const RowList& list) {
  for (const google::protobuf::Message* row : list.rows()) {
    rows_.emplace_back(list.NewRow())->CopyFrom(*row);
  }
  const auto taken = [&](const std::string& id) { return by_key_.contains(NameKey(id)); };
  if (list.Has("id")) {
    for (const char* key : {"name", "id"}) {
      for (const auto& row : rows_) by_key_[NameKey(FieldText(*row, key))] = row.get();
    }
  } else if (list.Has("seat") && list.Has("name")) {
    // For the seat albrand, a march makes `albrand-host` of both "Host" and "Albrand Host".
    for (const bool prefixed : {true, false}) {
      for (const auto& row : rows_) {
        const std::string seat = IdFrom(FieldText(*row, "seat")) + "-";
        const std::string name = IdFrom(FieldText(*row, "name"));
        if (!prefixed && !name.starts_with(seat)) continue;
        by_key_[NameKey(FreeId(prefixed ? seat + name : name, taken))] = row.get();
      }
    }
  }
  by_key_.erase("");
}

const google::protobuf::Message* PreviousRows::Find(const std::string& typed,
                                                    const std::string& seat) {
  // A hex that was saved as a number has lost its first zero.
  for (const std::string& key : {NameKey(seat + typed), NameKey(typed), "0" + typed}) {
    const auto known = by_key_.find(key);
    if (known != by_key_.end()) return *found_.insert(known->second).first;
  }
  return nullptr;
}

void PreviousRows::KeepOthers(const RowList& list) && {
  for (auto& row : rows_) {
    if (!found_.contains(row.get())) list.Add(std::move(row));
  }
}

}  // namespace muster
