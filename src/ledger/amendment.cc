#include "ledger/amendment.h"

#include <algorithm>
#include <set>
#include <vector>

#include "base/arguments.h"
#include "base/status.h"
#include "google/protobuf/util/message_differencer.h"
#include "ledger/commands.h"
#include "ledger/decide.h"
#include "ledger/orders.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

// Equal bytes are the quick and usual case, but serialisation is not canonical.
bool SameEvent(const v1::PlayEvent& a, const v1::PlayEvent& b) {
  return a.SerializeAsString() == b.SerializeAsString() ||
         google::protobuf::util::MessageDifferencer::Equals(a, b);
}

bool SameOutcome(const v1::Play& a, const v1::Play& b) {
  return std::ranges::equal(a.events(), b.events(), SameEvent) &&
         std::ranges::equal(a.rolls(), b.rolls(), {}, &v1::Roll::label, &v1::Roll::label);
}

v1::Order TypedOrder(const google::protobuf::Any& command) {
  v1::Order order;
  *order.mutable_command() = command;
  return order;
}

// The old entry with its outcome taken out.
v1::Entry StandInFor(const v1::Entry& old) {
  v1::Entry entry = old;
  entry.clear_request();
  v1::Play& play = *entry.mutable_play();
  play.clear_rolls();
  play.clear_events();
  play.clear_reveals();
  play.set_replaces(old.number());
  return entry;
}

// What the rules are told that a command's giver may see. A referee's is taken as the caller's own.
Viewer SightOf(const v1::Actor& actor, const Caller& caller) {
  return actor.role() == v1::ROLE_REFEREE ? caller.viewer : Viewer{.seat = actor.seat()};
}

// As if its actor gave the command at the draft's position.
absl::StatusOr<Decided> DecideAgain(const Draft& draft, v1::Entry entry, Cup& cup) {
  const Position& position = draft.position();
  if (!entry.play().command().Is<v1::Command>()) {
    const auto verb = position.game().VerbOf(TypedOrder(entry.play().command()));
    const absl::Status allowed =
        verb.ok() ? CheckGiver(entry.actor(), **verb, position.situation()) : verb.status();
    if (!allowed.ok()) return Decided{.refusal = allowed};
  }
  const Viewer viewer = SightOf(entry.actor(), draft.caller());
  return Decide(draft, std::make_shared<Position>(position), std::move(entry), viewer, cup);
}

class Amendment {
 public:
  Amendment(const v1::AmendRequest& request, Draft& draft)
      : request_(request),
        draft_(draft),
        log_(draft.history().log()),
        cup_(draft, Cup::Use::kCorrection),
        to_drop_(request.drop_later().begin(), request.drop_later().end()) {}

  absl::StatusOr<Obstacles> Plan() {
    RETURN_IF_ERROR(CheckRequest());
    ASSIGN_OR_RETURN(v1::Entry record,
                     draft_.NewEntryWithReason(request_.reason(), request_.files()));
    v1::Amended& amended = *record.mutable_record()->mutable_amended();
    amended.set_from(log_.tip());
    amended.set_to(log_.ParentOf(request_.entry()));
    amended.set_entry(request_.entry());
    const std::vector<int64_t> affected = log_.RouteBetween(amended.from(), amended.to()).voided;
    RETURN_IF_ERROR(CheckSight(affected));
    RETURN_IF_ERROR(CheckRulesAgree(record, affected));
    if (!request_.dice().empty()) {
      ASSIGN_OR_RETURN(cup_, Cup::Typed(draft_, Cup::Use::kCorrection, request_.dice()));
    }

    if (request_.drop()) to_drop_.insert(request_.entry());
    record_ = draft_.AddRecord(std::move(record));
    for (const int64_t number : affected) RETURN_IF_ERROR(CarryOver(log_[number].entry));
    if (obstacles_.refused.empty() && obstacles_.undecided == 0) RETURN_IF_ERROR(cup_.CheckEmpty());
    return obstacles_;
  }

 private:
  absl::Status CheckAmendable(int64_t number) const {
    RETURN_IF_ERROR(log_.Require(number));
    if (!log_.HasPlay(number)) {
      return Refuse("NOT_PLAY", Ref(number), " is a record, which stands for good");
    }
    if (!log_.Stands(number)) {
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

  // Whether a secret command still stands, or what a reveal now opens, is itself a secret.
  absl::Status CheckSight(const std::vector<int64_t>& affected) const {
    for (const int64_t number : affected) {
      const v1::Play& play = log_[number].entry.play();
      if (play.reveals() || !draft_.caller().viewer.Sees(play.command_audience())) {
        return RequireFullSight(draft_.caller(),
                                absl::StrCat("amend across the secret in ", Ref(number)));
      }
    }
    return absl::OkStatus();
  }

  // Otherwise a rule that has been mended since would rewrite history along with the amendment.
  absl::Status CheckRulesAgree(const v1::Entry& record,
                               const std::vector<int64_t>& affected) const {
    Draft rehearsal = draft_.Rehearsal();
    rehearsal.AddRecord(record);
    for (const int64_t number : affected) {
      const v1::Entry& old = log_[number].entry;
      Cup cup(rehearsal, Cup::Use::kCorrection);
      absl::StatusOr<Decided> again = DecideAgain(rehearsal, StandInFor(old), cup);
      if (!again.ok() || !again->refusal.ok() || again->stopped ||
          !SameOutcome(old.play(), again->step.logged.entry.play())) {
        return Refuse("RULES_CHANGED", "today's rules would decide ", Ref(number),
                      " otherwise even with no amendment")
            .Try("muster adjust or muster override, which leave the past as it is");
      }
      rehearsal.AddPlay(std::move(again->step));
    }
    return absl::OkStatus();
  }

  absl::Status ChangeCommand(v1::Entry& entry) const {
    google::protobuf::Any& command = *entry.mutable_play()->mutable_command();
    const auto envelope = Unpack(command);
    const auto* verb = envelope == nullptr ? nullptr : ChosenMember(*envelope);
    if (verb == nullptr) return Refuse("UNKNOWN_COMMAND", "this release does not know its command");
    RETURN_IF_ERROR(SetArguments(request_.changes(),
                                 *envelope->GetReflection()->MutableMessage(envelope.get(), verb)));
    command.PackFrom(*envelope);

    const Position& position = draft_.position();
    const Context context =
        position.ContextFor(TimeOf(entry), entry.actor(), draft_.caller().viewer);
    if (v1::Command own; command.UnpackTo(&own)) {
      RETURN_IF_ERROR(ParseOwn(position.game(), context, own));
      command.PackFrom(own);
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(command, position.game().Parse(TypedOrder(command), context));
    return absl::OkStatus();
  }

  // No player is made to confirm what they never saw: the referee accepts it in their place.
  absl::Status AcceptIfChanged(const v1::Entry& old, v1::Entry& entry) const {
    const Game& game = draft_.position().game();
    if (entry.play().command().Is<v1::Command>() || old.play().events().empty()) {
      return absl::OkStatus();
    }
    const auto acceptance = game.AcceptanceOf(entry.play().command(), entry.actor());
    if (!acceptance.has_value()) return absl::OkStatus();
    Cup trial_cup = cup_;
    ASSIGN_OR_RETURN(const Decided trial, DecideAgain(draft_, entry, trial_cup));
    const auto& events = trial.step.logged.entry.play().events();
    if (events.empty() || SameEvent(events[0], old.play().events(0))) return absl::OkStatus();

    ASSIGN_OR_RETURN(const VerbInfo* verb, game.VerbOf(TypedOrder(*acceptance)));
    *entry.mutable_actor() = draft_.caller().AsSelf();
    *entry.mutable_play()->mutable_command() = *acceptance;
    *entry.mutable_play()->mutable_command_audience() = CommandAudience(*verb, "");
    return absl::OkStatus();
  }

  absl::Status CarryOver(const v1::Entry& old) {
    if (to_drop_.contains(old.number())) return Drop(old);
    if (obstacles_.undecided != 0) {
      obstacles_.at_risk.push_back(old.number());
      return absl::OkStatus();
    }
    v1::Entry entry = StandInFor(old);
    if (old.number() == request_.entry()) RETURN_IF_ERROR(ChangeCommand(entry));
    RETURN_IF_ERROR(AcceptIfChanged(old, entry));
    ASSIGN_OR_RETURN(Decided decided, DecideAgain(draft_, std::move(entry), cup_));
    if (!decided.refusal.ok()) return Fall(old, decided.refusal);
    if (decided.stopped) {
      obstacles_.undecided = old.number();
      obstacles_.next_roll = std::move(decided.next_roll);
    } else {
      draft_.AddPlay(std::move(decided.step));  // Its disputes were opened the first time.
    }
    return absl::OkStatus();
  }

  absl::Status Drop(const v1::Entry& old) {
    draft_.RecordAt(record_).mutable_amended()->add_dropped(old.number());
    return absl::OkStatus();
  }

  // A command no longer stands.
  absl::Status Fall(const v1::Entry& old, absl::Status refusal) {
    // The rules spoke to the command's giver, who may know more than the caller.
    const std::string& seat = old.actor().seat();
    if (!seat.empty() && !draft_.caller().viewer.Sees(Only(seat))) {
      refusal = Refuse(DetailOf(refusal).reason(), "the rules refuse it")
                    .Try("muster unseal --reason TEXT, to see why");
    }
    if (old.number() == request_.entry()) return refusal;
    // To refuse now would show how a new roll fell and write nothing. The preview named it.
    if (cup_.spent()) return Drop(old);
    if (!draft_.preview()) {
      return Refuse("AMENDMENT_BLOCKED", Ref(old.number()),
                    " would no longer stand: ", refusal.message())
          .Try("--drop-later ", old.number(), ", or muster adjust to leave it as played");
    }
    obstacles_.refused[old.number()] = DetailOf(refusal);
    return absl::OkStatus();
  }

  const v1::AmendRequest& request_;
  Draft& draft_;
  const Log& log_;
  Cup cup_;
  std::set<int64_t> to_drop_;
  int64_t record_ = 0;
  Obstacles obstacles_;
};

}  // namespace

absl::StatusOr<Obstacles> PlanAmendment(const v1::AmendRequest& request, Draft& draft) {
  return Amendment(request, draft).Plan();
}

}  // namespace muster::ledger
