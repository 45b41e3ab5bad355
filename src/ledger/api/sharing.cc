// Letting others in: publishing a campaign, and allowing a bot.
#include <algorithm>

#include "base/status.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/read/titles.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

absl::Status PlanPublishing(bool published, const Campaign& campaign, Transaction& transaction) {
  if (published == transaction.history().records().published()) {
    return Refuse("NO_CHANGE", "the campaign is ", published ? "public" : "private", " already");
  }
  store::v1::CampaignRow row = campaign.RowIn(transaction.history());
  row.set_published(published);
  transaction.ReplaceRow(std::move(row));
  v1::Entry entry = transaction.NewEntry();
  entry.mutable_record()->mutable_published()->set_published(published);
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

absl::Status PlanAllowingBot(const v1::AllowBotRequest& request, Transaction& transaction) {
  const v1::Member& member = transaction.caller().member;
  if (OnlyWatches(member.role()) || member.id() == kOwner) {
    return Forbid("NO_BOTS", "a bot acts only for a player, or for a referee who was invited")
        .Try("the same with such a member's link");
  }
  const RecordState& records = transaction.history().records();
  ASSIGN_OR_RETURN(const std::string id, records.MatchMember(request.bot()));
  const v1::Member& bot = *records.FindMember(id);
  const std::string name = MemberInWords(records.people(), id);
  if (bot.role() != v1::ROLE_BOT || (bot.revoked() && request.allowed())) {
    return Refuse("NOT_A_BOT", name, " is not one of this campaign's bots")
        .Field("bot")
        .TryTyping("muster members");
  }
  if (request.allowed() == (std::ranges::count(member.bots(), id) > 0)) {
    return Refuse("NO_CHANGE", name, request.allowed() ? " may already" : " may not",
                  " give commands for you");
  }
  v1::Entry entry = transaction.NewEntry();
  v1::BotAllowed& change = *entry.mutable_record()->mutable_bot_allowed();
  change.set_bot(id);
  change.set_allowed(request.allowed());
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

}  // namespace
}  // namespace ledger

// What has been opened to others can be shut again however full the log is.

absl::StatusOr<v1::PublishCampaignResponse> Session::PublishCampaign(
    const v1::PublishCampaignRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanPublishing(request.published(), *campaign_, transaction);
  };
  const auto options = ledger::WriteOptionsOf(
      request, {.referee_to = "publish a campaign", .open = false, .quota = request.published()});
  ASSIGN_OR_RETURN(const ledger::WriteResult result, campaign_->Write(member_, options, plan));
  v1::PublishCampaignResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

absl::StatusOr<v1::AllowBotResponse> Session::AllowBot(const v1::AllowBotRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanAllowingBot(request, transaction);
  };
  const auto options = ledger::WriteOptionsOf(request, {.quota = request.allowed()});
  ASSIGN_OR_RETURN(const ledger::WriteResult result, campaign_->Write(member_, options, plan));
  v1::AllowBotResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

}  // namespace muster
