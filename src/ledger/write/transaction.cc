#include "ledger/write/transaction.h"

#include "absl/strings/ascii.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "ledger/access/filter.h"
#include "ledger/access/invitation_token.h"
#include "ledger/log/scratch_arena.h"
#include "ledger/read/descriptions.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

constexpr size_t kSaltBytes = 16;

}  // namespace

WriteBase WriteBase::EndOf(const History& history, Seeds seeds,
                           std::shared_ptr<const SeatDrafts> seat_drafts) {
  return {history.log().head(), history.log().fingerprint(), history.position(), std::move(seeds),
          std::move(seat_drafts)};
}

Transaction::Transaction(const History& history, const LedgerOptions& ledger_options, Caller caller,
                         WriteBase base, TransactionOptions options)
    : history_(history),
      ledger_options_(ledger_options),
      options_(std::move(options)),
      base_(std::move(base)),
      caller_(std::move(caller)),
      seeds_(base_.seeds),
      now_(ledger_options.clock()),
      position_(base_.position),
      branch_(history.log().tip()),
      sealed_phase_(position_->SealedPhase()),
      seat_drafts_(base_.seat_drafts),
      uploads_(options_.check_file_quota) {}

Transaction Transaction::DryRun() const {
  return {
      history_, ledger_options_, caller_, WriteBase::EndOf(history_, seeds_), {.preview = true}};
}

bool Transaction::HasRolled(const std::string& label,
                            const std::optional<IndexedRoll>& earlier) const {
  const auto has_it = [&](const auto& labels) { return labels->contains(label); };
  if (labels_.contains(label) || std::ranges::any_of(base_.labels, has_it)) return true;
  return earlier.has_value() && earlier->entry <= branch_ &&
         history_.log().IsActive(earlier->entry);
}

absl::Status Transaction::CheckInterruption() const {
  return options_.check_interruption ? options_.check_interruption() : absl::OkStatus();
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
  v1::Entry entry = NewEntry();
  entry.set_note(note);
  RETURN_IF_ERROR(uploads_.Attach(files, entry, write_.blobs));
  return entry;
}

absl::StatusOr<v1::Entry> Transaction::NewEntryWithReason(const std::string& reason,
                                                          const Files& files) {
  if (absl::StripAsciiWhitespace(reason).empty()) {
    return Invalid("NO_REASON", "this needs a reason, which every member can read")
        .Field("reason")
        .TryTyping("--reason TEXT");
  }
  return NewEntry(reason, "the reason", files);
}

bool Transaction::CanReusePosition() const {
  return !pending_.empty() && pending_.back().log_entry.entry.has_play() &&
         bytes_ < bytes_to_kept_ + history_.checkpoints().spacing();
}

std::shared_ptr<Position> Transaction::MutablePosition() {
  if (!CanReusePosition()) return std::make_shared<Position>(*position_);
  pending_.back().after = nullptr;
  return std::const_pointer_cast<Position>(position_);
}

void Transaction::Add(PendingEntry pending) {
  if (CanReusePosition()) {
    pending_.back().after = nullptr;
  } else if (!pending_.empty() && pending_.back().log_entry.entry.has_play()) {
    bytes_to_kept_ = bytes_;
  }
  position_ = pending.after;
  sealed_phase_ = position_->SealedPhase();
  v1::Entry& entry = pending.log_entry.entry;
  entry.set_number(next_number());
  entry.set_turn(position_->ledger_state().turn);
  entry.set_salt(ledger_options_.random(kSaltBytes));
  bytes_ += entry.ByteSizeLong();
  pending_.push_back(std::move(pending));
}

void Transaction::AddPlay(PendingEntry pending) {
  for (const v1::Roll& roll : pending.log_entry.entry.play().rolls()) labels_.insert(roll.label());
  const v1::Play& play = pending.log_entry.entry.play();
  const bool is_new = play.replaces() == 0 && !play.inserted();
  const std::string phase_before = sealed_phase_;
  Add(std::move(pending));
  // What was drafted for a phase of this name on a void timeline is void too.
  if (is_new && sealed_phase_ != phase_before && seat_drafts_->HasPhase(sealed_phase_)) {
    ChangeSeatDrafts().DropPhase(sealed_phase_);
  }
}

std::shared_ptr<Position> Transaction::PositionWithDraft(const std::string& seat) {
  const bool made_here = !sealed_orders_.empty();
  if (auto drafted = ChangeSeatDrafts().TakeLatestPosition(seat, position_)) {
    return made_here ? std::const_pointer_cast<Position>(drafted)
                     : std::make_shared<Position>(*drafted);
  }
  std::shared_ptr<Position> drafted = seat_drafts_->ApplyTo(*position_, {.seat = seat}).position;
  return drafted != nullptr ? drafted : std::make_shared<Position>(*position_);
}

absl::Status Transaction::AddSealedOrder(PendingEntry pending) {
  v1::Entry& entry = pending.log_entry.entry;
  entry.set_turn(position_->ledger_state().turn);
  ASSIGN_OR_RETURN(const int64_t sequence,
                   ChangeSeatDrafts().Add(entry, next_number() - 1, position_, pending.after));
  sealed_orders_.push_back({sequence, ShowEntry(pending.log_entry, caller_.ReplyViewer())});
  sealed_orders_.back().shown.set_draft(true);
  bytes_ += entry.ByteSizeLong();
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
  return *pending_[number - base_.head - 1].log_entry.entry.mutable_record();
}

void Transaction::RollBackTo(int64_t record) {
  pending_.resize(record - base_.head);
  position_ = pending_.back().after;
  sealed_phase_ = position_->SealedPhase();
}

void Transaction::AddInvited(const v1::Member& member, const store::v1::CampaignRow& campaign,
                             const std::string& caller_token) {
  v1::Entry entry = NewEntry();
  *entry.mutable_record()->mutable_invited()->mutable_member() = member;
  AddRecord(std::move(entry));
  store::v1::TokenRow& row = write_.tokens.emplace_back();
  row.set_token_hash(
      Sha256(InvitationToken(pending_.back().log_entry.entry, campaign, caller_token)));
  row.set_campaign(campaign.id());
  row.set_member(member.id());
}

void Transaction::AddDisputeOpened(v1::Entry entry, const v1::Subject& subject) {
  v1::DisputeOpened& opened = *entry.mutable_record()->mutable_dispute_opened();
  opened.set_dispute(absl::StrCat("dispute-", history_.records().disputes().size() + ++disputes_));
  *opened.mutable_subject() = subject;
  AddRecord(std::move(entry));
}

void Transaction::FinishSeatDrafts(const v1::Request& request, PreparedWrite& prepared) {
  auto& drafted = prepared.result.drafted;
  for (SealedOrder& order : sealed_orders_) {
    const bool sent = order.sequence <= position_->LastSent(order.shown.actor().seat());
    if (!sent) drafted.Add(std::move(order.shown));
  }
  if (!drafted.empty() && !request.id().empty()) {
    ChangeSeatDrafts().KeepRequest(caller_.sender(), request, sealed_phase_, drafted);
  }
  prepared.changes_drafts = changed_drafts_ != nullptr;
}

absl::Status Transaction::Seal(PendingEntry& pending, const std::string& previous_hash) const {
  LogEntry& log_entry = pending.log_entry;
  SharedBytes bytes = Encode(log_entry.entry);
  // Bytes that do not parse would make the log unloadable.
  if (ScratchArena arena; !arena.Make<v1::Entry>().ParseFromArray(bytes.view().data(),
                                                                  static_cast<int>(bytes.size()))) {
    return Invalid("BAD_TEXT", "the request holds text that is not valid UTF-8");
  }
  if (log_entry.entry.has_record() && describes()) {
    log_entry.descriptions = {
        {DescribeRecord(log_entry.entry, pending.after->settings(), caller_.viewer.people)}};
  }
  if (preview()) return absl::OkStatus();
  log_entry.inner_hash = Sha256(bytes.view());
  log_entry.bytes = std::move(bytes);
  log_entry.hash = ChainHash(previous_hash, log_entry.inner_hash);
  return absl::OkStatus();
}

absl::StatusOr<PreparedWrite> Transaction::Finish(const v1::Request& request) {
  if (!pending_.empty()) {
    v1::Request& stored = *pending_.front().log_entry.entry.mutable_request() = request;
    stored.set_entries(static_cast<int32_t>(pending_.size()));
  }
  PreparedWrite prepared{
      .write = std::move(write_),
      .result = {
          base_.head, base_.fingerprint, {}, base_.position, position_, caller_.ReplyViewer()}};
  FinishSeatDrafts(request, prepared);
  prepared.next = {next_number() - 1, base_.fingerprint, position_, seeds_, seat_drafts_};
  if (!labels_.empty()) prepared.next.labels = {std::make_shared<RollLabels>(std::move(labels_))};
  for (PendingEntry& pending : pending_) {
    RETURN_IF_ERROR(Seal(pending, prepared.next.fingerprint));
    auto sealed = std::make_shared<const LogEntry>(std::move(pending.log_entry));
    prepared.next.fingerprint = sealed->hash;
    prepared.write.entries.push_back({sealed->entry.number(), sealed->bytes, sealed->hash});
    prepared.result.entries.push_back(std::move(sealed));
    prepared.positions.push_back(std::move(pending.after));
  }
  return prepared;
}

}  // namespace muster::ledger
