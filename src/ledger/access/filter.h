// The one filter: whatever has an audience leaves the ledger through this file.
//
// It is an allow-list. Each function starts from an empty message and copies in, field by field,
// what the viewer may see, so a field that is added later stays hidden until it is named here.
#pragma once

#include <vector>

#include "ledger/log/history.h"
#include "ledger/log/position.h"
#include "muster/audience.h"

namespace muster::ledger {

// With the name that the member now has.
v1::Actor ShowActor(v1::Actor actor, const SharedPeople& people);

// As it was when written: it does not say whether it is void.
v1::ShownEntry ShowEntry(const LogEntry& log_entry, const Viewer& viewer);
// As it stands when `voided_by` is the record that has voided it, or 0, and `files` is the index.
v1::ShownEntry ShowEntry(const History& history, int64_t number, const Viewer& viewer,
                         int64_t voided_by, const AttachmentIndex& files);
// As it now stands.
v1::ShownEntry ShowEntry(const History& history, int64_t number, const Viewer& viewer,
                         bool with_stored_bytes = false);

std::vector<const v1::Roll*> VisibleRolls(const v1::Entry& entry, const Viewer& viewer);

google::protobuf::RepeatedPtrField<v1::Waiting> ShowWaiting(const Position& position,
                                                            absl::Time time, const Viewer& viewer);
v1::View ShowView(const Position& position, absl::Time time, const Viewer& viewer);

v1::Form ShowForm(v1::Form form, const Viewer& viewer);

}  // namespace muster::ledger
