// The client as a witness to history. It remembers the last fingerprint that it saw of each
// campaign, and checks for itself that today's log still leads through it.
#pragma once

#include <optional>
#include <string>

#include "cli/net/connection.h"
#include "cli/output/console.h"
#include "muster/v1/log.pb.h"

namespace muster::cli {

// Where every chain starts: before the first entry.
v1::Head Origin();
// The head as it was when `entry` was the last.
v1::Head HeadAt(const v1::ShownEntry& entry);
// The head once an entry with this inner hash has been appended.
v1::Head Extended(const v1::Head& head, const std::string& inner_hash);

class Witness {
 public:
  // `connection` must outlive it. `campaign` is an id.
  Witness(Connection& connection, std::string campaign)
      : connection_(&connection), campaign_(std::move(campaign)) {}

  // What is wrong with a history that the server says ends at `head`, or nothing if it extends what
  // was seen before. Only then is it remembered, so a complaint is repeated until `Accept`.
  absl::StatusOr<std::optional<std::string>> Examine(const v1::Head& head);

  // Takes `head` as the truth from now on.
  absl::Status Accept(const v1::Head& head);

  // The origin if nothing was seen.
  absl::StatusOr<v1::Head> LastSeen() const;

 private:
  std::string Whose() const;
  absl::StatusOr<std::string> Path() const;

  Connection* connection_;
  std::string campaign_;
};

void WarnOfChangedHistory(const std::string& campaign, const std::string& complaint, Output& err);

}  // namespace muster::cli
