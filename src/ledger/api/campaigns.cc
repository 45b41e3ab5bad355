// A campaign's beginning and end.
#include "ledger/api/campaigns.h"

#include <algorithm>
#include <set>

#include "base/names.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign_cache.h"
#include "ledger/write/builtin_commands.h"
#include "ledger/write/decide.h"
#include "muster/ledger.h"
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

absl::StatusOr<Transaction::Sealed> PrepareCampaign(const Shelf& shelf,
                                                    const v1::CreateCampaignRequest& request,
                                                    v1::Settings settings) {
  RETURN_IF_ERROR(PrepareSettings(shelf.rulebook(), request, settings));
  Founding founding{std::move(settings), IdentityOf(request), request.validate_only()};
  if (request.has_map_picture()) *founding.files.Add() = request.map_picture();
  return PrepareFounding(shelf, founding, [](Transaction&) {});
}

absl::Status CheckClosing(v1::Closing closing, const Registry& registry, const Shelf& shelf) {
  if (!v1::Closing_IsValid(closing)) {
    return Invalid("BAD_CLOSING", "a campaign is closed either as finished or as moved")
        .Field("closing");
  }
  if (closing != v1::CLOSING_UNSPECIFIED) return absl::OkStatus();
  ASSIGN_OR_RETURN(const bool backed_up, shelf.WasBackedUp());
  if (registry.copied_at() == 0 && !backed_up) return absl::OkStatus();
  const std::string sign = registry.copied_at() == 0 ? "this server has been backed up"
                                                     : "see " + Ref(registry.copied_at());
  return Refuse("COPY_IN_PLAY", "another copy of this campaign may still be in play (", sign,
                "), and closing this one would show its secrets too")
      .Field("closing")
      .Try("muster close --moved, which reveals nothing, or --finished if no copy is in play");
}

// Every private seed, and then each public one that is still hidden.
absl::Status RevealSeeds(const Campaign& campaign, const Transaction& transaction,
                         v1::Closed& closed) {
  const Registry& registry = transaction.history().registry();
  for (const bool is_private : {true, false}) {
    for (const int64_t seeded_at : registry.seedings()) {
      if (!is_private && registry.IsPublicSeedRevealed(seeded_at)) continue;
      const v1::Seeded& seeded = transaction.history().log()[seeded_at].entry.record().seeded();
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

absl::Status PlanClosing(const v1::CloseCampaignRequest& request, const Shelf& shelf,
                         const Campaign& campaign, Transaction& transaction) {
  RETURN_IF_ERROR(CheckClosing(request.closing(), transaction.history().registry(), shelf));
  ASSIGN_OR_RETURN(v1::Entry entry, transaction.NewEntry(request.reason(), "the reason"));
  v1::Closed& closed = *entry.mutable_record()->mutable_closed();
  closed.set_moved(request.closing() == v1::CLOSING_MOVED);
  if (!closed.moved()) RETURN_IF_ERROR(RevealSeeds(campaign, transaction, closed));
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

}  // namespace

absl::Status PrepareSettings(const Rulebook& rulebook, const v1::CreateCampaignRequest& request,
                             v1::Settings& settings) {
  RETURN_IF_ERROR(ChooseModules(rulebook, request, settings));
  RETURN_IF_ERROR(ChangeSettings(request.settings(), settings));
  RETURN_IF_ERROR(CheckCommonSettings(settings));
  return rulebook.Check(settings);
}

absl::StatusOr<Transaction::Sealed> PrepareFounding(const Shelf& shelf, const Founding& founding,
                                                    absl::FunctionRef<void(Transaction&)> more) {
  const History nothing(shelf.rulebook());
  const Caller owner{OwnerMember(),
                     {.sees_everything = IsNeutralReferee(OwnerMember(), founding.settings)}};
  Transaction transaction(nothing, shelf.options(), owner, Seeds(), founding.preview);
  transaction.MakeSeeds(/*seeded_at=*/2);  // The opening may roll.
  ASSIGN_OR_RETURN(v1::Entry first,
                   transaction.NewEntry(founding.note, "the note", founding.files));
  ASSIGN_OR_RETURN(Step start, DecideStart(transaction, std::move(first), founding.settings));
  transaction.AddPlay(std::move(start));
  transaction.AddSeeded();
  more(transaction);
  return transaction.Seal(founding.request);
}

}  // namespace ledger

absl::StatusOr<v1::CreateCampaignResponse> Ledger::CreateCampaign(
    const std::string& token, const v1::CreateCampaignRequest& request,
    v1::Settings settings) const {
  RETURN_IF_ERROR(CheckOwner(token, "create a campaign"));
  ASSIGN_OR_RETURN(const auto row, shelf_->NewRow(request.name(), ledger::IdentityOf(request)));
  v1::CreateCampaignResponse response;
  *response.mutable_campaign() = ledger::ShowCampaign(row);
  ASSIGN_OR_RETURN(const bool founded, shelf_->IsFounded(row));
  if (!founded) {
    ASSIGN_OR_RETURN(auto sealed, ledger::PrepareCampaign(*shelf_, request, std::move(settings)));
    if (request.validate_only()) {
      *response.mutable_entries() = sealed.receipt.Shown();
      *response.mutable_view() =
          ShowView(*sealed.receipt.after, shelf_->options().clock(), sealed.receipt.viewer);
      return response;
    }
    RETURN_IF_ERROR(shelf_->Found(row, std::move(sealed.write)));
  }
  ASSIGN_OR_RETURN(const auto campaign, shelf_->Get(row.id()));
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign->Read(ledger::kOwner));
  *response.mutable_entries() = ReceiptFrom(reading.history, 1, reading.caller.viewer).Shown();
  return response;
}

absl::StatusOr<v1::GetCampaignResponse> Session::GetCampaign(const v1::GetCampaignRequest&) const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  const ledger::Registry& registry = reading.history.registry();
  v1::GetCampaignResponse response;
  *response.mutable_campaign() = ledger::ShowCampaign(campaign_->row());
  *response.mutable_caller() = reading.caller.member;
  response.set_sees_everything(reading.caller.viewer.sees_everything);
  response.set_closed(registry.closed());
  response.set_moved(registry.moved());
  response.set_members_unconfirmed(registry.HasUnconfirmedMembers());
  *response.mutable_head() = reading.log().Head();
  *response.mutable_seats() = reading.history.position()->settings().seats();
  const ledger::AttachmentIndex& files = reading.log().attachments();
  auto pictures = reading.log()[1].entry.attachments();
  files.MarkWithdrawn(1, pictures);
  if (!pictures.empty()) *response.mutable_map_picture() = pictures[0];
  for (const v1::Dispute& dispute : registry.disputes()) {
    if (dispute.has_ruling()) continue;
    v1::Dispute& shown = *response.add_open_disputes() = dispute;
    shown.clear_comments();
    files.MarkWithdrawn(shown);
  }
  return response;
}

absl::StatusOr<v1::Settings> Session::GetSettings(const v1::GetSettingsRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  ASSIGN_OR_RETURN(const ledger::Past past, reading.Find(request.at()));
  return past.position->settings();
}

absl::StatusOr<v1::CloseCampaignResponse> Session::CloseCampaign(
    const v1::CloseCampaignRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanClosing(request, *shelf_, *campaign_, transaction);
  };
  ASSIGN_OR_RETURN(
      const ledger::Receipt receipt,
      campaign_->Write(member_, ledger::TermsOf(request, {.referee_to = "close a campaign"}),
                       plan));
  v1::CloseCampaignResponse response;
  *response.mutable_entries() = receipt.Shown();
  return response;
}

}  // namespace muster
