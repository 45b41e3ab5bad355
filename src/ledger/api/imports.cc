// A campaign coming in from an archive.
#include <algorithm>

#include "base/status.h"
#include "ledger/campaigns/campaign_cache.h"
#include "ledger/campaigns/copies.h"
#include "ledger/write/builtin_commands.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// Holds an event's settings to the checks that they would have met here. `before` precedes it.
absl::Status CheckSettingsIn(const v1::PlayEvent& event, const v1::Entry& entry,
                             const Position& before, const Rulebook& rulebook) {
  v1::Event own;
  if (!event.payload().UnpackTo(&own)) return absl::OkStatus();
  if (own.has_started()) {
    RETURN_IF_ERROR(CheckCommonSettings(own.started().settings()));
    return rulebook.Check(own.started().settings());
  }
  if (!own.has_settings_changed()) return absl::OkStatus();
  const v1::Settings& settings = own.settings_changed().settings();
  RETURN_IF_ERROR(CheckCommonSettings(settings));
  return before.game().CheckSettings(
      settings, before.ContextFor(TimeOf(entry), entry.actor(), {.sees_everything = true}));
}

// A replay takes any settings, but play trusts them: one out of range could stop the server. The
// copy must have been verified.
absl::Status ReplayPlayable(const Archive& copy, const Rulebook& rulebook, History& history) {
  for (const std::string& bytes : copy.entries) {
    ASSIGN_OR_RETURN(const Logged logged, Decode(bytes, history.log().fingerprint()));
    absl::Status checked;
    RETURN_IF_ERROR(history.Replay(logged, [&](const v1::PlayEvent& event, const Position& before) {
      checked.Update(CheckSettingsIn(event, logged.entry, before, rulebook));
    }));
    if (!checked.ok()) {
      return Invalid("BAD_ARCHIVE", "the archive cannot be played with the settings in ",
                     Ref(logged.entry.number()), ": ", checked.message())
          .Try("another copy of it");
    }
  }
  return absl::OkStatus();
}

// Gives an import seeds of its own. The archive's public seed is revealed only if the original
// replaced it as the archive was taken: otherwise the original may still be rolling with it.
void ReplaceImportedSeeds(Transaction& transaction) {
  const Log& log = transaction.history().log();
  const v1::Entry& last = log[log.head()].entry;
  if (last.record().has_copied() && last.request().entries() > 1) {
    transaction.RotateSeeds();
  } else {
    transaction.MakeSeeds(transaction.next_number());
    transaction.AddSeeded();
  }
}

// The archive's entries, which `history` holds, and then the records of its coming in.
absl::StatusOr<Write> PrepareImport(const Shelf& shelf, const Archive& copy,
                                    const History& history) {
  Seeds seeds{history.registry().seedings().back()};
  const v1::Seeded& in_use = history.log()[seeds.seeded_at].entry.record().seeded();
  std::vector<Blob> blobs;
  for (const std::string& seed : copy.seeds) {
    blobs.push_back({BlobKind::kSeed, Sha256(seed), seed});
    if (blobs.back().sha256 == in_use.public_seed_hash()) seeds.for_public_rolls = seed;
  }

  Transaction transaction(history, shelf.options(), {OwnerMember()}, std::move(seeds),
                          /*preview=*/false);
  v1::Entry imported = transaction.NewEntry();
  imported.mutable_record()->mutable_imported();
  transaction.AddRecord(std::move(imported));
  if (!history.registry().secrets_are_open()) ReplaceImportedSeeds(transaction);
  ASSIGN_OR_RETURN(Transaction::Sealed sealed, transaction.Seal({}));
  PrependLog(history.log(), sealed.write);
  std::ranges::move(blobs, std::back_inserter(sealed.write.blobs));
  for (const LazyFile& file : copy.attachments) {
    if (history.log().attachments().IsStored(file.sha256)) sealed.write.files.push_back(file);
  }
  if (!copy.drafts.empty()) sealed.write.drafts = copy.drafts;
  return std::move(sealed.write);
}

// Where an import's first write ended, whatever has been played since.
v1::Head HeadAfterImport(const Campaign& campaign, int64_t archived) {
  return campaign.Consult([&](const History& history) {
    const Receipt receipt = ReceiptFrom(history, std::min(archived + 1, history.log().head()), {});
    v1::Head head;
    head.set_number(receipt.entries.back()->entry.number());
    head.set_hash(receipt.entries.back()->hash);
    return head;
  });
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::ImportResponse> Ledger::Import(const std::string& token,
                                                  const v1::ImportRequest& request,
                                                  const Archive& copy) const {
  RETURN_IF_ERROR(CheckOwner(token, "import a campaign"));
  const v1::AuditReport report = Verify(copy, shelf_->rulebook());
  if (!report.faults().empty()) {
    const v1::Fault& fault = report.faults(0);
    return Invalid("BAD_ARCHIVE", "the archive fails its ", fault.check(), " check at ",
                   ledger::Ref(fault.entry()), ": ", fault.sentence())
        .Try("musterd verify ARCHIVE");
  }
  auto history = std::make_unique<ledger::History>(shelf_->rulebook());
  RETURN_IF_ERROR(ledger::ReplayPlayable(copy, shelf_->rulebook(), *history));
  if (const absl::Status drafts = ledger::SeatDrafts::Parse(copy.drafts).status(); !drafts.ok()) {
    return Invalid("BAD_ARCHIVE", "in the archive, ", drafts.message()).Try("another copy of it");
  }
  const std::string& name = request.name().empty() ? copy.name : request.name();
  v1::Request identity;
  identity.set_id(request.request_id());
  identity.set_digest(Sha256(copy.fingerprint + name));
  ASSIGN_OR_RETURN(const auto row, shelf_->NewRow(name, identity));
  const absl::StatusOr<bool> founded = shelf_->IsFounded(row);
  if (DetailOf(founded.status()).reason() == "NAME_TAKEN") {
    return Refusal(founded.status()).Try("muster import ARCHIVE --name NEW");
  }
  RETURN_IF_ERROR(founded.status());
  v1::ImportResponse response;
  *response.mutable_campaign() = ledger::ShowCampaign(row);
  *response.mutable_head() = report.head();
  if (request.validate_only()) return response;
  if (!*founded) {
    ASSIGN_OR_RETURN(Write write, ledger::PrepareImport(*shelf_, copy, *history));
    history.reset();  // The campaign is about to be loaded.
    RETURN_IF_ERROR(shelf_->Found(row, std::move(write)));
  }
  ASSIGN_OR_RETURN(const auto imported, shelf_->Get(row.id()));
  *response.mutable_head() = ledger::HeadAfterImport(*imported, report.head().number());
  return response;
}

}  // namespace muster
