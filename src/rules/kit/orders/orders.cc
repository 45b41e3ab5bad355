#include "rules/kit/orders/orders.h"

#include "base/words.h"
#include "rules/kit/checks.h"

namespace muster::rules::orders {
namespace {

constexpr size_t kMostOrders = 200;

absl::Status CheckAwaited(const Scene& scene) {
  const State& state = Orders::In(scene).state();
  if (state.awaited.contains(scene.seat())) return absl::OkStatus();
  if (state.ready.contains(scene.seat())) {
    return Refuse("ALREADY_READY", scene.NameOf(scene.seat()), " has said ready")
        .Rule(kOrdersRule)
        .Try("muster do unready");
  }
  return Refuse("NOT_ASKED", scene.NameOf(scene.seat()), " has no sealed orders to give now")
      .Rule(kOrdersRule)
      .Try("muster status");
}

void SetReady(Play& play, bool ready) {
  pb::Readied readied;
  readied.set_seat(play.seat());
  readied.set_ready(ready);
  play.Announce(readied);
}

std::optional<Question> OwnPhase(const Scene& scene) {
  return Orders::In(scene).PhaseAwaiting(scene.seat());
}

absl::Status CheckMayRemain(const Scene& scene) {
  if (Orders::In(scene).state().step != pb::STEP_TURN) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "a turn's orders need no remain")
      .Rule(kOrdersRule)
      .Try("muster do ready");
}

void Remain(Play&, const pb::Remain&) {}

void Ready(Play& play, const pb::Ready&) { SetReady(play, true); }

absl::Status CheckReady(const Scene& scene) {
  if (Orders::In(scene).state().ready.contains(scene.seat())) return absl::OkStatus();
  return Refuse("NOT_READY", "you have not said ready").Rule(kOrdersRule);
}

void Unready(Play& play, const pb::Unready&) { SetReady(play, false); }

std::optional<Question> PhaseReadyFor(const Scene& scene, const pb::Unready&) {
  const Orders& orders = Orders::In(scene);
  return orders.state().ready.contains(scene.seat()) ? orders.PhaseAwaiting("") : std::nullopt;
}

absl::Status CheckAnyReady(const Scene& scene) {
  if (!Orders::In(scene).state().ready.empty()) return absl::OkStatus();
  return Refuse("NOT_READY", "no one has said ready").Rule(kOrdersRule).Try("muster status");
}

void Reopen(Play& play, const pb::Reopen&) {
  for (const std::string& seat : play.Seats()) {
    if (!Orders::In(play).state().ready.contains(seat)) continue;
    Play as_seat = play.As(seat);
    SetReady(as_seat, false);
  }
}

int CountSealed(const Scene& scene) {
  return static_cast<int>(Orders::In(scene).SealedBy(scene.seat()).size());
}

absl::Status CheckAnySealed(const Scene& scene) {
  RETURN_IF_ERROR(CheckAwaited(scene));
  if (CountSealed(scene) > 0) return absl::OkStatus();
  return Refuse("NO_ORDERS", "you have sealed no order").Rule(kOrdersRule);
}

absl::Status CheckCancel(const Scene& scene, const pb::Cancel& cancel) {
  if (!cancel.has_order()) return absl::OkStatus();
  return CheckRange("order", cancel.order(), 1, CountSealed(scene));
}

void OfferCancel(const Scene& scene, const pb::Cancel&, Offer& form) {
  form.Range("order", 1, CountSealed(scene));
}

void CancelOrder(Play& play, int number) {
  pb::OrderCancelled cancelled;
  cancelled.set_seat(play.seat());
  cancelled.set_order(number);
  *cancelled.mutable_command() = Orders::In(play).SealedBy(play.seat()).at(number - 1).packed();
  play.Confide(play.seat(), cancelled);
}

void Cancel(Play& play, const pb::Cancel& cancel) {
  if (cancel.has_order()) return CancelOrder(play, cancel.order());
  while (CountSealed(play) > 0) CancelOrder(play, 1);
}

absl::Status CheckAnyAwaited(const Scene& scene) {
  if (!Orders::In(scene).state().awaited.empty() || scene.host().AwaitsChoice()) {
    return absl::OkStatus();
  }
  return Refuse("NOTHING_TO_CLOSE", "no orders or choices are awaited")
      .Rule(kOrdersRule)
      .Try("muster status");
}

void ClosePhase(Play& play, const pb::ClosePhase&) {
  const Orders& orders = Orders::In(play);
  orders.state().awaited.empty() ? play.host().ChooseForTheSilent(play) : orders.Open(play);
}

// The sealed orders that are being gathered, or else the open choices that are owed.
std::optional<Question> PhaseToClose(const Scene& scene, const pb::ClosePhase&) {
  if (auto phase = Orders::In(scene).PhaseAwaiting("")) return phase;
  if (!scene.host().AwaitsChoice()) return std::nullopt;
  v1::View view;
  scene.host().DrawWaiting(scene, view);
  std::vector<std::string> choices;
  for (const v1::Waiting& waiting : view.waiting()) {
    if (waiting.seat().empty()) continue;
    choices.push_back(absl::StrCat(scene.NameOf(waiting.seat()), " to ", waiting.what()));
  }
  const std::string words = absl::StrCat("turn ", scene.turn(), "'s wait for ", Listed(choices));
  return Question{words, words};
}

// A choice and `remain` replace each other, and so do two orders of one verb for the same subject.
bool Replaces(const Verb& verb, const google::protobuf::Message& command, const Order& order) {
  const google::protobuf::Message& earlier = order.command();
  const google::protobuf::Descriptor* type = command.GetDescriptor();
  if (type == pb::Remain::descriptor() || earlier.GetDescriptor() == pb::Remain::descriptor()) {
    return true;
  }
  const google::protobuf::FieldDescriptor* subject = type->FindFieldByName(verb.one_for_each);
  return subject != nullptr && earlier.GetDescriptor() == type &&
         ValueOf(earlier, *subject) == ValueOf(command, *subject);
}

absl::Status CarryOut(Play& play, const Verb& verb, const Order& order, std::string& warning) {
  if (verb.open != nullptr) RETURN_IF_ERROR(verb.open(play));
  v1::Order typed;
  *typed.mutable_command() = order.packed();
  ASSIGN_OR_RETURN(const PartialCommand given, PartialCommand::From(typed, verb, play));
  RETURN_IF_ERROR(verb.check(play, given.command()));
  warning = verb.warn(play, given.command());
  verb.perform(play, given.command());
  return absl::OkStatus();
}

}  // namespace

PartListing Listing() {
  return {"orders",
#include "embedded/orders.inc"
          , MakePart<Orders>};
}

std::vector<Verdict> Attempt(Play& play, const std::vector<Order>& orders) {
  std::vector<Verdict> verdicts(orders.size());
  for (const bool last : {false, true}) {
    for (size_t i = 0; i < orders.size(); ++i) {
      const absl::StatusOr<const Verb*> verb = play.parts().FindVerb(orders[i].command());
      if (!verb.ok()) {
        verdicts[i].status = verb.status();
      } else if (((*verb)->sealing == Sealing::kLastInTheTurn) == last) {
        verdicts[i].status = CarryOut(play, **verb, orders[i], verdicts[i].warning);
      }
    }
  }
  return verdicts;
}

void Orders::Ask(Play& play, pb::Step step, const std::vector<std::string>& seats) const {
  if (seats.empty()) return;
  pb::OrdersAsked asked;
  asked.mutable_seats()->Assign(seats.begin(), seats.end());
  asked.set_step(step);
  SetDue(play, step == pb::STEP_TURN ? settings().days_to_order() : settings().days_to_answer(),
         asked);
  play.Announce(asked);
}

void Orders::Excuse(Play& play, const std::string& seat) const {
  if (!state().awaited.contains(seat) && !state().ready.contains(seat)) return;
  pb::Excused excused;
  excused.set_seat(seat);
  play.Announce(excused);
}

bool Orders::OpenIfReady(Play& play) const {
  if (state().step != pb::STEP_UNSPECIFIED && state().awaited.empty()) Open(play);
  return state().step == pb::STEP_UNSPECIFIED;
}

void Orders::Open(Play& play) const {
  play.Reveal();
  std::map<std::string, std::vector<Order>> sealed = state().sealed;
  pb::OrdersOpened opened;
  opened.mutable_silent()->Assign(state().awaited.begin(), state().awaited.end());
  play.Announce(opened);

  for (const std::string& seat : play.Seats()) {
    Play as_seat = play.As(seat);
    const std::vector<Verdict> verdicts = Attempt(as_seat, sealed[seat]);
    for (size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i].status.ok()) continue;
      pb::OrderLapsed lapsed;
      lapsed.set_seat(seat);
      *lapsed.mutable_command() = sealed[seat][i].packed();
      *lapsed.mutable_refusal() = DetailOf(verdicts[i].status);
      play.Confide(seat, lapsed);
    }
  }
}

void Orders::Seal(Play& play, const Verb& verb, const google::protobuf::Message& command,
                  const std::string& warning) const {
  for (int number = CountSealed(play); number > 0; --number) {
    if (Replaces(verb, command, SealedBy(play.seat())[number - 1])) CancelOrder(play, number);
  }
  pb::OrderSealed sealed;
  sealed.set_seat(play.seat());
  sealed.mutable_command()->PackFrom(*Wrap(command, "Command"));
  sealed.set_warning(warning);
  play.Confide(play.seat(), sealed);
}

const std::vector<Order>& Orders::SealedBy(const std::string& seat) const {
  static const auto* const kNone = new std::vector<Order>;
  const auto found = state().sealed.find(seat);
  return found == state().sealed.end() ? *kNone : found->second;
}

std::vector<Order> Orders::Antecedents(const Scene& scene) const {
  std::vector<Order> orders = SealedBy(scene.seat());
  std::erase_if(orders, [&](const Order& order) {
    const absl::StatusOr<const Verb*> verb = scene.parts().FindVerb(order.command());
    return verb.ok() && (*verb)->sealing == Sealing::kLastInTheTurn;
  });
  return orders;
}

absl::Status Orders::Permit(const Scene& scene, const Verb& verb) const {
  if (verb.sealing == Sealing::kNever) return absl::OkStatus();
  if (verb.sealing != Sealing::kAsAChoice && state().step != pb::STEP_TURN) {
    return Refuse("WRONG_PHASE", verb.info.name, " is given with a turn's sealed orders")
        .Rule(kOrdersRule)
        .Try("muster status");
  }
  RETURN_IF_ERROR(CheckAwaited(scene));
  if (SealedBy(scene.seat()).size() < kMostOrders) return absl::OkStatus();
  return Refuse("TOO_MANY", "a seat may seal ", kMostOrders, " orders").Try("muster do cancel");
}

std::vector<v1::Order> Orders::Withdrawals(const std::string& seat) const {
  std::vector<v1::Order> orders;
  if (state().ready.contains(seat)) orders.emplace_back().set_verb("unready");
  if (!SealedBy(seat).empty()) orders.emplace_back().set_verb("cancel");
  return orders;
}

bool Orders::CanReopen() const { return !state().ready.empty(); }

std::string Orders::SealedPhase(const std::string& seat) const {
  const bool gathering = state().step != pb::STEP_UNSPECIFIED;
  if (!gathering || !(seat.empty() || state().awaited.contains(seat))) return "";
  return absl::StrCat(state().phase.turn, ".", state().phase.number);
}

std::optional<Question> Orders::PhaseAwaiting(const std::string& seat) const {
  std::string identity = SealedPhase(seat);
  if (identity.empty()) return std::nullopt;
  const auto [turn, number] = state().phase;
  return Question{std::move(identity),
                  state().step == pb::STEP_TURN
                      ? absl::StrCat("the orders of turn ", turn)
                      : absl::StrCat("the sealed choice in phase ", number, " of turn ", turn)};
}

std::vector<Verb> Orders::Verbs(const Parts&) const {
  return {
      VerbOf<pb::Remain>{.sealing = Sealing::kAsAChoice, .open = CheckMayRemain, .perform = Remain},
      VerbOf<pb::Ready>{
          .drafting = Drafting::kSendsOwn,
          .open = CheckAwaited,
          .answers = [](const Scene& scene, const pb::Ready&) { return OwnPhase(scene); },
          .perform = Ready},
      VerbOf<pb::Unready>{.open = CheckReady, .answers = PhaseReadyFor, .perform = Unready},
      VerbOf<pb::Cancel>{
          .secrecy = Secrecy::kAll,
          .drafting = Drafting::kDrafted,
          .open = CheckAnySealed,
          .check = CheckCancel,
          .offer = OfferCancel,
          .answers = [](const Scene& scene, const pb::Cancel&) { return OwnPhase(scene); },
          .perform = Cancel},
      VerbOf<pb::ClosePhase>{.giver = v1::GIVER_REFEREE,
                             .drafting = Drafting::kSendsAll,
                             .open = CheckAnyAwaited,
                             .answers = PhaseToClose,
                             .perform = ClosePhase},
      VerbOf<pb::Reopen>{.giver = v1::GIVER_REFEREE, .open = CheckAnyReady, .perform = Reopen},
  };
}

absl::Status Orders::CheckSettings(const v1::Settings&) const {
  RETURN_IF_ERROR(CheckRange("orders.days_to_order", settings().days_to_order(), 0, kMostDays));
  return CheckRange("orders.days_to_answer", settings().days_to_answer(), 0, kMostDays);
}

}  // namespace muster::rules::orders
