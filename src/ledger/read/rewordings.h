// The words that differ between two tellings of one command.
#pragma once

#include "muster/v1/correction_service.pb.h"

namespace muster::ledger {

// Sentences that both have are left out. The rest are paired by the kind of their event.
google::protobuf::RepeatedPtrField<v1::Rewording> RewordingsBetween(const v1::ShownEntry& before,
                                                                    const v1::ShownEntry& after);

}  // namespace muster::ledger
