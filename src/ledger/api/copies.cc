// Campaigns going out and coming in: archives, transcripts and forks.
#include <set>

#include "base/status.h"
#include "ledger/accounts.h"
#include "ledger/commands.h"
#include "ledger/filter.h"
#include "ledger/shelf.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// Lets every member know that someone holds the secrets. Once closed, they all do.
void AddCopied(const std::string& fork, Draft& draft) {
  if (draft.history().registry().closed()) return;
  v1::Entry entry = draft.NewEntry();
  entry.mutable_record()->mutable_copied()->set_fork(fork);
  draft.AddRecord(std::move(entry));
}

Entries EntriesThrough(const Campaign& campaign, int64_t last) {
  return campaign.Consult([&](const History& history) {
    return Entries(history.log().entries().begin(), history.log().entries().begin() + last);
  });
}

absl::StatusOr<std::vector<Blob>> ReadFiles(const Campaign& campaign, const Entries& entries) {
  std::vector<Blob> files;
  std::set<std::string> seen;
  for (const auto& logged : entries) {
    for (const v1::Attachment& file : logged->entry.attachments()) {
      if (!seen.insert(file.sha256()).second) continue;
      ASSIGN_OR_RETURN(std::string content,
                       campaign.ReadBlob(BlobKind::kAttachment, file.sha256()));
      files.push_back({BlobKind::kAttachment, file.sha256(), std::move(content)});
    }
  }
  return files;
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

// The copied entries, and then what makes them a campaign of their own. No seed goes with them, so
// the fork tells nothing of the original's dice.
absl::StatusOr<Write> DraftFork(const Shelf& shelf, const Campaign& original, const Entries& copied,
                                const store::v1::CampaignRow& row, const Caller& caller,
                                const std::string& caller_token) {
  History history(shelf.rulebook());
  std::vector<StoredEntry> stored;
  for (const auto& logged : copied) {
    RETURN_IF_ERROR(history.Replay(*logged));
    stored.push_back({logged->entry.number(), logged->bytes, logged->hash});
  }
  Draft draft(history, shelf.options(), caller, Seeds(), /*preview=*/false);
  v1::Entry forked = draft.NewEntry();
  forked.mutable_record()->mutable_forked()->set_fingerprint(history.log().fingerprint());
  draft.AddRecord(std::move(forked));
  draft.MakeSeeds(draft.next_number());
  draft.AddSeeded();
  if (caller.member.id() != kOwner) {
    v1::Member referee = caller.member;
    referee.set_id("referee");
    draft.AddInvited(referee, row, caller_token);
  }
  ASSIGN_OR_RETURN(Draft::Sealed sealed, draft.Seal({}));
  Write& write = sealed.write;
  write.entries.insert(write.entries.begin(), std::move_iterator(stored.begin()),
                       std::move_iterator(stored.end()));
  ASSIGN_OR_RETURN(std::vector<Blob> files, ReadFiles(original, copied));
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
absl::Status CheckPlayable(const CampaignCopy& copy, const Rulebook& rulebook) {
  History history(rulebook);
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

Write WriteOf(const CampaignCopy& copy) {
  Write write;
  std::string hash = ChainStart();
  for (const std::string& bytes : copy.entries) {
    hash = ChainHash(hash, Sha256(bytes));
    write.entries.push_back({std::ssize(write.entries) + 1, bytes, hash});
  }
  for (const std::string& seed : copy.seeds) {
    write.blobs.push_back({BlobKind::kSeed, Sha256(seed), seed});
  }
  for (const std::string& file : copy.attachments) {
    write.blobs.push_back({BlobKind::kAttachment, Sha256(file), file});
  }
  return write;
}

}  // namespace
}  // namespace ledger

absl::StatusOr<CampaignCopy> Session::Copy(const v1::ExportRequest& request) const {
  const auto plan = [](ledger::Draft& draft) -> absl::Status {
    RETURN_IF_ERROR(RequireFullSight(draft.caller(), "take an archive"));
    ledger::AddCopied("", draft);
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const ledger::Receipt receipt,
                   campaign_->Write(member_, ledger::TermsOf(request, {.open = false}), plan));
  CampaignCopy copy;
  if (request.validate_only()) return copy;
  const ledger::Entries entries =
      ledger::EntriesThrough(*campaign_, receipt.head + std::ssize(receipt.entries));
  copy.name = campaign_->row().name();
  for (const auto& logged : entries) copy.entries.push_back(logged->bytes);
  copy.fingerprint = entries.back()->hash;
  ASSIGN_OR_RETURN(copy.seeds, ledger::ReadSeeds(*campaign_, entries));
  ASSIGN_OR_RETURN(std::vector<Blob> files, ledger::ReadFiles(*campaign_, entries));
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
  const auto plan = [&](ledger::Draft& draft) -> absl::Status {
    RETURN_IF_ERROR(RequireFullSight(draft.caller(), "fork a campaign"));
    RETURN_IF_ERROR(row.status());
    RETURN_IF_ERROR(draft.history().Find(request.at(), draft.now()).status());
    RETURN_IF_ERROR(shelf_->IsFounded(*row).status());
    ledger::AddCopied(row->id(), draft);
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
                     ledger::DraftFork(*shelf_, *campaign_, copied, *row, caller, token_));
    RETURN_IF_ERROR(shelf_->Found(*row, std::move(write)));
  }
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
  RETURN_IF_ERROR(ledger::CheckPlayable(copy, shelf_->rulebook()));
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
  if (!*founded && !request.validate_only()) {
    RETURN_IF_ERROR(shelf_->Found(row, ledger::WriteOf(copy)));
  }
  v1::ImportResponse response;
  *response.mutable_campaign() = ledger::ShowCampaign(row);
  *response.mutable_head() = report.head();
  return response;
}

}  // namespace muster
