// Creating, describing and closing a campaign.
#include "ledger/api/campaigns.h"

#include <algorithm>
#include <set>

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/creation.h"
#include "ledger/core.h"
#include "ledger/read/disputes.h"
#include "ledger/write/builtin_commands.h"
#include "ledger/write/decide.h"
#include "muster/ledger.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// The modules that the settings' rule system can be played with, in its order.
absl::StatusOr<std::vector<std::string>> ModulesOnOffer(const Rulebook& rulebook,
                                                        v1::Settings& settings) {
  std::vector<Named> systems;
  for (const Preset& preset : rulebook.presets()) {
    if (std::ranges::count(systems, preset.system, &Named::id) == 0) {
      systems.push_back({preset.system});
    }
  }
  const absl::StatusOr<std::string> system = MatchName(settings.system(), systems, "rule system");
  if (!system.ok()) return Refusal(system.status()).Field("system");
  settings.set_system(*system);
  return std::ranges::find(rulebook.presets(), *system, &Preset::system)->modules;
}

absl::Status ChooseModules(const Rulebook& rulebook, const v1::CreateCampaignRequest& request,
                           v1::Settings& settings) {
  ASSIGN_OR_RETURN(const std::vector<std::string> offered, ModulesOnOffer(rulebook, settings));
  std::vector<Named> known;
  known.reserve(offered.size());
  for (const std::string& module : offered) known.push_back({module});
  settings.mutable_modules()->MergeFrom(request.modules());
  std::set<std::string> on;
  for (const std::string& typed : settings.modules()) {
    const absl::StatusOr<std::string> module = MatchName(typed, known, "module");
    if (!module.ok()) return Refusal(module.status()).Field("modules");
    on.insert(*module);
  }
  for (const std::string& typed : request.without_modules()) {
    const absl::StatusOr<std::string> module = MatchName(typed, known, "module");
    if (!module.ok()) return Refusal(module.status()).Field("without_modules");
    on.erase(*module);
  }

  settings.clear_modules();
  auto& sections = *settings.mutable_sections();
  for (const std::string& module : offered) {
    if (on.contains(module)) {
      settings.add_modules(module);
      continue;
    }
    const auto off = [&](const auto& section) { return SectionName(section) == module; };
    sections.erase(std::remove_if(sections.begin(), sections.end(), off), sections.end());
  }
  return absl::OkStatus();
}

absl::StatusOr<PreparedWrite> PrepareCampaign(const LedgerCore& core,
                                              const v1::CreateCampaignRequest& request,
                                              v1::Settings settings) {
  RETURN_IF_ERROR(PrepareSettings(core.rulebook(), request, settings));
  RETURN_IF_ERROR(CheckSeatNamesDiffer(settings));
  NewCampaign new_campaign{std::move(settings), IdentityOf(request), request.validate_only()};
  if (request.has_map_picture()) *new_campaign.files.Add() = request.map_picture();
  return PrepareFirstWrite(core, new_campaign, [](Transaction&) {});
}

absl::Status CheckClosing(v1::Closing closing, const RecordState& records, const LedgerCore& core) {
  if (!v1::Closing_IsValid(closing)) {
    return Invalid("BAD_CLOSING", "a campaign is closed either as finished or as moved")
        .Field("closing");
  }
  if (closing != v1::CLOSING_UNSPECIFIED) return absl::OkStatus();
  ASSIGN_OR_RETURN(const bool backed_up, core.WasBackedUp());
  if (records.copied_at() == 0 && !backed_up) return absl::OkStatus();
  const std::string sign = records.copied_at() == 0 ? "this server has been backed up"
                                                    : "see " + Ref(records.copied_at());
  return Refuse("COPY_IN_PLAY", "another copy of this campaign may still be in play (", sign,
                "), and closing this one would show its secrets too")
      .Field("closing")
      .TryTyping(
          "muster close --moved, which reveals nothing, or --finished if no copy is in play");
}

// Every private seed, and then each public one that is still hidden.
absl::Status RevealSeeds(const Campaign& campaign, const Transaction& transaction,
                         v1::Closed& closed) {
  const RecordState& records = transaction.history().records();
  for (const bool is_private : {true, false}) {
    for (const int64_t seeded_at : records.seedings()) {
      if (!is_private && records.IsPublicSeedRevealed(seeded_at)) continue;
      const v1::Seeded seeded = transaction.history().log().SeededAt(seeded_at);
      const std::string& hash = is_private ? seeded.private_seed_hash() : seeded.public_seed_hash();
      ASSIGN_OR_RETURN(const std::string seed, campaign.ReadBlob(BlobKind::kSeed, hash));
      v1::RevealedSeed& revealed = *closed.add_revealed();
      revealed.set_seeded_at(seeded_at);
      revealed.set_for_private_rolls(is_private);
      if (!transaction.preview()) revealed.set_seed(seed);
    }
  }
  return absl::OkStatus();
}

absl::Status PlanClosing(const v1::CloseCampaignRequest& request, const LedgerCore& core,
                         const Campaign& campaign, Transaction& transaction) {
  RETURN_IF_ERROR(CheckClosing(request.closing(), transaction.history().records(), core));
  ASSIGN_OR_RETURN(v1::Entry entry, transaction.NewEntry(request.reason(), "the reason"));
  v1::Closed& closed = *entry.mutable_record()->mutable_closed();
  closed.set_moved(request.closing() == v1::CLOSING_MOVED);
  if (!closed.moved()) RETURN_IF_ERROR(RevealSeeds(campaign, transaction, closed));
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

}  // namespace

v1::Campaign ShowCampaign(const store::v1::CampaignRow& row) {
  v1::Campaign campaign;
  campaign.set_id(row.id());
  campaign.set_name(NameOf(row));
  return campaign;
}

absl::Status PrepareSettings(const Rulebook& rulebook, const v1::CreateCampaignRequest& request,
                             v1::Settings& settings) {
  RETURN_IF_ERROR(ChooseModules(rulebook, request, settings));
  RETURN_IF_ERROR(ChangeSettings(request.settings(), settings));
  RETURN_IF_ERROR(CheckCommonSettings(settings));
  return rulebook.Check(settings);
}

absl::StatusOr<PreparedWrite> PrepareFirstWrite(const LedgerCore& core,
                                                const NewCampaign& new_campaign,
                                                absl::FunctionRef<void(Transaction&)> more) {
  const History nothing(core.rulebook());
  const Caller owner{OwnerMember(),
                     {.sees_everything = IsNeutralReferee(OwnerMember(), new_campaign.settings)}};
  Transaction transaction(nothing, core.options(), owner, WriteBase::EndOf(nothing),
                          {.preview = new_campaign.preview});
  transaction.MakeSeeds(/*seeded_at=*/2);  // The opening may roll.
  ASSIGN_OR_RETURN(v1::Entry first,
                   transaction.NewEntry(new_campaign.note, "the note", new_campaign.files));
  ASSIGN_OR_RETURN(PendingEntry start,
                   DecideStart(transaction, std::move(first), new_campaign.settings));
  transaction.AddPlay(std::move(start));
  transaction.AddSeeded();
  more(transaction);
  return transaction.Finish(new_campaign.request);
}

}  // namespace ledger

absl::StatusOr<v1::CreateCampaignResponse> Ledger::CreateCampaign(
    const std::string& token, const v1::CreateCampaignRequest& request,
    v1::Settings settings) const {
  RETURN_IF_ERROR(CheckOwner(token, "create a campaign"));
  ASSIGN_OR_RETURN(const auto row,
                   ledger::NewCampaignRow(core_->store(), core_->options(), request.name(),
                                          ledger::IdentityOf(request)));
  v1::CreateCampaignResponse response;
  *response.mutable_campaign() = ledger::ShowCampaign(row);
  ASSIGN_OR_RETURN(const bool created, ledger::WasCreatedBySameRequest(core_->store(), row));
  if (!created) {
    ASSIGN_OR_RETURN(auto prepared, ledger::PrepareCampaign(*core_, request, std::move(settings)));
    if (request.validate_only()) {
      *response.mutable_entries() = prepared.result.Shown();
      *response.mutable_view() =
          ShowView(*prepared.result.after, core_->options().clock(), prepared.result.viewer);
      return response;
    }
    RETURN_IF_ERROR(ledger::StoreNewCampaign(core_->store(), row, std::move(prepared.write)));
  }
  ASSIGN_OR_RETURN(const auto campaign, core_->campaigns().Get(row.id()));
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign->Read(ledger::kOwner));
  *response.mutable_entries() = WriteResultFrom(handle.history, 1, handle.caller.viewer).Shown();
  return response;
}

absl::StatusOr<v1::GetCampaignResponse> Session::GetCampaign(const v1::GetCampaignRequest&) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle,
                   campaign_->Read(member_, ledger::Access::kPublic));
  const ledger::RecordState& records = handle.history.records();
  v1::GetCampaignResponse response;
  *response.mutable_campaign() = ledger::ShowCampaign(campaign_->row());
  response.mutable_campaign()->set_name(campaign_->NameIn(handle.history));
  *response.mutable_caller() = handle.caller.member;
  response.set_sees_everything(handle.caller.viewer.sees_everything);
  response.set_closed(records.closed());
  response.set_moved(records.moved());
  response.set_published(records.published());
  response.set_members_unconfirmed(records.HasUnconfirmedMembers());
  *response.mutable_head() = handle.log().Head();
  *response.mutable_seats() = handle.history.position()->settings().seats();
  const ledger::AttachmentIndex& files = handle.log().attachments();
  auto pictures = handle.log()[records.map_picture_entry()].Parse().attachments();
  files.MarkWithdrawn(records.map_picture_entry(), pictures);
  if (!pictures.empty()) {
    *response.mutable_map_picture() = pictures[0];
    response.set_map_picture_entry(records.map_picture_entry());
  }
  for (const ledger::DisputeIndex& dispute : records.disputes()) {
    if (dispute.ruling != 0) continue;
    response.set_open_dispute_count(response.open_dispute_count() + 1);
    if (response.open_disputes_size() == limits::kRemarksShown) continue;
    *response.add_open_disputes() = ShowDisputeWithoutComments(handle.history, dispute);
  }
  return response;
}

absl::StatusOr<v1::Settings> Session::GetSettings(const v1::GetSettingsRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(const ledger::ResolvedMoment resolved, handle.Find(request.at()));
  return resolved.position->settings();
}

absl::StatusOr<v1::CloseCampaignResponse> Session::CloseCampaign(
    const v1::CloseCampaignRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanClosing(request, *core_, *campaign_, transaction);
  };
  ASSIGN_OR_RETURN(
      const ledger::WriteResult result,
      campaign_->Write(
          member_,
          ledger::WriteOptionsOf(request, {.referee_to = "close a campaign", .quota = false}),
          plan));
  v1::CloseCampaignResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

}  // namespace muster
