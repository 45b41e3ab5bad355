// A second campaign with the same dice, to which the commands of the first are given again.
#pragma once

#include <memory>

#include "sim/campaign.h"

namespace muster::sim {

class Twin {
 public:
  using Rolls = google::protobuf::RepeatedPtrField<v1::Roll>;

  explicit Twin(std::unique_ptr<SimCampaign> campaign) : campaign_(std::move(campaign)) {}

  const SimCampaign& campaign() const { return *campaign_; }
  // A sealed order that was possible when it was drafted is sent even if it no longer is, and
  // lapses. The twin drafts each as it is sent, so it cannot follow that.
  bool follows() const { return follows_; }

  // Gives the entry's sealed orders and then its command, which must be accepted.
  absl::Status Repeat(const v1::ShownEntry& entry, const Rolls& rolls);
  // Gives the command alone, as its member did and when. The twin's seeds give the same server
  // dice, so only real ones are passed on.
  absl::Status Try(const v1::ShownEntry& entry, const Rolls& rolls);
  // Whether the rules take it as it was stored, with no field filled in for it.
  bool TakesAsStored(v1::ShownEntry entry);

 private:
  std::unique_ptr<SimCampaign> campaign_;
  bool follows_ = true;
  bool skipped_id_ = false;
};

// Gives an edited or inserted `entry` the ids that the server assigned to it in `written`. They
// depend on play that the amendment replaced, which a twin never sees.
void TakeAssignedFields(const v1::ShownEntry& written, v1::ShownEntry& entry);

}  // namespace muster::sim
