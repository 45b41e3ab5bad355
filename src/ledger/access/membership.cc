#include "ledger/access/membership.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/name_lookup.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "muster/public_token.h"
#include "muster/refusal.h"
#include "net/url.h"
#include "text/names.h"

namespace muster::ledger {
namespace {

absl::StatusOr<std::shared_ptr<Campaign>> CampaignOfMember(LedgerCore& core, const std::string& id,
                                                           Freshness freshness) {
  auto campaign = core.campaigns().Get(id, freshness);
  if (!absl::IsNotFound(campaign.status())) return campaign;
  return Refusal(absl::StatusCode::kUnauthenticated, DetailOf(campaign.status()));
}

absl::StatusOr<Membership> FindHolder(LedgerCore& core, const std::string& token,
                                      Freshness freshness) {
  const std::string hash = Sha256(token);
  if (std::optional<TokenCache::Holder> known = core.tokens().Find(hash)) {
    ASSIGN_OR_RETURN(auto campaign, CampaignOfMember(core, known->campaign, freshness));
    const bool same_load =
        !known->loaded.owner_before(campaign) && !campaign.owner_before(known->loaded);
    if (same_load) return Membership{std::move(campaign), std::move(known->member)};
  }
  ASSIGN_OR_RETURN(const store::v1::TokenRow row, ReadTokenRow(core, token));
  if (row.campaign().empty()) return Membership();
  ASSIGN_OR_RETURN(auto campaign, CampaignOfMember(core, row.campaign(), freshness));
  core.tokens().Keep(hash, {row.campaign(), row.member(), campaign});
  return Membership{std::move(campaign), row.member()};
}

absl::StatusOr<store::v1::TokenRow> RowOfPublicToken(Store& store, const std::string& token) {
  const std::string id = PercentDecoded(token.substr(kPublicTokenPrefix.size()));
  // With one spelling of the token, the public has one rate limit.
  if (id != IdFrom(id) || token != PublicToken(PercentEncoded(id))) return NotPublished();
  const absl::StatusOr<store::v1::CampaignRow> campaign = store.ReadCampaign(id);
  if (!campaign.ok() && !absl::IsNotFound(campaign.status()))
    return StoreFailure(campaign.status());
  if (!campaign.ok() || !campaign->published()) return NotPublished();
  store::v1::TokenRow row;
  row.set_campaign(id);
  row.set_member(kPublicReader);
  return row;
}

absl::Status CheckNamed(const std::string& typed) {
  if (!typed.empty()) return CheckName(typed, "the campaign's name");
  return Invalid("NO_CAMPAIGN", "no campaign was named")
      .Field("campaign")
      .TryTyping("muster use NAME");
}

absl::StatusOr<std::vector<store::v1::CampaignRow>> LiveCampaigns(Store& store) {
  constexpr int kMostSearched = 10'000;
  auto rows = store.ListCampaigns("", kMostSearched);
  if (!rows.ok()) return StoreFailure(rows.status());
  std::erase_if(*rows, IsDeleted);
  return rows;
}

absl::StatusOr<std::shared_ptr<Campaign>> FindCampaign(LedgerCore& core, const std::string& typed,
                                                       Freshness freshness) {
  RETURN_IF_ERROR(CheckNamed(typed));
  if (const std::string id = IdFrom(typed); !id.empty()) {
    absl::StatusOr<std::shared_ptr<Campaign>> campaign = core.campaigns().Get(id, freshness);
    if (!absl::IsNotFound(campaign.status())) return campaign;
  }
  ASSIGN_OR_RETURN(const store::v1::CampaignRow row, FindCampaignRow(core.store(), typed));
  return core.campaigns().Get(row.id(), freshness);
}

}  // namespace

absl::StatusOr<store::v1::TokenRow> ReadTokenRow(LedgerCore& core, const std::string& token) {
  if (core.IsConfiguredOwnerToken(token)) return store::v1::TokenRow();
  if (IsPublicToken(token)) return RowOfPublicToken(core.store(), token);
  if (token.empty()) {
    return Refusal(absl::StatusCode::kUnauthenticated, "NO_TOKEN", "no token was given")
        .TryTyping("muster login LINK, with the link from your invitation");
  }
  absl::StatusOr<store::v1::TokenRow> row = core.store().ReadToken(Sha256(token));
  if (!row.ok() && !absl::IsNotFound(row.status())) return StoreFailure(row.status());
  if (row.ok() &&
      (!row->campaign().empty() || (core.store().IsShared() && row->member() == kOwner))) {
    return row;
  }
  return Refusal(absl::StatusCode::kUnauthenticated, "UNKNOWN_TOKEN",
                 "this server does not know that token")
      .TryTyping("muster login LINK, with the link from your invitation");
}

absl::StatusOr<Membership> FindMembership(LedgerCore& core, const std::string& token,
                                          Freshness freshness, Access access) {
  ASSIGN_OR_RETURN(Membership membership, FindHolder(core, token, freshness));
  if (membership.campaign != nullptr && freshness == Freshness::kCurrent) {
    RETURN_IF_ERROR(membership.campaign->Read(membership.member, access).status());
  }
  return membership;
}

absl::StatusOr<Membership> FindMembershipIn(LedgerCore& core, const std::string& token,
                                            const std::string& typed, Freshness freshness) {
  ASSIGN_OR_RETURN(Membership membership, FindMembership(core, token, freshness, Access::kPublic));
  if (membership.campaign == nullptr) {
    ASSIGN_OR_RETURN(membership.campaign, FindCampaign(core, typed, freshness));
    return membership;
  }
  const store::v1::CampaignRow& row = membership.campaign->row();
  if (typed.empty() || typed == row.id() || SameName(typed, row.id()) ||
      SameName(typed, row.name()) || SameName(typed, membership.campaign->Name())) {
    return membership;
  }
  RETURN_IF_ERROR(FindMembership(core, token).status());
  // The same whether or not the other campaign exists.
  return Forbid("OTHER_CAMPAIGN", "this token opens ", row.id(), ", not ", Quoted(typed))
      .TryTyping("muster use ", row.id());
}

absl::StatusOr<store::v1::CampaignRow> FindCampaignRow(Store& store, const std::string& typed) {
  RETURN_IF_ERROR(CheckNamed(typed));
  absl::StatusOr<store::v1::CampaignRow> by_id = store.ReadCampaign(IdFrom(typed));
  const bool found = by_id.ok() && !IsDeleted(*by_id);
  if (found && by_id->id() == typed) return by_id;
  ASSIGN_OR_RETURN(const std::vector<store::v1::CampaignRow> rows, LiveCampaigns(store));
  std::vector<Named> known;
  for (const store::v1::CampaignRow& row : rows) {
    // An id stays when its campaign is renamed, so it need not be that of the one so called.
    if (found && row.id() != by_id->id() && SameName(NameOf(row), typed)) {
      return Invalid("AMBIGUOUS_NAME", Quoted(typed), " could be the campaign ", by_id->id(),
                     " or ", row.id())
          .Field("campaign")
          .TryTyping("one of those ids");
    }
    known.push_back({row.id(), NameOf(row)});
  }
  if (found) return by_id;
  const absl::StatusOr<std::string> id = MatchName(typed, known, "campaign");
  if (!id.ok()) return by_id.ok() ? CampaignDeleted(by_id->id()) : id.status();
  return *std::ranges::find(rows, *id, &store::v1::CampaignRow::id);
}

absl::Status CheckNoOtherCampaignIsCalled(const std::string& name, const std::string& own,
                                          Store& store) {
  ASSIGN_OR_RETURN(const std::vector<store::v1::CampaignRow> rows, LiveCampaigns(store));
  for (const store::v1::CampaignRow& row : rows) {
    if (row.id() == own || (row.id() != IdFrom(name) && !SameName(NameOf(row), name))) continue;
    return Refusal(absl::StatusCode::kAlreadyExists, "NAME_TAKEN",
                   absl::StrCat(Quoted(name), " already means another campaign"))
        .Field("name")
        .Try("another name");
  }
  return absl::OkStatus();
}

}  // namespace muster::ledger
