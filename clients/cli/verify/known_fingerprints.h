// Remembers the last fingerprint seen of each campaign, and checks that the present log extends it.
#pragma once

#include <optional>
#include <string>

#include "cli/net/connection.h"
#include "cli/output/console.h"
#include "muster/v1/log.pb.h"

namespace muster::cli {

// Where every chain starts: before the first entry.
v1::Head ChainOrigin();
// The head as it was when `entry` was the last.
v1::Head HeadAt(const v1::ShownEntry& entry);
// The head once an entry with this inner hash has been appended.
v1::Head Extended(const v1::Head& head, const std::string& inner_hash);

class KnownFingerprints {
 public:
  // `connection` must outlive it. `campaign` is an id.
  KnownFingerprints(ServerConnection& connection, std::string campaign)
      : connection_(&connection), campaign_(std::move(campaign)) {}

  // What is wrong with a history that the server says ends at `head`, or nothing if it extends what
  // was seen before. Only then is it remembered, so the warning is repeated until `Accept`.
  absl::StatusOr<std::optional<std::string>> CheckExtends(const v1::Head& head);

  // Trusts `head` from now on.
  absl::Status Accept(const v1::Head& head);

  // The origin if nothing was seen.
  absl::StatusOr<v1::Head> Latest() const;

 private:
  std::string Key() const;
  absl::StatusOr<std::string> Path() const;

  ServerConnection* connection_;
  std::string campaign_;
};

void WarnOfChangedHistory(const std::string& campaign, const std::string& problem, Output& err);

}  // namespace muster::cli
