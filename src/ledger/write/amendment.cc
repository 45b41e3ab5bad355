#include "ledger/write/amendment.h"

#include <algorithm>
#include <set>
#include <vector>

#include "base/status.h"
#include "google/protobuf/util/message_differencer.h"
#include "ledger/write/reopening.h"
#include "ledger/write/replacement.h"
#include "ledger/write/submit.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::ledger {
namespace {

// Equal bytes are the quick and usual case, but serialisation is not canonical.
bool SameEvent(const v1::PlayEvent& a, const v1::PlayEvent& b) {
  return a.SerializeAsString() == b.SerializeAsString() ||
         google::protobuf::util::MessageDifferencer::Equals(a, b);
}

bool SameEvents(const v1::Play& a, const v1::Play& b) {
  return std::ranges::equal(a.events(), b.events(), SameEvent);
}

// The same rolls, and events that tell the same people the same things and move the same points.
// An event may still have gained a field since it was stored.
bool SameOutcome(const History& history, const v1::Entry& old, const LogEntry& again) {
  const auto but_for_payload = [](v1::PlayEvent event) {
    event.mutable_payload()->clear_value();
    return event.SerializeAsString();
  };
  const v1::Play& first = old.play();
  const v1::Play& second = again.entry.play();
  if (!std::ranges::equal(first.rolls(), second.rolls(), {}, &v1::Roll::label, &v1::Roll::label)) {
    return false;
  }
  return SameEvents(first, second) ||
         (std::ranges::equal(history.Described(old.number())->descriptions, again.descriptions, {},
                             &Description::sentence, &Description::sentence) &&
          std::ranges::equal(first.events(), second.events(), {}, but_for_payload,
                             but_for_payload));
}

class Amendment {
 public:
  Amendment(const v1::AmendRequest& request, Transaction& transaction)
      : request_(request),
        transaction_(transaction),
        log_(transaction.history().log()),
        dice_source_(transaction, DiceSource::Use::kCorrection),
        to_drop_(request.drop_later().begin(), request.drop_later().end()) {}

  absl::StatusOr<Conflicts> Plan() {
    RETURN_IF_ERROR(CheckRequest());
    ASSIGN_OR_RETURN(v1::Entry record,
                     transaction_.NewEntryWithReason(request_.reason(), request_.files()));
    v1::Amended& amended = *record.mutable_record()->mutable_amended();
    amended.set_from(log_.tip());
    amended.set_to(log_.ParentOf(request_.entry()));
    amended.set_entry(request_.entry());
    const std::vector<int64_t> affected = log_.TipMoveBetween(amended.from(), amended.to()).voided;
    RETURN_IF_ERROR(CheckSeesSecrets(affected));
    RETURN_IF_ERROR(CheckReach(affected));
    RETURN_IF_ERROR(CheckRulesAgree(record, affected));
    if (!request_.dice().empty()) {
      ASSIGN_OR_RETURN(dice_source_, DiceSource::Typed(transaction_, DiceSource::Use::kCorrection,
                                                       request_.dice()));
    }

    if (request_.drop() && request_.order() == 0) to_drop_.insert(request_.entry());
    record_ = transaction_.AddRecord(std::move(record));
    for (const int64_t number : affected) {
      RETURN_IF_ERROR(transaction_.CheckInterruption());
      RETURN_IF_ERROR(Redecide(log_[number].Parse()));
    }
    if (!conflicts_.refused.empty() || conflicts_.undecided != 0) {
      if (!transaction_.preview()) RestoreTip();
      return conflicts_;
    }
    RETURN_IF_ERROR(dice_source_.CheckEmpty());
    RETURN_IF_ERROR(ReopenIfOpeningAmended(transaction_));
    return conflicts_;
  }

 private:
  absl::Status CheckAmendable(int64_t number) const {
    RETURN_IF_ERROR(log_.Require(number));
    if (!log_.HasPlay(number)) {
      return Refuse("NOT_PLAY", Ref(number), " is a record, which stands for good");
    }
    if (!log_.IsActive(number)) {
      return Refuse("VOID_ENTRY", Ref(number), " is void since ", Ref(log_.VoidedBy(number)))
          .Try("muster log, for the entry that stands in its place");
    }
    if (number == 1) {
      return Refuse("NOT_PLAY", "the start of a campaign cannot be amended")
          .Try("muster set KEY=VALUE --reason TEXT");
    }
    return absl::OkStatus();
  }

  absl::Status CheckRequest() const {
    RETURN_IF_ERROR(CheckAmendable(request_.entry()));
    if (request_.drop() && !request_.changes().empty()) {
      return Invalid("DROP_AND_CHANGE", "a command is either changed or dropped, not both");
    }
    for (const int64_t number : to_drop_) {
      if (number <= request_.entry()) {
        return Invalid("NOT_LATER", Ref(number), " does not come after ", Ref(request_.entry()))
            .Field("drop_later");
      }
      RETURN_IF_ERROR(CheckAmendable(number));
    }
    return absl::OkStatus();
  }

  // It goes by the verb, so that it does not tell whether any orders were sent.
  bool MaySendUnseenOrders(const v1::Entry& entry) const {
    const auto verb = VerbOf(transaction_.position().game(), entry.play().command());
    return verb.ok() && (*verb)->drafting == Drafting::kSendsOwn &&
           !transaction_.caller().viewer.Sees(Only(entry.actor().seat()));
  }

  // Whether a secret command is still valid, or what a reveal now opens, is itself a secret.
  absl::Status CheckSeesSecrets(const std::vector<int64_t>& affected) const {
    if (transaction_.caller().viewer.sees_everything) return absl::OkStatus();
    for (const int64_t number : affected) {
      const v1::Entry entry = log_[number].Parse();
      const v1::Play& play = entry.play();
      if (play.reveals() || !transaction_.caller().viewer.Sees(play.command_audience()) ||
          MaySendUnseenOrders(entry)) {
        return RequireSeesEverything(transaction_.caller(),
                                     absl::StrCat("amend across the secret in ", Ref(number)));
      }
    }
    return absl::OkStatus();
  }

  // Every entry that it passes is held in memory, and written again.
  absl::Status CheckReach(const std::vector<int64_t>& affected) const {
    size_t bytes = 0;
    for (const int64_t number : affected) bytes += log_[number].bytes().size();
    if (bytes <= transaction_.most_bytes()) return absl::OkStatus();
    return Refuse("WRITE_TOO_LARGE", "more than ", InBinaryUnits(transaction_.most_bytes()),
                  " of play follows ", Ref(request_.entry()), ", which is too much to decide again")
        .Try("muster adjust, or asking the server's owner for a higher musterd --memory");
  }

  // Otherwise a rule that has been mended since would rewrite history along with the amendment.
  absl::Status CheckRulesAgree(const v1::Entry& record, const std::vector<int64_t>& affected) {
    Transaction dry_run = transaction_.DryRun();
    dry_run.AddRecord(record);
    for (const int64_t number : affected) {
      RETURN_IF_ERROR(transaction_.CheckInterruption());
      const v1::Entry old = log_[number].Parse();
      DiceSource dice_source(dry_run, DiceSource::Use::kCorrection);
      absl::StatusOr<Decided> again = DecideAgain(dry_run, ReplacementFor(old), dice_source);
      if (!again.ok() || !again->refusal.ok() || again->stopped ||
          !SameOutcome(transaction_.history(), old, again->pending.log_entry)) {
        return Refuse("RULES_CHANGED", "today's rules would decide ", Ref(number),
                      " otherwise even with no amendment")
            .Try("muster adjust or muster override, which leave the past as it is");
      }
      if (const v1::Play& today = again->pending.log_entry.entry.play();
          !SameEvents(old.play(), today)) {
        unamended_[number] = today;
        ASSIGN_OR_RETURN(again->pending, WithEventsOf(old, dry_run, std::move(again->pending)));
      }
      dry_run.AddPlay(std::move(again->pending));
    }
    return absl::OkStatus();
  }

  absl::Status Change(v1::Entry& entry) const {
    if (request_.order() != 0 || (!request_.changes().empty() && !entry.play().orders().empty())) {
      return ChangeSentOrder(request_, transaction_, entry);
    }
    return ChangeCommand(request_.changes(), transaction_.position(), transaction_.caller().viewer,
                         entry);
  }

  // No player is made to confirm what they never saw: the referee accepts it in their place.
  absl::Status AcceptIfChanged(const v1::Entry& old, v1::Entry& entry) const {
    const Game& game = transaction_.position().game();
    if (entry.play().command().Is<v1::Command>() || old.play().events().empty()) {
      return absl::OkStatus();
    }
    const auto acceptance = game.AcceptanceOf(entry.play().command(), entry.actor());
    if (!acceptance.has_value()) return absl::OkStatus();
    DiceSource trial_dice = dice_source_;
    ASSIGN_OR_RETURN(const Decided trial, DecideAgain(transaction_, entry, trial_dice));
    const auto& events = trial.pending.log_entry.entry.play().events();
    if (events.empty() || SameEvent(events[0], old.play().events(0))) return absl::OkStatus();

    ASSIGN_OR_RETURN(const VerbInfo* verb, VerbOf(game, *acceptance));
    *entry.mutable_actor() = transaction_.caller().AsSelf();
    *entry.mutable_play()->mutable_command() = *acceptance;
    *entry.mutable_play()->mutable_command_audience() = CommandAudience(*verb, "");
    return absl::OkStatus();
  }

  absl::Status Redecide(const v1::Entry& old) {
    if (to_drop_.contains(old.number())) return Drop(old);
    if (conflicts_.undecided != 0) {
      conflicts_.at_risk.push_back(old.number());
      return absl::OkStatus();
    }
    v1::Entry entry = ReplacementFor(old);
    if (old.number() == request_.entry()) RETURN_IF_ERROR(Change(entry));
    RETURN_IF_ERROR(AcceptIfChanged(old, entry));
    ASSIGN_OR_RETURN(Decided decided, DecideAgain(transaction_, std::move(entry), dice_source_));
    if (!decided.refusal.ok()) return Reject(old, decided.refusal);
    if (decided.stopped) {
      conflicts_.undecided = old.number();
      conflicts_.next_roll = std::move(decided.next_roll);
      return absl::OkStatus();
    }
    const v1::Play& play = decided.pending.log_entry.entry.play();
    std::ranges::copy_if(play.rolls(), std::back_inserter(new_rolls_),
                         [](const v1::Roll& roll) { return roll.repeats() == 0; });
    // Whether the later commands are still valid would tell what it opened.
    if (play.reveals() && old.number() != log_.tip() &&
        !transaction_.caller().viewer.sees_everything) {
      absl::Status sealed =
          RequireSeesEverything(transaction_.caller(), "amend so that a secret opens");
      if (new_rolls_.empty()) return sealed;
      conflicts_.refused[old.number()] = DetailOf(sealed);
      return absl::OkStatus();
    }
    if (const auto same = unamended_.find(old.number());
        same != unamended_.end() && SameEvents(same->second, play)) {
      ASSIGN_OR_RETURN(decided.pending,
                       WithEventsOf(old, transaction_, std::move(decided.pending)));
    }
    transaction_.AddPlay(std::move(decided.pending));  // Its disputes were opened the first time.
    return absl::OkStatus();
  }

  absl::Status Drop(const v1::Entry& old) {
    transaction_.RecordAt(record_).mutable_amended()->add_dropped(old.number());
    return absl::OkStatus();
  }

  // For a command that has become invalid.
  absl::Status Reject(const v1::Entry& old, absl::Status refusal) {
    // The rules spoke to the command's giver, who may know more than the caller.
    const std::string& seat = old.actor().seat();
    if (!seat.empty() && !transaction_.caller().viewer.Sees(Only(seat))) {
      refusal = Refuse(DetailOf(refusal).reason(), "the rules refuse it")
                    .Try("muster unseal --reason TEXT, to see why");
    }
    if (old.number() == request_.entry()) return refusal;
    if (!transaction_.preview() && !dice_source_.has_revealed()) {
      return Refuse("AMENDMENT_BLOCKED", Ref(old.number()),
                    " would no longer stand: ", refusal.message())
          .Try("--drop-later ", old.number(), ", or muster adjust to leave it as played");
    }
    conflicts_.refused[old.number()] = DetailOf(refusal);
    return absl::OkStatus();
  }

  // Leaves nothing of the amendment but its new rolls, in a void entry. The next try repeats them.
  void RestoreTip() {
    transaction_.RollBackTo(record_);
    transaction_.RecordAt(record_).mutable_amended()->clear_dropped();

    PendingEntry rolled{{transaction_.NewEntry()}};
    rolled.log_entry.entry.set_note(
        absl::StrCat("Rolled for the amendment in ", Ref(record_), "."));
    v1::Play& play = *rolled.log_entry.entry.mutable_play();
    play.set_parent(transaction_.position().entry());
    play.mutable_rolls()->Assign(new_rolls_.begin(), new_rolls_.end());
    const auto position = std::make_shared<Position>(transaction_.position());
    position->MoveOnTo(transaction_.next_number(), play);
    rolled.after = position;
    transaction_.AddPlay(std::move(rolled));

    std::vector<std::string> rejected;
    rejected.reserve(conflicts_.refused.size());
    for (const auto& [number, refusal] : conflicts_.refused) rejected.push_back(Ref(number));
    v1::Entry entry = transaction_.NewEntry();
    entry.set_note(absl::StrCat(Listed(rejected), " would no longer stand"));
    v1::Rewound& rewound = *entry.mutable_record()->mutable_rewound();
    rewound.set_from(position->entry());
    rewound.set_to(log_.tip());
    rewound.set_kind(v1::REWIND_KIND_REWIND);
    transaction_.AddRecord(std::move(entry));
  }

  const v1::AmendRequest& request_;
  Transaction& transaction_;
  const Log& log_;
  DiceSource dice_source_;
  std::set<int64_t> to_drop_;
  int64_t record_ = 0;
  Conflicts conflicts_;
  std::vector<v1::Roll> new_rolls_;
  // What today's rules give with no amendment, where that is not to the byte what is stored. If the
  // amendment makes no difference to such a command, it keeps the events that it had.
  std::map<int64_t, v1::Play> unamended_;
};

}  // namespace

absl::StatusOr<Conflicts> PlanAmendment(const v1::AmendRequest& request, Transaction& transaction) {
  return Amendment(request, transaction).Plan();
}

absl::Status CheckNotBlocked(const WriteResult& result) {
  if (result.entries.size() < 2 || !result.entries.back()->entry.record().has_rewound()) {
    return absl::OkStatus();
  }
  const v1::Entry& rewound = result.entries.back()->entry;
  return Refuse("AMENDMENT_BLOCKED", rewound.note(), ", so play is as it was; the new roll, in ",
                Ref(rewound.record().rewound().from()), ", is kept for the next try")
      .Try("the same again, whose preview says why, with --drop-later for what should go");
}

}  // namespace muster::ledger
