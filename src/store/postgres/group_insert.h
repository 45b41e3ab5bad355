// Appends to many campaigns with one statement, and so with one commit.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "store/group_commit.h"
#include "store/postgres/connection.h"

namespace muster::store::postgres {

// Whether it only adds entries, blobs and drafts, and says exactly what they follow.
bool CanJoinGroup(const Write& write);

// Gives each job OK or ABORTED, unless the statement fails. It waits for no other server: a
// campaign that one is writing to is passed over as ABORTED.
absl::Status InsertGroup(PgConnection& db, std::vector<GroupCommit::Job>& jobs);

}  // namespace muster::store::postgres
