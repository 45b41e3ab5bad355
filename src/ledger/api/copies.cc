// Campaigns going out and coming in: archives, transcripts and forks.
#include <algorithm>
#include <set>

#include "base/status.h"
#include "ledger/accounts.h"
#include "ledger/commands.h"
#include "ledger/filter.h"
#include "ledger/pictures/pictures.h"
#include "ledger/shelf.h"
#include "ledger/withdrawals.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// Lets every member know that someone holds the secrets, unless they all do.
void AddCopied(const std::string& fork, Transaction& transaction) {
  if (transaction.history().registry().secrets_are_open()) return;
  v1::Entry entry = transaction.NewEntry();
  entry.mutable_record()->mutable_copied()->set_fork(fork);
  transaction.AddRecord(std::move(entry));
}

// The drafts as they are now. A retry by someone who has been sealed since must not get those.
absl::StatusOr<std::string> DraftsFor(const Campaign& campaign, const std::string& member) {
  ASSIGN_OR_RETURN(const Reading reading, campaign.Read(member));
  return reading.caller.viewer.sees_everything ? reading.seat_drafts.SerializeOrders() : "";
}

Entries EntriesThrough(const Campaign& campaign, int64_t last) {
  return campaign.Consult([&](const History& history) {
    return Entries(history.log().entries().begin(), history.log().entries().begin() + last);
  });
}

bool IsErased(const Campaign& campaign, const std::string& sha256) {
  return campaign.Consult(
      [&](const History& history) { return !history.log().attachments().IsStored(sha256); });
}

// The files of a copy whose index is `index`.
absl::StatusOr<std::vector<Blob>> ReadFiles(const Campaign& campaign,
                                            const AttachmentIndex& index) {
  std::vector<Blob> files;
  std::set<std::string> seen;
  for (const auto& [ref, file] : index.files()) {
    const std::string& sha256 = file.sha256;
    if (file.withdrawn_in != 0 || !seen.insert(sha256).second) continue;
    absl::StatusOr<std::string> content = campaign.ReadBlob(BlobKind::kAttachment, sha256);
    if (!content.ok() && IsErased(campaign, sha256)) {
      return Refuse("FILE_WITHDRAWN", "a file has been withdrawn since this copy was asked for")
          .Try("the same again, with a new request id");
    }
    RETURN_IF_ERROR(content.status());
    files.push_back({BlobKind::kAttachment, sha256, *std::move(content)});
  }
  return files;
}

// An archive must hold each file as it was stored, even a picture that was stored with its
// metadata.
absl::Status CheckFitForAnyMember(const std::vector<Blob>& files, const AttachmentIndex& index) {
  for (const Blob& blob : files) {
    const absl::StatusOr<std::string> cleaned = RemovePictureMetadata("", blob.content);
    if (cleaned.ok() && *cleaned == blob.content) continue;
    const auto holder = std::ranges::find_if(index.files(), [&](const auto& file) {
      return file.second.sha256 == blob.sha256 && file.second.withdrawn_in == 0;
    });
    return Forbid("PICTURE_HAS_METADATA", "a picture in ", Ref(holder->first.entry),
                  " may say where it was taken, so only a referee may take an archive")
        .Try("asking its sender or a referee to withdraw it");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> ReadSeeds(const Campaign& campaign,
                                                   const Entries& entries) {
  Registry registry;
  for (const auto& logged : entries) registry.Add(logged->entry);
  std::vector<std::string> seeds;
  for (const int64_t seeded_at : registry.seedings()) {
    const v1::Seeded& seeded = entries[seeded_at - 1]->entry.record().seeded();
    for (const std::string& hash : {seeded.public_seed_hash(), seeded.private_seed_hash()}) {
      ASSIGN_OR_RETURN(seeds.emplace_back(), campaign.ReadBlob(BlobKind::kSeed, hash));
    }
  }
  return seeds;
}

// Makes a write that follows `log` into one that founds a campaign with it.
void PrependLog(const Log& log, Write& write) {
  std::vector<StoredEntry> stored;
  stored.reserve(log.entries().size() + write.entries.size());
  for (const auto& logged : log.entries()) {
    stored.push_back({logged->entry.number(), logged->bytes, logged->hash});
  }
  std::ranges::move(write.entries, std::back_inserter(stored));
  write.entries = std::move(stored);
}

// The copied entries, and then what makes them a campaign of their own. No seed goes with them, so
// the fork tells nothing of the original's dice.
absl::StatusOr<Write> PrepareFork(const Shelf& shelf, const Campaign& original,
                                  const Entries& copied, const store::v1::CampaignRow& row,
                                  const Caller& caller, const std::string& caller_token) {
  History history(shelf.rulebook());
  for (const auto& logged : copied) RETURN_IF_ERROR(history.Replay(*logged));
  Transaction transaction(history, shelf.options(), caller, Seeds(), /*preview=*/false);
  v1::Entry forked = transaction.NewEntry();
  forked.mutable_record()->mutable_forked()->set_fingerprint(history.log().fingerprint());
  transaction.AddRecord(std::move(forked));
  transaction.MakeSeeds(transaction.next_number());
  transaction.AddSeeded();
  const AttachmentIndex index = RepeatWithdrawals(WithdrawalsOf(original), transaction);
  if (caller.member.id() != kOwner) {
    v1::Member referee = caller.member;
    referee.set_id("referee");
    transaction.AddInvited(referee, row, caller_token);
  }
  ASSIGN_OR_RETURN(Transaction::Sealed sealed, transaction.Seal({}));
  Write& write = sealed.write;
  PrependLog(history.log(), write);
  write.erased.clear();  // They are never stored.
  ASSIGN_OR_RETURN(std::vector<Blob> files, ReadFiles(original, index));
  std::ranges::move(files, std::back_inserter(write.blobs));
  return std::move(write);
}

// The last entry that a fork copies. `head` is the last before the request was first made.
absl::StatusOr<int64_t> ForkPoint(const History& history, const v1::Moment& at, int64_t head) {
  ASSIGN_OR_RETURN(const Past past, history.Find(at, absl::InfinitePast()));
  return std::min(past.entry, head);
}

// The token from the invitation that ended the fork's first write.
std::string ForkToken(const Campaign& fork, const std::string& caller_token) {
  return fork.Consult([&](const History& history) {
    const Receipt founding = ReceiptFrom(history, history.registry().forked_at(), {});
    const v1::Entry& last = founding.entries.back()->entry;
    return last.record().has_invited() ? TokenOf(last, fork.row(), caller_token) : "";
  });
}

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
absl::Status ReplayPlayable(const CampaignCopy& copy, const Rulebook& rulebook, History& history) {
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
absl::StatusOr<Write> PrepareImport(const Shelf& shelf, const CampaignCopy& copy,
                                    const History& history) {
  Seeds seeds{history.registry().seedings().back()};
  const v1::Seeded& in_use = history.log()[seeds.seeded_at].entry.record().seeded();
  std::vector<Blob> blobs;
  for (const std::string& seed : copy.seeds) {
    blobs.push_back({BlobKind::kSeed, Sha256(seed), seed});
    if (blobs.back().sha256 == in_use.public_seed_hash()) seeds.for_public_rolls = seed;
  }
  for (const std::string& file : copy.attachments) {
    const std::string sha256 = Sha256(file);
    if (history.log().attachments().IsStored(sha256)) {
      blobs.push_back({BlobKind::kAttachment, sha256, file});
    }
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

absl::StatusOr<CampaignCopy> Session::Copy(const v1::ExportRequest& request) const {
  bool by_referee = true;  // Only a referee's request is ever recorded, and so retried.
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    RETURN_IF_ERROR(RequireFullSight(transaction.caller(), "take an archive"));
    by_referee = transaction.caller().is_referee();
    ledger::AddCopied("", transaction);
    if (!transaction.history().registry().closed()) transaction.RotateSeeds();
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const ledger::Receipt receipt,
                   campaign_->Write(member_, ledger::TermsOf(request, {.open = false}), plan));
  CampaignCopy copy;
  if (request.validate_only()) return copy;
  // It ends at its `Copied` record, and so holds neither of the seeds that follow.
  const ledger::Entries entries =
      ledger::EntriesThrough(*campaign_, receipt.head + (receipt.entries.empty() ? 0 : 1));
  copy.name = campaign_->row().name();
  ledger::AttachmentIndex index;
  for (const auto& logged : entries) {
    copy.entries.push_back(logged->bytes);
    index.Add(logged->entry);
  }
  copy.fingerprint = entries.back()->hash;
  ASSIGN_OR_RETURN(copy.drafts, ledger::DraftsFor(*campaign_, member_));
  ASSIGN_OR_RETURN(copy.seeds, ledger::ReadSeeds(*campaign_, entries));
  ASSIGN_OR_RETURN(std::vector<Blob> files, ledger::ReadFiles(*campaign_, index));
  if (!by_referee) RETURN_IF_ERROR(ledger::CheckFitForAnyMember(files, index));
  for (Blob& file : files) copy.attachments.push_back(std::move(file.content));
  return copy;
}

absl::StatusOr<Transcript> Session::Transcribe() const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  Transcript transcript{campaign_->row().name()};
  for (int64_t number = 1; number <= reading.log().head(); ++number) {
    transcript.entries.push_back(ShowEntry(reading.log(), number, reading.caller.viewer));
  }
  const ledger::Position& position = *reading.history.position();
  for (const auto& [account, balance] :
       ledger::BalancesOf(position.game(), position.situation(), reading.now)) {
    transcript.balances.push_back(balance);
  }
  return transcript;
}

// Two writes: the original's record first, so that no copy can exist without it. If the second is
// lost, a retry finds the first and makes the copy.
absl::StatusOr<v1::ForkResponse> Session::Fork(const v1::ForkRequest& request) const {
  const auto terms = ledger::TermsOf(request, {.referee_to = "fork a campaign", .open = false});
  v1::Request identity = terms.request;
  identity.set_digest(Sha256(absl::StrCat(identity.digest(), campaign_->row().id(), "/", member_)));
  const absl::StatusOr<store::v1::CampaignRow> row = shelf_->NewRow(request.name(), identity);
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    RETURN_IF_ERROR(RequireFullSight(transaction.caller(), "fork a campaign"));
    RETURN_IF_ERROR(row.status());
    RETURN_IF_ERROR(transaction.history().Find(request.at(), transaction.now()).status());
    RETURN_IF_ERROR(shelf_->IsFounded(*row).status());
    ledger::AddCopied(row->id(), transaction);
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const ledger::Receipt receipt, campaign_->Write(member_, terms, plan));
  RETURN_IF_ERROR(row.status());
  v1::ForkResponse response;
  *response.mutable_campaign() = ledger::ShowCampaign(*row);
  if (request.validate_only()) return response;

  ASSIGN_OR_RETURN(const bool founded, shelf_->IsFounded(*row));
  if (!founded) {
    ledger::Caller caller;
    int64_t last = 0;
    {
      ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
      ASSIGN_OR_RETURN(last, ledger::ForkPoint(reading.history, request.at(), receipt.head));
      caller = reading.caller;
    }
    const ledger::Entries copied = ledger::EntriesThrough(*campaign_, last);
    ASSIGN_OR_RETURN(Write write,
                     ledger::PrepareFork(*shelf_, *campaign_, copied, *row, caller, token_));
    if (last == receipt.head) {
      ASSIGN_OR_RETURN(write.drafts, ledger::DraftsFor(*campaign_, member_));
    }
    RETURN_IF_ERROR(shelf_->Found(*row, std::move(write)));
  }
  // A file may have been withdrawn while the copy was being made.
  RETURN_IF_ERROR(ledger::WithdrawFromForks(*shelf_, *campaign_));
  ASSIGN_OR_RETURN(const auto fork, shelf_->Get(row->id()));
  response.set_token(ledger::ForkToken(*fork, token_));
  return response;
}

absl::StatusOr<v1::ImportResponse> Ledger::Import(const std::string& token,
                                                  const v1::ImportRequest& request,
                                                  const CampaignCopy& copy) const {
  RETURN_IF_ERROR(CheckOwner(token, "import a campaign"));
  const v1::AuditReport report = Verify(copy, shelf_->rulebook());
  if (!report.faults().empty()) {
    const v1::Fault& fault = report.faults(0);
    return Invalid("BAD_ARCHIVE", "the archive fails its ", fault.check(), " check at ",
                   ledger::Ref(fault.entry()), ": ", fault.sentence())
        .Try("musterd verify ARCHIVE");
  }
  ledger::History history(shelf_->rulebook());
  RETURN_IF_ERROR(ledger::ReplayPlayable(copy, shelf_->rulebook(), history));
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
    ASSIGN_OR_RETURN(Write write, ledger::PrepareImport(*shelf_, copy, history));
    RETURN_IF_ERROR(shelf_->Found(row, std::move(write)));
  }
  ASSIGN_OR_RETURN(const auto imported, shelf_->Get(row.id()));
  *response.mutable_head() = ledger::HeadAfterImport(*imported, report.head().number());
  return response;
}

}  // namespace muster
