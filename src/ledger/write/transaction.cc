#include "ledger/write/transaction.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/names.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "ledger/access/filter.h"
#include "ledger/attachments/picture_metadata.h"
#include "ledger/read/compare.h"
#include "ledger/read/descriptions.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

constexpr size_t kSaltBytes = 16;

absl::Status CheckFile(const v1::File& file) {
  const std::string& name = file.name();
  RETURN_IF_ERROR(CheckName(name, "a file's name"));
  if (name.empty() || name == "." || name == ".." || name.find_first_of("/\\") != name.npos) {
    return Invalid("BAD_FILE_NAME", Quoted(name), " is not the name of a file")
        .Try("a name without any folder");
  }
  if (file.content().size() > limits::kFileBytes) {
    return Invalid("FILE_TOO_LARGE", Quoted(name), " is larger than ", limits::kFileBytes >> 20,
                   " MiB");
  }
  return absl::OkStatus();
}

}  // namespace

google::protobuf::RepeatedPtrField<v1::ShownEntry> Receipt::Shown() const {
  google::protobuf::RepeatedPtrField<v1::ShownEntry> shown;
  for (const auto& logged : entries) shown.Add(ShowEntry(*logged, viewer));
  return shown;
}

v1::Comparison Receipt::Change() const {
  return ComparePositions(*before, *after, TimeOf(entries.front()->entry), viewer);
}

Receipt ReceiptFrom(const History& history, int64_t first, const Viewer& viewer) {
  const Log& log = history.log();
  const int64_t last =
      std::clamp(first + log[first].entry.request().entries() - 1, first, log.head());
  return {.head = first - 1,
          .entries = {log.entries().begin() + first - 1, log.entries().begin() + last},
          .before = first == 1 ? nullptr : history.PositionAfter(first - 1),
          .after = history.PositionAfter(last),
          .viewer = viewer};
}

Transaction::Transaction(const History& history, const LedgerOptions& options, Caller caller,
                         Seeds seeds, bool preview, std::shared_ptr<const SeatDrafts> seat_drafts)
    : history_(history),
      options_(options),
      caller_(std::move(caller)),
      seeds_(std::move(seeds)),
      preview_(preview),
      now_(options.clock()),
      position_(history.position()),
      branch_(history.log().tip()),
      sealed_phase_(position_->SealedPhase()),
      seat_drafts_(std::move(seat_drafts)) {}

bool Transaction::HasRolled(const std::string& label) const {
  const std::optional<Recalled> earlier = history_.Recall(label);
  return labels_.contains(label) || (earlier.has_value() && earlier->entry <= branch_ &&
                                     history_.log().Stands(earlier->entry));
}

v1::Entry Transaction::NewEntry() const {
  v1::Entry entry;
  const timespec time = absl::ToTimespec(now_);
  entry.mutable_time()->set_seconds(time.tv_sec);
  entry.mutable_time()->set_nanos(static_cast<int32_t>(time.tv_nsec));
  *entry.mutable_actor() = caller_.AsSelf();
  *entry.mutable_note_audience() = Everyone();
  return entry;
}

absl::StatusOr<v1::Entry> Transaction::NewEntry(const std::string& note, absl::string_view what,
                                                const Files& files) {
  RETURN_IF_ERROR(CheckNote(note, what));
  files_ += files.size();
  if (files_ > limits::kFilesPerRequest) {
    return Invalid("TOO_MANY_FILES", "a request carries at most ", limits::kFilesPerRequest,
                   " files");
  }
  v1::Entry entry = NewEntry();
  entry.set_note(note);
  for (const v1::File& file : files) {
    RETURN_IF_ERROR(CheckFile(file));
    ASSIGN_OR_RETURN(std::string content, RemovePictureMetadata(file.name(), file.content()));
    v1::Attachment& attachment = *entry.add_attachments();
    attachment.set_name(file.name());
    attachment.set_sha256(Sha256(content));
    attachment.set_size(std::ssize(content));
    write_.blobs.push_back({BlobKind::kAttachment, attachment.sha256(), std::move(content)});
    new_file_bytes_ += attachment.size();
  }
  const int64_t stored_bytes = history_.log().attachments().stored_bytes();
  if (!files.empty() && stored_bytes + new_file_bytes_ > limits::kCampaignFileBytes) {
    return Refuse("FILES_FULL", "a campaign's files may come to ", limits::kCampaignFileBytes >> 20,
                  " MiB, and these would take it past that")
        .Try("smaller files, or a note that says where they are");
  }
  return entry;
}

absl::StatusOr<v1::Entry> Transaction::NewEntryWithReason(const std::string& reason,
                                                          const Files& files) {
  if (absl::StripAsciiWhitespace(reason).empty()) {
    return Invalid("NO_REASON", "this needs a reason, which every member can read")
        .Field("reason")
        .Try("--reason TEXT");
  }
  return NewEntry(reason, "the reason", files);
}

bool Transaction::PositionIsSpare() const {
  return !steps_.empty() && steps_.back().logged.entry.has_play() && !position_->is_checkpoint();
}

std::shared_ptr<Position> Transaction::SpendPosition() {
  if (!PositionIsSpare()) return std::make_shared<Position>(*position_);
  steps_.back().after = nullptr;
  return std::const_pointer_cast<Position>(position_);
}

void Transaction::Add(Step step) {
  if (PositionIsSpare()) steps_.back().after = nullptr;
  position_ = step.after;
  sealed_phase_ = position_->SealedPhase();
  v1::Entry& entry = step.logged.entry;
  entry.set_number(next_number());
  entry.set_turn(position_->ledger_state().turn);
  entry.set_salt(options_.random(kSaltBytes));
  step.logged.tip = position_->entry();
  steps_.push_back(std::move(step));
}

void Transaction::AddPlay(Step step) {
  for (const v1::Roll& roll : step.logged.entry.play().rolls()) labels_.insert(roll.label());
  const bool is_new = step.logged.entry.play().replaces() == 0;
  const std::string phase_before = sealed_phase_;
  Add(std::move(step));
  // What was drafted for a phase of this name on a void timeline is void too.
  if (is_new && sealed_phase_ != phase_before && seat_drafts_->HasPhase(sealed_phase_)) {
    ChangeSeatDrafts().DropPhase(sealed_phase_);
  }
}

absl::Status Transaction::AddSealedOrder(Step step) {
  v1::Entry& entry = step.logged.entry;
  entry.set_turn(position_->ledger_state().turn);
  ASSIGN_OR_RETURN(const int64_t sequence,
                   ChangeSeatDrafts().Add(entry, next_number() - 1, *position_, *step.after));
  sealed_orders_.push_back({sequence, ShowEntry(step.logged, caller_.viewer)});
  sealed_orders_.back().shown.set_draft(true);
  return absl::OkStatus();
}

SeatDrafts& Transaction::ChangeSeatDrafts() {
  if (changed_drafts_ == nullptr) {
    seat_drafts_ = changed_drafts_ = std::make_shared<SeatDrafts>(*seat_drafts_);
  }
  return *changed_drafts_;
}

int64_t Transaction::AddRecord(v1::Entry entry) {
  std::shared_ptr<const Position> after = position_;
  if (const std::optional<int64_t> to = NewTipOf(entry.record())) {
    after = history_.PositionAfter(*to);
    branch_ = *to;
  }
  Add({{std::move(entry)}, std::move(after)});
  return next_number() - 1;
}

v1::Record& Transaction::RecordAt(int64_t number) {
  return *steps_[number - history_.log().head() - 1].logged.entry.mutable_record();
}

void Transaction::RollBackTo(int64_t record) {
  steps_.resize(record - history_.log().head());
  position_ = steps_.back().after;
  sealed_phase_ = position_->SealedPhase();
}

void Transaction::MakeSeeds(int64_t seeded_at) {
  seeds_ = {seeded_at, options_.random(kHashBytes), options_.random(kHashBytes)};
}

void Transaction::AddSeeded(const std::vector<v1::RevealedSeed>& revealed) {
  v1::Entry entry = NewEntry();
  v1::Seeded& seeded = *entry.mutable_record()->mutable_seeded();
  seeded.mutable_revealed()->Add(revealed.begin(), revealed.end());
  if (!preview_) {
    seeded.set_public_seed_hash(Sha256(seeds_.for_public_rolls));
    seeded.set_private_seed_hash(Sha256(seeds_.for_private_rolls));
    write_.blobs.push_back({BlobKind::kSeed, seeded.public_seed_hash(), seeds_.for_public_rolls});
    write_.blobs.push_back({BlobKind::kSeed, seeded.private_seed_hash(), seeds_.for_private_rolls});
  }
  AddRecord(std::move(entry));
}

void Transaction::RotateSeeds() {
  v1::RevealedSeed old;
  old.set_seeded_at(seeds_.seeded_at);
  if (!preview_) old.set_seed(seeds_.for_public_rolls);  // After a preview it is still in use.
  MakeSeeds(next_number());
  const bool withheld = old.seeded_at() == history_.registry().shared_seeding();
  AddSeeded(withheld ? std::vector<v1::RevealedSeed>() : std::vector{old});
}

void Transaction::RotateSeedsIfTurnEnded() {
  const LedgerState& before = history_.position()->ledger_state();
  const LedgerState& after = position_->ledger_state();
  const bool played = position_->entry() > history_.log().head();  // A redo has no new turn.
  const bool rotated = seeds_.seeded_at > history_.log().head();
  if (!played || rotated) return;
  const bool turn_began = after.turn > before.turn && (after.turn > 1 || HasPublicRoll());
  if (turn_began || (after.ended && !before.ended)) RotateSeeds();
}

bool Transaction::HasPublicRoll() const {
  const auto rolls = [](const Logged& logged) { return !VisibleRolls(logged.entry, {}).empty(); };
  return std::ranges::any_of(steps_, rolls, &Step::logged) ||
         std::ranges::any_of(history_.log().entries(), [&](auto& one) { return rolls(*one); });
}

void Transaction::AddInvited(const v1::Member& member, const store::v1::CampaignRow& campaign,
                             const std::string& caller_token) {
  v1::Entry entry = NewEntry();
  *entry.mutable_record()->mutable_invited()->mutable_member() = member;
  AddRecord(std::move(entry));
  store::v1::TokenRow& row = write_.tokens.emplace_back();
  row.set_token_hash(Sha256(TokenOf(steps_.back().logged.entry, campaign, caller_token)));
  row.set_campaign(campaign.id());
  row.set_member(member.id());
}

void Transaction::AddDisputeOpened(v1::Entry entry, const v1::Subject& subject) {
  v1::DisputeOpened& opened = *entry.mutable_record()->mutable_dispute_opened();
  opened.set_dispute(absl::StrCat("dispute-", history_.registry().disputes().size() + ++disputes_));
  *opened.mutable_subject() = subject;
  AddRecord(std::move(entry));
}

void Transaction::SealSeatDrafts(const v1::Request& request, Sealed& sealed) {
  auto& drafted = sealed.receipt.drafted;
  for (SealedOrder& order : sealed_orders_) {
    const bool sent = order.sequence <= position_->LastSent(order.shown.actor().seat());
    if (!sent) drafted.Add(std::move(order.shown));
  }
  if (!drafted.empty() && !request.id().empty()) {
    ChangeSeatDrafts().KeepRequest(caller_.member.id(), request, sealed_phase_, drafted);
  }
  if (changed_drafts_ != nullptr) sealed.write.drafts = changed_drafts_->Serialize();
  sealed.seat_drafts = seat_drafts_;
}

absl::StatusOr<Transaction::Sealed> Transaction::Seal(const v1::Request& request) {
  if (!steps_.empty()) {
    v1::Request& stored = *steps_.front().logged.entry.mutable_request() = request;
    stored.set_entries(static_cast<int32_t>(steps_.size()));
  }
  Sealed sealed{std::move(write_),
                {history_.log().head(), {}, history_.position(), position_, caller_.viewer}};
  SealSeatDrafts(request, sealed);
  std::string hash = history_.log().fingerprint();
  for (auto& [planned, after] : steps_) {
    // What is kept in memory is what the bytes parse to. Bytes that do not would poison the log.
    absl::StatusOr<Logged> logged = Decode(planned.entry.SerializeAsString(), hash);
    if (!logged.ok()) return Invalid("BAD_TEXT", "the request holds text that is not valid UTF-8");
    hash = logged->hash;
    logged->tip = planned.tip;
    logged->words = std::move(planned.words);
    if (logged->entry.has_record()) {
      logged->words = {{DescribeRecord(logged->entry, after->settings())}};
    }
    if (preview_) logged->bytes = logged->inner_hash = logged->hash = "";
    sealed.write.entries.push_back({logged->entry.number(), logged->bytes, logged->hash});
    sealed.receipt.entries.push_back(std::make_shared<const Logged>(*std::move(logged)));
    sealed.positions.push_back(std::move(after));
  }
  return sealed;
}

std::string TokenOf(const v1::Entry& invited, const store::v1::CampaignRow& campaign,
                    const std::string& caller_token) {
  return TokenFrom(HmacSha256(campaign.invitation_key(), caller_token + invited.salt()));
}

}  // namespace muster::ledger
