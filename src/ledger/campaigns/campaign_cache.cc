#include "ledger/campaigns/campaign_cache.h"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "base/names.h"
#include "base/status.h"
#include "muster/refusal.h"

namespace muster::ledger {

v1::Campaign ShowCampaign(const store::v1::CampaignRow& row) {
  v1::Campaign campaign;
  campaign.set_id(row.id());
  campaign.set_name(row.name());
  return campaign;
}

Shelf::Shelf(Store& store, const Rulebook& rulebook, LedgerOptions options)
    : store_(store), rulebook_(rulebook), options_(std::move(options)) {
  if (!options_.random) options_.random = RandomBytes;
  if (store_.IsShared()) {
    follower_ = std::jthread([this](const std::stop_token& stop) { FollowOthers(stop); });
  }
}

// Asking, unlike being told, misses nothing over a failover and costs the writers nothing.
void Shelf::FollowOthers(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kPause{100};
  for (; !stop.stop_requested(); std::this_thread::sleep_for(kPause)) {
    const std::vector<std::shared_ptr<Campaign>> watched = Watched();
    if (watched.empty()) continue;
    std::vector<std::string> ids;
    ids.reserve(watched.size());
    for (const auto& campaign : watched) ids.push_back(campaign->row().id());
    auto tips = store_.ReadTips(ids);
    if (!tips.ok()) continue;  // Watchers wait for the store to come back.
    const bool replaced = CheckOwnerTokens();
    for (const auto& campaign : watched) {
      if (replaced) campaign->bell()->Ring();
      campaign->Follow((*tips)[campaign->row().id()]);
    }
  }
}

Shelf::Replaced Shelf::FollowOwnerToken(const std::string& token) {
  auto replaced = std::make_shared<std::atomic<bool>>(false);
  if (token == options_.owner_token) return replaced;  // The store has no say in this one.
  const std::lock_guard lock(mutex_);
  return owner_tokens_.try_emplace(Sha256(token), std::move(replaced)).first->second;
}

bool Shelf::CheckOwnerTokens() {
  std::unique_lock lock(mutex_);
  std::erase_if(owner_tokens_,
                [](const auto& token) { return token.second.use_count() == 1 || *token.second; });
  const auto tokens = owner_tokens_;
  lock.unlock();
  bool any = false;
  for (const auto& [hash, replaced] : tokens) {
    if (absl::IsNotFound(store_.ReadToken(hash).status())) any = *replaced = true;
  }
  return any;
}

std::vector<std::shared_ptr<Campaign>> Shelf::Watched() {
  std::vector<std::shared_ptr<Campaign>> watched;
  const std::lock_guard lock(mutex_);
  for (const auto& [id, slot] : slots_) {
    if (slot.campaign->bell()->HasSubscribers()) watched.push_back(slot.campaign);
  }
  return watched;
}

absl::StatusOr<std::shared_ptr<Campaign>> Shelf::Get(const std::string& id) {
  std::shared_ptr<Campaign> campaign = Take(id);
  if (campaign == nullptr) {
    absl::StatusOr<store::v1::CampaignRow> row = store_.ReadCampaign(id);
    if (!row.ok())
      return absl::IsNotFound(row.status()) ? row.status() : StoreFailure(row.status());
    campaign = Shelve(*std::move(row));
  }
  RETURN_IF_ERROR(campaign->Load());
  return campaign;
}

std::shared_ptr<Campaign> Shelf::Take(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto found = slots_.find(id);
  if (found == slots_.end()) return nullptr;
  found->second.last_use = ++uses_;
  return found->second.campaign;
}

std::shared_ptr<Bell> Shelf::BellOf(const std::string& id) {
  absl::erase_if(bells_, [](const auto& known) { return known.second.expired(); });
  std::shared_ptr<Bell> bell = bells_[id].lock();
  if (bell == nullptr) bells_[id] = bell = std::make_shared<Bell>();
  return bell;
}

std::shared_ptr<Campaign> Shelf::Shelve(store::v1::CampaignRow row) {
  std::vector<std::shared_ptr<Campaign>> evicted;  // Freed after the lock is let go.
  const std::lock_guard lock(mutex_);
  Slot& slot = slots_[row.id()];
  if (slot.campaign == nullptr) {
    std::shared_ptr<Bell> bell = BellOf(row.id());
    slot.campaign =
        std::make_shared<Campaign>(store_, rulebook_, options_, std::move(row), std::move(bell));
  }
  slot.last_use = ++uses_;
  std::shared_ptr<Campaign> campaign = slot.campaign;

  while (slots_.size() > options_.loaded_campaigns) {
    // A count of 1 cannot rise meanwhile: the only pointer is the shelf's, under this lock.
    const auto idlest = std::ranges::min_element(slots_, {}, [](const auto& other) {
      return std::pair(other.second.campaign.use_count() > 1, other.second.last_use);
    });
    if (idlest->second.campaign.use_count() > 1) break;
    evicted.push_back(std::move(idlest->second.campaign));
    slots_.erase(idlest);
  }
  return campaign;
}

absl::StatusOr<store::v1::CampaignRow> Shelf::NewRow(const std::string& name,
                                                     const v1::Request& request) const {
  RETURN_IF_ERROR(CheckRequestId(request.id()));
  RETURN_IF_ERROR(CheckName(name, "the campaign's name"));
  store::v1::CampaignRow row;
  row.set_id(IdFrom(name));
  if (row.id().empty()) {
    return Invalid("BAD_NAME", "a campaign's name needs a letter or a digit").Field("name");
  }
  row.set_name(name);
  row.set_invitation_key(options_.random(kHashBytes));
  row.set_request_id(request.id());
  row.set_request_digest(request.digest());
  return row;
}

absl::StatusOr<bool> Shelf::IsFounded(const store::v1::CampaignRow& row) const {
  const absl::StatusOr<store::v1::CampaignRow> stored = store_.ReadCampaign(row.id());
  if (absl::IsNotFound(stored.status())) return false;
  if (!stored.ok()) return StoreFailure(stored.status());
  if (row.request_id().empty() || stored->request_id() != row.request_id()) {
    return Refusal(absl::StatusCode::kAlreadyExists, "NAME_TAKEN",
                   absl::StrCat("there is already a campaign called ", row.id()))
        .Field("name")
        .Try("another name");
  }
  if (stored->request_digest() != row.request_digest()) return RequestIdReused(row.request_id());
  return true;
}

absl::Status Shelf::Found(const store::v1::CampaignRow& row, Write write) {
  write.campaign = row.id();
  write.create = row;
  absl::Status read;  // A file that cannot be read names its own cause.
  for (LazyFile& file : write.files) {
    file.read = [&read, from = std::move(file.read)] {
      absl::StatusOr<std::string> content = from();
      read.Update(content.status());
      return content;
    };
  }
  const absl::Status appended = store_.Append(write);
  RETURN_IF_ERROR(read);
  if (absl::IsAlreadyExists(appended)) {
    ASSIGN_OR_RETURN(const bool twin, IsFounded(row));
    if (twin) return absl::OkStatus();
  }
  return appended.ok() ? appended : StoreFailure(appended);
}

absl::Status Shelf::NoteBackup() {
  backed_up_ = true;
  return store_.WasBackedUp().value_or(false) ? absl::OkStatus() : store_.NoteBackup();
}

absl::StatusOr<bool> Shelf::WasBackedUp() const {
  if (backed_up_) return true;
  absl::StatusOr<bool> noted = store_.WasBackedUp();
  return noted.ok() ? noted : StoreFailure(noted.status());
}

}  // namespace muster::ledger
