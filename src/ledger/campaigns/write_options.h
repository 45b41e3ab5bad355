// What every request that writes to a campaign has in common.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/strings/string_view.h"
#include "crypto/crypto.h"
#include "ledger/access/caller.h"
#include "ledger/log/scratch_arena.h"
#include "muster/limits.h"
#include "muster/v1/entry.pb.h"

namespace muster::ledger {

// What a write asks of its caller and its campaign.
struct Preconditions {
  absl::string_view referee_to;  // If only a referee may: "invite members".
  bool open = true;              // The campaign must not be closed.
  bool quota = true;             // Its log must not be full.
  Access access = Access::kMember;
};

struct WriteOptions {
  v1::Request request;
  bool validate_only = false;
  std::optional<int64_t> expected_head;
  Preconditions preconditions;
  bool describe = true;  // Its entries will be shown.
  // If its caller is a referee, a long batch or amendment gives way to it and then starts again.
  bool urgent = false;
  std::string for_member;  // As in SubmitRequest.
  std::stop_token stop;
};

// A token must be revocable, and a file withdrawable, however full the log is. That cannot fill it
// much further unless it comes with a long reason.
inline bool NeedsQuota(const std::string& reason) { return reason.size() > limits::kNameBytes; }

template <typename Request>
v1::Request IdentityOf(const Request& given) {
  ScratchArena arena;
  auto& request = arena.Make<Request>() = given;
  request.clear_validate_only();
  // A campaign has more than one spelling.
  if constexpr (requires { request.campaign(); }) request.clear_campaign();
  if constexpr (requires { request.submissions(); }) {
    request.clear_reply();
    for (auto& submission : *request.mutable_submissions()) submission.clear_last_seen();
  }
  std::string bytes = request.GetTypeName() + '\0';
  request.AppendToString(&bytes);
  v1::Request identity;
  identity.set_id(request.request_id());
  identity.set_digest(Sha256(bytes));
  return identity;
}

template <typename Request>
WriteOptions WriteOptionsOf(const Request& request, Preconditions preconditions = {}) {
  WriteOptions write_options{IdentityOf(request), request.validate_only(), std::nullopt,
                             preconditions};
  if constexpr (requires { request.expected_head(); }) {
    if (request.has_expected_head()) write_options.expected_head = request.expected_head();
  }
  return write_options;
}

}  // namespace muster::ledger
