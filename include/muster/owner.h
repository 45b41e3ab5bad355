// The server's owner, who is a referee of every campaign and is listed among the members of none.
#pragma once

#include "muster/v1/member.pb.h"

namespace muster::ledger {

// Their member id.
inline constexpr char kOwner[] = "owner";

inline v1::Member OwnerMember() {
  v1::Member owner;
  owner.set_id(kOwner);
  owner.set_role(v1::ROLE_REFEREE);
  return owner;
}

}  // namespace muster::ledger
