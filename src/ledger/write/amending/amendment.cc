#include "ledger/write/amending/amendment.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "ledger/read/sources.h"
#include "ledger/write/amending/baseline.h"
#include "ledger/write/amending/command_editor.h"
#include "ledger/write/amending/edits.h"
#include "ledger/write/amending/missing_commands.h"
#include "ledger/write/amending/replacement.h"
#include "ledger/write/amending/secrets.h"
#include "ledger/write/dispute_reopening.h"
#include "ledger/write/reopening.h"
#include "ledger/write/submit.h"
#include "muster/amendment_rules.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::ledger {
namespace {

// Every entry that it passes is held in memory, and written again.
absl::Status CheckReach(const std::vector<int64_t>& affected, const Transaction& transaction) {
  size_t bytes = 0;
  for (const int64_t number : affected) bytes += transaction.history().log()[number].bytes().size();
  if (bytes <= transaction.most_bytes()) return absl::OkStatus();
  return Refuse("WRITE_TOO_LARGE", "more than ", InBinaryUnits(transaction.most_bytes()),
                " of play follows ", Ref(affected.front()), ", which is too much to decide again")
      .TryTyping("muster adjust, or asking the server's owner for a higher musterd --memory");
}

// A statement's line is that of the entry that posted it, which may lack the field that is wanted.
absl::Status PointToSource(absl::Status refusal, const v1::Entry& entry, const History& history) {
  if (DetailOf(refusal).reason() != "UNKNOWN_NAME") return refusal;
  for (int event = 0; event < entry.play().events_size(); ++event) {
    const std::vector<int64_t> sources = SourcesOf(history, *history.position(), entry, event);
    if (sources.empty() || sources.back() == entry.number()) continue;
    return Refusal(refusal).TryTyping(DetailOf(refusal).hint(), ", or muster amend ",
                                      sources.back(), ", where the losses were given");
  }
  return refusal;
}

bool SameFaces(const v1::Play& a, const v1::Play& b) {
  return std::ranges::equal(a.rolls(), b.rolls(), [](const v1::Roll& x, const v1::Roll& y) {
    return std::ranges::equal(x.faces(), y.faces());
  });
}

class Amendment {
 public:
  Amendment(const v1::AmendRequest& request, Edits edits, Transaction& transaction)
      : request_(request),
        edits_(std::move(edits)),
        transaction_(transaction),
        log_(transaction.history().log()),
        editor_(transaction),
        dice_source_(transaction, DiceSource::Use::kCorrection) {}

  absl::StatusOr<Conflicts> Plan() {
    ASSIGN_OR_RETURN(const std::vector<int64_t> affected, Begin());
    absl::Status decided = DecideAll(affected);
    conflicts_.form = editor_.form();
    if (transaction_.preview() && decided.ok() && (Blocked() || Stopped())) return conflicts_;
    if (decided.ok() && !Blocked()) decided = Finish();
    if (decided.ok() && !Blocked()) return conflicts_;
    // To refuse now would tell something of the server's new rolls, and leave no trace of them.
    if (!decided.ok() && (new_rolls_.empty() || absl::IsCancelled(decided))) return decided;
    RestoreTip();
    return conflicts_;
  }

 private:
  // One command to decide: a stored one, or one that is inserted after it.
  struct Step {
    const v1::Entry& old;
    bool inserted = false;
    bool edited = false;  // The referee chose its fields, so its refusal is the request's.
    bool last = false;
  };

  bool Blocked() const { return !conflicts_.refused.empty(); }
  bool Stopped() const { return conflicts_.undecided != 0 || editor_.form().has_value(); }
  v1::Amended& amended() { return *transaction_.RecordAt(record_).mutable_amended(); }
  const AmendmentRules* rules() const { return transaction_.position().game().amendment_rules(); }

  // Adds the record, and gives the entries to decide again.
  absl::StatusOr<std::vector<int64_t>> Begin() {
    ASSIGN_OR_RETURN(v1::Entry record,
                     edits_.fills_form
                         ? transaction_.NewEntry()
                         : transaction_.NewEntryWithReason(request_.reason(), request_.files()));
    const auto& [first, edits] = *edits_.by_entry.begin();
    v1::Amended& amended = *record.mutable_record()->mutable_amended();
    amended.set_from(log_.tip());
    amended.set_to(edits.insertions.empty() || edits.changes_entry() ? log_.ParentOf(first)
                                                                     : first);
    amended.set_entry(first);
    std::vector<int64_t> affected = log_.TipMoveBetween(amended.from(), amended.to()).voided;
    RETURN_IF_ERROR(CheckSeesSecrets(affected, transaction_));
    RETURN_IF_ERROR(CheckReach(affected, transaction_));
    ASSIGN_OR_RETURN(baseline_, Baseline::Of(affected, record, transaction_));
    if (!edits_.new_dice.empty()) {
      ASSIGN_OR_RETURN(dice_source_, DiceSource::Typed(transaction_, DiceSource::Use::kCorrection,
                                                       edits_.new_dice));
    }
    dice_source_.KeepWithSubjects(baseline_.typed_dice);
    record_ = transaction_.AddRecord(std::move(record));
    return affected;
  }

  absl::Status DecideAll(const std::vector<int64_t>& affected) {
    RETURN_IF_ERROR(InsertAfter(log_[amended().to()].Parse()));
    for (const int64_t number : affected) {
      if (editor_.form().has_value()) break;
      RETURN_IF_ERROR(transaction_.CheckInterruption());
      const v1::Entry old = log_[number].Parse();
      RETURN_IF_ERROR(Redecide(old));
      RETURN_IF_ERROR(InsertAfter(old));
    }
    return absl::OkStatus();
  }

  absl::Status Finish() {
    RETURN_IF_ERROR(editor_.CheckAllSent());
    RETURN_IF_ERROR(dice_source_.CheckEmpty());
    if (!differs_) {
      return Refuse("NO_CHANGE", "the amendment would change nothing")
          .TryTyping("muster show ", amended().entry(), ", for the fields and dice that it has");
    }
    const std::vector<int64_t> dropped(amended().dropped().begin(), amended().dropped().end());
    RETURN_IF_ERROR(ReopenIfOpeningAmended(transaction_));
    ReopenDisputes(dropped, {}, transaction_);
    return absl::OkStatus();
  }

  absl::Status Redecide(const v1::Entry& old) {
    const EntryEdits& edits = edits_.Of(old.number());
    if (edits.command.drop()) {
      amended().add_dropped(old.number());
      differs_ = true;
      return absl::OkStatus();
    }
    const bool edited = edits.changes_fields() || editor_.HasOrdersFor(old);
    if (edited) amended().add_changed(old.number());
    if (!edits.command.dice().empty()) amended().add_dice_replaced(old.number());
    if (Stopped()) {
      conflicts_.at_risk.push_back(old.number());
      return absl::OkStatus();
    }

    const Step step{.old = old,
                    .edited = edits.changes_fields(),
                    .last = old.number() == log_.tip() && edits.insertions.empty()};
    v1::Entry entry = ReplacementFor(old);
    if (absl::Status changed = editor_.Change(edits, entry); !changed.ok()) {
      // After another has fallen, this may only follow from that.
      return Blocked() ? Reject(step, changed)
                       : PointToSource(changed, old, transaction_.history());
    }
    if (Stopped()) return absl::OkStatus();
    RETURN_IF_ERROR(dice_source_.BeginCommand(old.number(), edits.command.dice()));
    RETURN_IF_ERROR(AcceptIfChanged(old, entry));
    return DecideAndAdd(step, std::move(entry));
  }

  absl::Status InsertAfter(const v1::Entry& old) {
    const std::vector<v1::Edit>& insertions = edits_.Of(old.number()).insertions;
    for (const v1::Edit& edit : insertions) {
      if (Stopped()) break;
      ASSIGN_OR_RETURN(std::optional<v1::Entry> entry,
                       editor_.Insert(edit, old, request_.reason()));
      if (!entry.has_value() || Stopped()) continue;
      RETURN_IF_ERROR(dice_source_.BeginCommand(0, edit.dice()));
      const bool last = old.number() == log_.tip() && &edit == &insertions.back();
      RETURN_IF_ERROR(DecideAndAdd({.old = old, .inserted = true, .edited = true, .last = last},
                                   *std::move(entry)));
    }
    return absl::OkStatus();
  }

  // Makes `entry` the referee's own, with `command`.
  absl::Status GiveAsReferee(const google::protobuf::Any& command, v1::Entry& entry) const {
    ASSIGN_OR_RETURN(const VerbInfo* verb, VerbOf(transaction_.position().game(), command));
    *entry.mutable_actor() = transaction_.caller().AsSelf();
    *entry.mutable_play()->mutable_command() = command;
    *entry.mutable_play()->mutable_command_audience() = CommandAudience(*verb, "");
    return absl::OkStatus();
  }

  // No player is made to confirm what they never saw: the referee accepts it in their place.
  absl::Status AcceptIfChanged(const v1::Entry& old, v1::Entry& entry) const {
    if (rules() == nullptr || old.play().events().empty()) return absl::OkStatus();
    const auto acceptance = rules()->AcceptanceOf(
        entry.play().command(), transaction_.position().ContextFor(TimeOf(entry), entry.actor(),
                                                                   transaction_.caller().viewer));
    if (!acceptance.has_value()) return absl::OkStatus();
    DiceSource trial_dice = dice_source_;
    ASSIGN_OR_RETURN(const Decided trial, DecideAgain(transaction_, entry, trial_dice));
    const auto& events = trial.pending.log_entry.entry.play().events();
    if (events.empty() || SameEvent(events[0], old.play().events(0))) return absl::OkStatus();
    return GiveAsReferee(*acceptance, entry);
  }

  absl::Status DecideAndAdd(const Step& step, v1::Entry entry) {
    const auto verb = VerbOf(transaction_.position().game(), entry.play().command());
    ASSIGN_OR_RETURN(Decided decided, DecideAgain(transaction_, std::move(entry), dice_source_));
    if (!decided.refusal.ok()) return Reject(step, decided.refusal);
    if (step.inserted) amended().add_inserted_after(step.old.number());
    if (decided.stopped) {
      conflicts_.undecided = step.old.number();
      if (step.inserted) conflicts_.undecided_insertion = (*verb)->name;
      conflicts_.next_roll = std::move(decided.next_roll);
      return absl::OkStatus();
    }

    const v1::Play& play = decided.pending.log_entry.entry.play();
    std::ranges::copy_if(play.rolls(), std::back_inserter(new_rolls_), [](const v1::Roll& roll) {
      return roll.repeats() == 0 && roll.source() == v1::ROLL_SOURCE_SERVER;
    });
    // Whether the later commands are still valid would tell what it opened.
    if (play.reveals() && !step.last) {
      RETURN_IF_ERROR(RequireSeesEverything(transaction_.caller(), "amend so that a secret opens"));
    }
    if (!step.inserted) return AddReplacement(step, std::move(decided.pending));
    differs_ = true;
    AddWithDisputes(std::move(decided.pending), decided.complaints, transaction_);
    return dice_source_.EndCommand();
  }

  // Its disputes were opened the first time.
  absl::Status AddReplacement(const Step& step, PendingEntry pending) {
    const v1::Entry& old = step.old;
    if (const auto same = baseline_.plays.find(old.number());
        same != baseline_.plays.end() && SameEvents(same->second, pending.log_entry.entry.play())) {
      ASSIGN_OR_RETURN(pending, WithEventsOf(old, transaction_, std::move(pending)));
    }
    const v1::Play& play = pending.log_entry.entry.play();
    const bool differs = !SameEvents(old.play(), play) || !SameFaces(old.play(), play);
    differs_ |= differs;
    std::optional<google::protobuf::Any> settlement;
    if (differs && rules() != nullptr) {
      const Context context = pending.after->ContextFor(TimeOf(old), {}, {});
      if (!step.edited) RETURN_IF_ERROR(rules()->CheckNotOverruled(old, play, context));
      settlement = rules()->SettlementAfter(old, play);
    }
    transaction_.AddPlay(std::move(pending));
    if (!settlement.has_value()) return dice_source_.EndCommand();
    conflicts_.settled.insert(old.number());

    // It makes the rolls that the old command made, so it takes any dice that were typed for that.
    v1::Entry entry = transaction_.NewEntry();
    *entry.mutable_time() = old.time();
    entry.mutable_play()->set_inserted(true);
    RETURN_IF_ERROR(GiveAsReferee(*settlement, entry));
    return DecideAndAdd({.old = old, .inserted = true, .edited = true, .last = step.last},
                        std::move(entry));
  }

  // For a command that has become invalid.
  absl::Status Reject(const Step& step, absl::Status refusal) {
    const v1::Entry& old = step.old;
    if (step.inserted)
      return Refusal(refusal).Prefix(absl::StrCat("after ", Ref(old.number()), ": "));
    // The rules spoke to the command's giver, who may know more than the caller.
    const std::string& seat = old.actor().seat();
    if (!seat.empty() && !transaction_.caller().viewer.Sees(Only(seat))) {
      refusal = Refuse(DetailOf(refusal).reason(), "the rules refuse it")
                    .TryTyping("muster unseal --reason TEXT, to see why");
    }
    if (step.edited && !Blocked()) return refusal;
    if (!transaction_.preview() && new_rolls_.empty()) {
      return Refuse("AMENDMENT_BLOCKED", Ref(old.number()),
                    " would no longer stand: ", refusal.message())
          .TryTyping("--drop-later ", old.number(), ", or muster adjust to leave it as played");
    }
    if (!Blocked()) conflicts_.missing = MissingBefore(old, transaction_);
    conflicts_.refused[old.number()] = DetailOf(refusal);
    return absl::OkStatus();
  }

  // Leaves nothing of the amendment but its new rolls, in a void entry. The next try repeats them.
  void RestoreTip() {
    transaction_.RollBackTo(record_);
    amended().clear_dropped();
    amended().clear_changed();
    amended().clear_dice_replaced();
    amended().clear_inserted_after();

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
    entry.set_note(Blocked() ? Listed(rejected) + " would no longer stand"
                             : "one of the edits cannot be made");
    v1::Rewound& rewound = *entry.mutable_record()->mutable_rewound();
    rewound.set_from(position->entry());
    rewound.set_to(log_.tip());
    rewound.set_kind(v1::REWIND_KIND_REWIND);
    transaction_.AddRecord(std::move(entry));
  }

  const v1::AmendRequest& request_;
  const Edits edits_;
  Transaction& transaction_;
  const Log& log_;
  CommandEditor editor_;
  Baseline baseline_;
  DiceSource dice_source_;
  int64_t record_ = 0;
  Conflicts conflicts_;
  std::vector<v1::Roll> new_rolls_;  // The server's.
  bool differs_ = false;
};

}  // namespace

absl::StatusOr<Conflicts> PlanAmendment(const v1::AmendRequest& request, Transaction& transaction) {
  ASSIGN_OR_RETURN(Edits edits, Edits::From(request, transaction));
  return Amendment(request, std::move(edits), transaction).Plan();
}

absl::Status CheckNotBlocked(const WriteResult& result) {
  if (result.entries.size() < 2 || !result.entries.back()->entry.record().has_rewound()) {
    return absl::OkStatus();
  }
  const v1::Entry& rewound = result.entries.back()->entry;
  return Refuse("AMENDMENT_BLOCKED", rewound.note(), ", so play is as it was; the new roll, in ",
                Ref(rewound.record().rewound().from()), ", is kept for the next try")
      .TryTyping("the same again, whose preview says why, with --drop-later for what should go");
}

}  // namespace muster::ledger
