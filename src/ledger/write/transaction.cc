#include "ledger/write/transaction.h"

#include "absl/strings/ascii.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "ledger/access/filter.h"
#include "ledger/access/invitation_token.h"
#include "ledger/read/descriptions.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

constexpr size_t kSaltBytes = 16;

}  // namespace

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
      seat_drafts_(std::move(seat_drafts)),
      uploads_(history.log().attachments().stored_bytes()) {}

bool Transaction::HasRolled(const std::string& label) const {
  const std::optional<IndexedRoll> earlier = history_.FindRoll(label);
  return labels_.contains(label) || (earlier.has_value() && earlier->entry <= branch_ &&
                                     history_.log().IsActive(earlier->entry));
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
        .Try("--reason TEXT");
  }
  return NewEntry(reason, "the reason", files);
}

bool Transaction::CanReusePosition() const {
  return !pending_.empty() && pending_.back().log_entry.entry.has_play() &&
         !position_->is_checkpoint();
}

std::shared_ptr<Position> Transaction::MutablePosition() {
  if (!CanReusePosition()) return std::make_shared<Position>(*position_);
  pending_.back().after = nullptr;
  return std::const_pointer_cast<Position>(position_);
}

void Transaction::Add(PendingEntry pending) {
  if (CanReusePosition()) pending_.back().after = nullptr;
  position_ = pending.after;
  sealed_phase_ = position_->SealedPhase();
  v1::Entry& entry = pending.log_entry.entry;
  entry.set_number(next_number());
  entry.set_turn(position_->ledger_state().turn);
  entry.set_salt(options_.random(kSaltBytes));
  pending.log_entry.tip = position_->entry();
  pending_.push_back(std::move(pending));
}

void Transaction::AddPlay(PendingEntry pending) {
  for (const v1::Roll& roll : pending.log_entry.entry.play().rolls()) labels_.insert(roll.label());
  const bool is_new = pending.log_entry.entry.play().replaces() == 0;
  const std::string phase_before = sealed_phase_;
  Add(std::move(pending));
  // What was drafted for a phase of this name on a void timeline is void too.
  if (is_new && sealed_phase_ != phase_before && seat_drafts_->HasPhase(sealed_phase_)) {
    ChangeSeatDrafts().DropPhase(sealed_phase_);
  }
}

absl::Status Transaction::AddSealedOrder(PendingEntry pending) {
  v1::Entry& entry = pending.log_entry.entry;
  entry.set_turn(position_->ledger_state().turn);
  ASSIGN_OR_RETURN(const int64_t sequence,
                   ChangeSeatDrafts().Add(entry, next_number() - 1, *position_, *pending.after));
  sealed_orders_.push_back({sequence, ShowEntry(pending.log_entry, caller_.viewer)});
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
  return *pending_[number - history_.log().head() - 1].log_entry.entry.mutable_record();
}

void Transaction::RollBackTo(int64_t record) {
  pending_.resize(record - history_.log().head());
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
    ChangeSeatDrafts().KeepRequest(caller_.member.id(), request, sealed_phase_, drafted);
  }
  if (changed_drafts_ != nullptr) prepared.write.drafts = changed_drafts_->Serialize();
  prepared.seat_drafts = seat_drafts_;
}

absl::StatusOr<PreparedWrite> Transaction::Finish(const v1::Request& request) {
  if (!pending_.empty()) {
    v1::Request& stored = *pending_.front().log_entry.entry.mutable_request() = request;
    stored.set_entries(static_cast<int32_t>(pending_.size()));
  }
  PreparedWrite prepared{
      std::move(write_),
      {history_.log().head(), {}, history_.position(), position_, caller_.viewer}};
  FinishSeatDrafts(request, prepared);
  std::string hash = history_.log().fingerprint();
  for (auto& [unparsed, after] : pending_) {
    // What is kept in memory is what the bytes parse to. Bytes that do not parse would make the log
    // unloadable.
    absl::StatusOr<LogEntry> log_entry = Decode(unparsed.entry.SerializeAsString(), hash);
    if (!log_entry.ok())
      return Invalid("BAD_TEXT", "the request holds text that is not valid UTF-8");
    hash = log_entry->hash;
    log_entry->tip = unparsed.tip;
    log_entry->descriptions = std::move(unparsed.descriptions);
    if (log_entry->entry.has_record()) {
      log_entry->descriptions = {{DescribeRecord(log_entry->entry, after->settings())}};
    }
    if (preview_) log_entry->bytes = log_entry->inner_hash = log_entry->hash = "";
    prepared.write.entries.push_back(
        {log_entry->entry.number(), log_entry->bytes, log_entry->hash});
    prepared.result.entries.push_back(std::make_shared<const LogEntry>(*std::move(log_entry)));
    prepared.positions.push_back(std::move(after));
  }
  return prepared;
}

}  // namespace muster::ledger
