#include "rules/kit/sealed_orders/orders.h"

#include "rules/kit/common/commanders.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules::orders {
namespace {

constexpr size_t kMostOrders = 200;

absl::Status CheckAwaited(const GameView& game) {
  const State& state = Orders::In(game).state();
  if (state.awaited.contains(game.seat())) return absl::OkStatus();
  if (state.ready.contains(game.seat())) {
    return Refuse("ALREADY_READY", WithVerb(game.NameOf(game.seat()), "has said ready"))
        .Rule(kOrdersRule)
        .TryTyping("muster do unready");
  }
  return Refuse("NOT_ASKED", WithVerb(game.NameOf(game.seat()), "has no sealed orders to give now"))
      .Rule(kOrdersRule)
      .TryTyping("muster status");
}

void SetReady(GameUpdate& update, bool ready) {
  update.EmitPublic(Make<pb::Readied>({.seat = update.seat(), .ready = ready}));
}

std::optional<Question> OwnPhase(const GameView& game) {
  return Orders::In(game).PhaseAwaiting(game.seat());
}

// Nobody takes back an order for an army that a team-mate has.
absl::Status CheckMayTakeBack(const GameView& game, std::span<const Order> orders) {
  for (const Order& order : orders) {
    if (const absl::Status own = common::CheckCommander(game, order.command()); !own.ok()) {
      return Refusal(own).Field("");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckMayRemain(const GameView& game) {
  const Orders& orders = Orders::In(game);
  if (orders.state().step != pb::STEP_TURN)
    return CheckMayTakeBack(game, orders.SealedBy(game.seat()));
  return Refuse("WRONG_PHASE", "a turn's orders need no remain")
      .Rule(kOrdersRule)
      .TryTyping("muster do ready");
}

void Remain(GameUpdate&, const pb::Remain&) {}

void Ready(GameUpdate& update, const pb::Ready&) { SetReady(update, true); }

absl::Status CheckReady(const GameView& game) {
  if (Orders::In(game).state().ready.contains(game.seat())) return absl::OkStatus();
  return Refuse("NOT_READY", "you have not said ready").Rule(kOrdersRule);
}

void Unready(GameUpdate& update, const pb::Unready&) { SetReady(update, false); }

std::optional<Question> PhaseReadyFor(const GameView& game, const pb::Unready&) {
  const Orders& orders = Orders::In(game);
  return orders.state().ready.contains(game.seat()) ? orders.PhaseAwaiting("") : std::nullopt;
}

absl::Status CheckAnyReady(const GameView& game) {
  if (!Orders::In(game).state().ready.empty()) return absl::OkStatus();
  return Refuse("NOT_READY", "no one has said ready").Rule(kOrdersRule).TryTyping("muster status");
}

void Reopen(GameUpdate& update, const pb::Reopen&) {
  for (const std::string& seat : update.Seats()) {
    if (!Orders::In(update).state().ready.contains(seat)) continue;
    GameUpdate as_seat = update.As(seat);
    SetReady(as_seat, false);
  }
}

int CountSealed(const GameView& game) {
  return static_cast<int>(Orders::In(game).SealedBy(game.seat()).size());
}

absl::Status CheckAnySealed(const GameView& game) {
  RETURN_IF_ERROR(CheckAwaited(game));
  const auto is_own = [&](const Order& order) {
    return common::CheckCommander(game, order.command()).ok();
  };
  if (std::ranges::any_of(Orders::In(game).SealedBy(game.seat()), is_own)) return absl::OkStatus();
  return Refuse("NO_ORDERS", "you have sealed no order").Rule(kOrdersRule);
}

absl::Status CheckCancel(const GameView& game, const pb::Cancel& cancel) {
  const std::span<const Order> sealed = Orders::In(game).SealedBy(game.seat());
  if (!cancel.has_order()) return CheckMayTakeBack(game, sealed);
  RETURN_IF_ERROR(CheckRange("order", cancel.order(), 1, CountSealed(game)));
  return CheckMayTakeBack(game, sealed.subspan(cancel.order() - 1, 1));
}

void OfferCancel(const GameView& game, const pb::Cancel&, FormBuilder& form) {
  form.Range("order", 1, CountSealed(game));
  if (CheckCancel(game, {}).ok()) return;
  form.Require("order");
  for (int number = 1; number <= CountSealed(game); ++number) {
    if (!CheckCancel(game, Make<pb::Cancel>({.order = number})).ok()) continue;
    form.Choice("order", {absl::StrCat(number), absl::StrCat("order ", number)});
  }
}

Sentences LossesOfCancel(const GameView& game, const pb::Cancel& cancel) {
  if (!cancel.has_order()) return {};
  const Order& order = Orders::In(game).SealedBy(game.seat()).at(cancel.order() - 1);
  Sentences losses = {absl::StrCat("This takes back: ", InWords(order.packed(), game), ".")};
  const absl::StatusOr<const Verb*> verb = game.parts().FindVerb(order.command());
  if (verb.ok() && !(*verb)->one_for_each.empty())
    losses.emplace_back("If it replaced an earlier order, that one does not come back.");
  return losses;
}

void CancelOrder(GameUpdate& update, int number) {
  auto cancelled = Make<pb::OrderCancelled>({.seat = update.seat(), .order = number});
  *cancelled.mutable_command() = Orders::In(update).SealedBy(update.seat()).at(number - 1).packed();
  update.EmitPrivate(update.seat(), cancelled);
}

void Cancel(GameUpdate& update, const pb::Cancel& cancel) {
  if (cancel.has_order()) return CancelOrder(update, cancel.order());
  while (CountSealed(update) > 0) CancelOrder(update, 1);
}

absl::Status CheckAnyAwaited(const GameView& game) {
  if (!Orders::In(game).state().awaited.empty() || game.hooks().turn->AwaitsChoice()) {
    return absl::OkStatus();
  }
  return Refuse("NOTHING_TO_CLOSE", "no orders or choices are awaited")
      .Rule(kOrdersRule)
      .TryTyping("muster status");
}

void ClosePhase(GameUpdate& update, const pb::ClosePhase&) {
  const Orders& orders = Orders::In(update);
  orders.state().awaited.empty() ? update.hooks().turn->ApplyDefaultChoices(update)
                                 : orders.Open(update);
}

// The sealed orders that are being gathered, or else the open choices that are owed.
std::optional<Question> PhaseToClose(const GameView& game, const pb::ClosePhase&) {
  if (auto phase = Orders::In(game).PhaseAwaiting("")) return phase;
  if (!game.hooks().turn->AwaitsChoice()) return std::nullopt;
  v1::View view;
  game.parts().system().RenderWaiting(game, view);
  std::vector<std::string> choices;
  for (const v1::Waiting& waiting : view.waiting()) {
    if (waiting.seat().empty()) continue;
    choices.push_back(absl::StrCat(game.NameOf(waiting.seat()), " to ", waiting.what()));
  }
  const std::string words = absl::StrCat("turn ", game.turn(), "'s wait for ", Listed(choices));
  return Question{words, words};
}

// A choice and `remain` replace each other, and so do two orders of one verb for the same subject.
auto ReplacedBy(const Verb& verb, const google::protobuf::Message& command) {
  const google::protobuf::FieldDescriptor* subject = verb.type->FindFieldByName(verb.one_for_each);
  return [subject, type = verb.type, remain = pb::Remain::descriptor(),
          value = subject == nullptr ? "" : ValueOf(command, *subject)](const Order& earlier) {
    return type == remain || earlier.type() == remain ||
           (subject != nullptr && earlier.type() == type &&
            ValueOf(earlier.command(), *subject) == value);
  };
}

absl::Status CarryOut(GameUpdate& update, const Verb& verb, const Order& order,
                      std::string& warning) {
  if (verb.available != nullptr) RETURN_IF_ERROR(verb.available(update));
  v1::Order typed;
  *typed.mutable_command() = order.packed();
  ASSIGN_OR_RETURN(const PartialCommand given, PartialCommand::From(typed, verb, update));
  RETURN_IF_ERROR(verb.check(update, given.command()));
  warning = verb.warn(update, given.command());
  verb.perform(update, given.command());
  return absl::OkStatus();
}

}  // namespace

PartInfo Registration() {
  return {"orders",
#include "embedded/orders.inc"
          , MakePart<Orders>};
}

std::vector<Verdict> Attempt(GameUpdate& update, std::span<const Order> orders) {
  std::vector<Verdict> verdicts(orders.size());
  for (const bool last : {false, true}) {
    for (size_t i = 0; i < orders.size(); ++i) {
      const absl::StatusOr<const Verb*> verb = update.parts().FindVerb(orders[i].command());
      if (!verb.ok()) {
        verdicts[i].status = verb.status();
      } else if (((*verb)->sealing == Sealing::kLastInTheTurn) == last) {
        verdicts[i].status = CarryOut(update, **verb, orders[i], verdicts[i].warning);
      }
    }
  }
  return verdicts;
}

void Orders::Ask(GameUpdate& update, pb::Step step, const std::vector<std::string>& seats) const {
  if (seats.empty()) return;
  pb::OrdersAsked asked;
  asked.mutable_seats()->Assign(seats.begin(), seats.end());
  asked.set_step(step);
  SetDue(update, step == pb::STEP_TURN ? settings().days_to_order() : settings().days_to_answer(),
         asked);
  update.EmitPublic(asked);
}

void Orders::Excuse(GameUpdate& update, const std::string& seat) const {
  if (!state().awaited.contains(seat) && !state().ready.contains(seat)) return;
  update.EmitPublic(Make<pb::Excused>({.seat = seat}));
}

bool Orders::OpenIfReady(GameUpdate& update) const {
  if (state().step != pb::STEP_UNSPECIFIED && state().awaited.empty()) Open(update);
  return state().step == pb::STEP_UNSPECIFIED;
}

void Orders::Open(GameUpdate& update) const {
  update.Reveal();
  std::map<std::string, std::vector<Order>> sealed = state().sealed;
  pb::OrdersOpened opened;
  opened.mutable_silent()->Assign(state().awaited.begin(), state().awaited.end());
  update.EmitPublic(opened);

  // Each seat's scripts have limits of their own, so that none can make another's orders lapse.
  constexpr int kSeatsWithWholeLimits = 10;
  ScriptUse& use = update.context().scripts;
  const ScriptUse before = use;
  for (const std::string& seat : update.Seats()) {
    use = {.shares = 1 + (update.settings().seats_size() - 1) / kSeatsWithWholeLimits};
    GameUpdate as_seat = update.As(seat);
    const std::vector<Verdict> verdicts = Attempt(as_seat, sealed[seat]);
    for (size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i].status.ok()) continue;
      pb::OrderLapsed lapsed;
      lapsed.set_seat(seat);
      *lapsed.mutable_command() = sealed[seat][i].packed();
      *lapsed.mutable_refusal() = DetailOf(verdicts[i].status);
      update.EmitPrivate(seat, lapsed);
    }
  }
  use = before;
}

void Orders::Seal(GameUpdate& update, const Verb& verb, const google::protobuf::Message& command,
                  const std::string& warning) const {
  const auto is_replaced = ReplacedBy(verb, command);
  const std::vector<Order>& earlier = SealedBy(update.seat());
  // Cancelling the last that is left destroys `earlier`, but also ends the loop.
  for (auto number = static_cast<int>(earlier.size()); number > 0; --number) {
    if (is_replaced(earlier[number - 1])) CancelOrder(update, number);
  }
  pb::OrderSealed sealed;
  sealed.set_seat(update.seat());
  sealed.mutable_command()->PackFrom(Envelope(command, "Command").message());
  sealed.set_warning(warning);
  update.EmitPrivate(update.seat(), sealed);
}

const std::vector<Order>& Orders::SealedBy(const std::string& seat) const {
  static const auto* const kNone = new std::vector<Order>;
  const auto found = state().sealed.find(seat);
  return found == state().sealed.end() ? *kNone : found->second;
}

std::vector<Order> Orders::EarlierOrders(const GameView& game) const {
  std::vector<Order> orders = SealedBy(game.seat());
  std::erase_if(orders, [&](const Order& order) {
    const absl::StatusOr<const Verb*> verb = game.parts().FindVerb(order.command());
    return verb.ok() && (*verb)->sealing == Sealing::kLastInTheTurn;
  });
  return orders;
}

absl::Status Orders::Permit(const GameView& game, const Verb& verb) const {
  if (verb.sealing == Sealing::kNever) return absl::OkStatus();
  if (verb.sealing != Sealing::kAsAChoice && state().step != pb::STEP_TURN) {
    return Refuse("WRONG_PHASE", QuotedField(verb.info.name),
                  " is given with a turn's sealed orders")
        .Rule(kOrdersRule)
        .TryTyping("muster status");
  }
  RETURN_IF_ERROR(CheckAwaited(game));
  if (SealedBy(game.seat()).size() < kMostOrders) return absl::OkStatus();
  return Refuse("TOO_MANY", "a seat may seal ", kMostOrders, " orders")
      .TryTyping("muster do cancel");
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
      VerbOf<pb::Remain>{.sealing = Sealing::kAsAChoice,
                         .available = CheckMayRemain,
                         .loses = LossesOfRemain,
                         .perform = Remain},
      VerbOf<pb::Ready>{
          .drafting = Drafting::kSendsOwn,
          .available = CheckAwaited,
          .answers = [](const GameView& game, const pb::Ready&) { return OwnPhase(game); },
          .loses = LossesOfReady,
          .perform = Ready},
      VerbOf<pb::Unready>{.available = CheckReady, .answers = PhaseReadyFor, .perform = Unready},
      VerbOf<pb::Cancel>{
          .secrecy = Secrecy::kAll,
          .drafting = Drafting::kDrafted,
          .available = CheckAnySealed,
          .check = CheckCancel,
          .offer = OfferCancel,
          .answers = [](const GameView& game, const pb::Cancel&) { return OwnPhase(game); },
          .loses = LossesOfCancel,
          .perform = Cancel},
      VerbOf<pb::ClosePhase>{.giver = v1::GIVER_REFEREE,
                             .drafting = Drafting::kSendsAll,
                             .available = CheckAnyAwaited,
                             .answers = PhaseToClose,
                             .perform = ClosePhase},
      VerbOf<pb::Reopen>{.giver = v1::GIVER_REFEREE, .available = CheckAnyReady, .perform = Reopen},
  };
}

// Under settings that lack the section, orders have no deadline.
absl::Status Orders::Configure(const v1::Settings& settings) {
  if (SectionOf<pb::Settings>(settings).ok()) return PartBase::Configure(settings);
  v1::Settings blank;
  blank.add_sections()->PackFrom(pb::Settings());
  return PartBase::Configure(blank);
}

absl::Status Orders::CheckSettings(const v1::Settings&) const {
  RETURN_IF_ERROR(CheckRange("orders.days_to_order", settings().days_to_order(), 0, kMostDays));
  return CheckRange("orders.days_to_answer", settings().days_to_answer(), 0, kMostDays);
}

}  // namespace muster::rules::orders
