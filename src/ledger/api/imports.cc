// Importing a campaign from an archive.
#include <algorithm>

#include "base/settings.h"
#include "base/status.h"
#include "ledger/api/campaigns.h"
#include "ledger/campaigns/copies.h"
#include "ledger/campaigns/creation.h"
#include "ledger/core.h"
#include "ledger/log/replayer.h"
#include "ledger/write/builtin_commands.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// Checks an event's settings as if they had been given on this server. `before` precedes it.
absl::Status CheckSettingsIn(const v1::PlayEvent& event, const v1::Entry& entry,
                             const Position& before, const Rulebook& rulebook) {
  v1::Event builtin;
  if (!event.payload().UnpackTo(&builtin)) return absl::OkStatus();
  if (builtin.has_started()) {
    RETURN_IF_ERROR(CheckCommonSettings(builtin.started().settings()));
    return rulebook.Check(builtin.started().settings());
  }
  if (!before.started() || (!builtin.has_settings_changed() && !builtin.has_seat_set()))
    return absl::OkStatus();
  const v1::Settings settings = builtin.has_seat_set()
                                    ? WithSeat(before.settings(), builtin.seat_set())
                                    : builtin.settings_changed().settings();
  RETURN_IF_ERROR(CheckCommonSettings(settings));
  const Context context =
      before.ContextFor(TimeOf(entry), entry.actor(), {.sees_everything = true});
  return entry.play().command().Is<v1::Command>()
             ? before.game().CheckSettings(settings, context)
             : before.game().CheckOwnSettings(settings, context);
}

// A replay takes any settings, but play trusts them: one out of range could stop the server. The
// archive must have been verified.
absl::Status ReplayPlayable(const Archive& archive, const Rulebook& rulebook, History& history) {
  Replayer replayer(history);
  for (const SharedBytes& bytes : archive.entries) {
    ASSIGN_OR_RETURN(const LogEntry log_entry, Decode(bytes, history.log().fingerprint()));
    absl::Status checked;
    RETURN_IF_ERROR(
        replayer.Replay(log_entry, [&](const v1::PlayEvent& event, const Position& before) {
          checked.Update(CheckSettingsIn(event, log_entry.entry, before, rulebook));
        }));
    if (!checked.ok()) {
      return Invalid("BAD_ARCHIVE", "the archive cannot be played with the settings in ",
                     Ref(log_entry.entry.number()), ": ", checked.message())
          .Try("another copy of it");
    }
  }
  return absl::OkStatus();
}

// Gives an import seeds of its own. The archive's public seed is revealed only if the original
// replaced it as the archive was taken: otherwise the original may still be rolling with it.
void ReplaceImportedSeeds(Transaction& transaction) {
  const Log& log = transaction.history().log();
  const v1::Entry last = log[log.head()].Parse();
  if (last.record().has_copied() && last.request().entries() > 1) {
    transaction.RotateSeeds();
  } else {
    transaction.MakeSeeds(transaction.next_number());
    transaction.AddSeeded();
  }
}

// The archive's entries, which `history` holds, and then the records of the import.
absl::StatusOr<Write> PrepareImport(const LedgerCore& core, const Archive& archive,
                                    const History& history) {
  Seeds seeds{history.records().seedings().back()};
  const v1::Seeded in_use = history.log().SeededAt(seeds.seeded_at);
  std::vector<Blob> blobs;
  for (const std::string& seed : archive.seeds) {
    blobs.push_back({BlobKind::kSeed, Sha256(seed), seed});
    if (blobs.back().sha256 == in_use.public_seed_hash()) seeds.for_public_rolls = seed;
  }

  Transaction transaction(history, core.options(), {OwnerMember()},
                          WriteBase::EndOf(history, std::move(seeds)));
  v1::Entry imported = transaction.NewEntry();
  imported.mutable_record()->mutable_imported();
  transaction.AddRecord(std::move(imported));
  if (!history.records().secrets_are_open()) ReplaceImportedSeeds(transaction);
  ASSIGN_OR_RETURN(PreparedWrite prepared, transaction.Finish({}));
  PrependLog(history.log(), prepared.write);
  std::ranges::move(blobs, std::back_inserter(prepared.write.blobs));
  for (const LazyFile& file : archive.attachments) {
    if (history.log().attachments().IsStored(file.sha256)) prepared.write.files.push_back(file);
  }
  if (!archive.drafts.empty()) prepared.write.drafts = archive.drafts;
  return std::move(prepared.write);
}

// Where an import's first write ended, whatever has been played since.
v1::Head HeadAfterImport(const Campaign& campaign, int64_t archived) {
  return campaign.WithHistory([&](const History& history) {
    return WriteResultFrom(history, std::min(archived + 1, history.log().head()), {}).End();
  });
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::ImportResponse> Ledger::Import(const std::string& token,
                                                  const v1::ImportRequest& request,
                                                  const Archive& archive) const {
  RETURN_IF_ERROR(CheckOwner(token, "import a campaign"));
  const v1::AuditReport report = Verify(archive, core_->rulebook());
  if (!report.faults().empty()) {
    const v1::Fault& fault = report.faults(0);
    return Invalid("BAD_ARCHIVE", "the archive fails its ", fault.check(), " check at ",
                   ledger::Ref(fault.entry()), ": ", fault.sentence())
        .TryTyping("musterd verify ARCHIVE");
  }
  auto history = std::make_unique<ledger::History>(core_->rulebook());
  RETURN_IF_ERROR(ledger::ReplayPlayable(archive, core_->rulebook(), *history));
  if (const absl::Status drafts = ledger::SeatDrafts::Parse(archive.drafts).status();
      !drafts.ok()) {
    return Invalid("BAD_ARCHIVE", "in the archive, ", drafts.message()).Try("another copy of it");
  }
  const std::string& name = request.name().empty() ? archive.name : request.name();
  v1::Request identity;
  identity.set_id(request.request_id());
  identity.set_digest(Sha256(archive.fingerprint + name));
  ASSIGN_OR_RETURN(const auto row,
                   ledger::NewCampaignRow(core_->store(), core_->options(), name, identity));
  const absl::StatusOr<bool> created = ledger::WasCreatedBySameRequest(core_->store(), row);
  if (DetailOf(created.status()).reason() == "NAME_TAKEN") {
    return Refusal(created.status()).TryTyping("muster import ARCHIVE --name NEW");
  }
  RETURN_IF_ERROR(created.status());
  v1::ImportResponse response;
  *response.mutable_campaign() = ledger::ShowCampaign(row);
  *response.mutable_head() = report.head();
  if (request.validate_only()) return response;
  if (!*created) {
    ASSIGN_OR_RETURN(const Write write, ledger::PrepareImport(*core_, archive, *history));
    history.reset();
    RETURN_IF_ERROR(ledger::StoreNewCampaign(core_->store(), row, write));
    // It is not loaded, since the archive is still in memory. Another try may have been first.
    const auto stored = core_->store().ReadCampaign(row.id());
    if (stored.ok() && stored->invitation_key() == row.invitation_key()) {
      response.mutable_head()->set_number(write.entries.back().number);
      response.mutable_head()->set_hash(write.entries.back().hash);
      return response;
    }
  }
  ASSIGN_OR_RETURN(const auto imported, core_->campaigns().Get(row.id()));
  *response.mutable_head() = ledger::HeadAfterImport(*imported, report.head().number());
  return response;
}

}  // namespace muster
