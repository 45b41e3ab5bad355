// The rows that a list had before a table replaced it, for the table's rows to start from.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "formats/tables/lists.h"
#include "google/protobuf/message.h"

namespace muster {

class PreviousRows {
 public:
  explicit PreviousRows(const RowList& list);

  // The row with this id or name, or null. An army with no id in the settings goes by the one that
  // the game makes from its seat and name; `seat` is for when `typed` is only the name.
  const google::protobuf::Message* Find(const std::string& typed, const std::string& seat);

  // Adds to `list` the rows that were never found.
  void KeepOthers(const RowList& list) &&;

 private:
  std::vector<std::unique_ptr<google::protobuf::Message>> rows_;
  std::map<std::string, const google::protobuf::Message*> by_key_;
  std::set<const google::protobuf::Message*> found_;
};

}  // namespace muster
