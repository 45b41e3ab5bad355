// A turn, written up in Markdown for a chat or a forum.
#pragma once

#include <string>
#include <vector>

#include "muster/v1/books.pb.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/log.pb.h"
#include "muster/v1/view.pb.h"

namespace muster {

// What a spectator sees of one turn. All of it goes in the bulletin, so none may be secret.
struct BulletinData {
  v1::GetCampaignResponse campaign;
  v1::View view;                        // At the end of the turn, or now.
  bool is_present = true;               // No later turn has begun.
  std::vector<v1::ShownEntry> entries;  // Void ones too.
  std::vector<v1::Balance> opening;
  std::vector<v1::Balance> closing;
};

// The messages to post, in order.
std::vector<std::string> WriteBulletin(const BulletinData& data);

}  // namespace muster
