// Who may act within a phase: anyone, one player at a time, or all at once by sealed orders.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "rules/club/rules.h"
#include "rules/club/scripted/hooks.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/turns/elimination.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::club {
namespace {

bool Allows(const pb::Phase* phase, const std::string& verb) {
  return phase == nullptr || phase->allows().empty() ||
         std::ranges::count(phase->allows(), verb) > 0;
}

bool TakesSealedOrders(const GameView& game) {
  return std::ranges::any_of(SettingsOf(game).actions(), [&](const pb::Action& action) {
    return action.sealed() && Allows(PresentPhase(game), action.id());
  });
}

std::vector<std::string> ThoseWhoOrder(GameUpdate& update) {
  const pb::Phase* phase = PresentPhase(update);
  return phase == nullptr || phase->orders_from().empty()
             ? SeatsInPlay(update)
             : PlayersByTheRules(update, phase->orders_from());
}

absl::Status CheckOwnGo(const GameView& game) {
  const std::vector<std::string>& goes = StateOf(game).goes;
  if (goes.empty()) return Refuse("NOT_YOUR_GO", "nobody has a go now").TryTyping("muster status");
  if (goes.front() == game.seat()) return absl::OkStatus();
  return Refuse("NOT_YOUR_GO", "it is ", Possessive(game.NameOf(goes.front())), " go")
      .TryTyping("muster status");
}

std::optional<Question> GoThatEnds(const GameView& game, const pb::Pass&) {
  if (!CheckOwnGo(game).ok()) return std::nullopt;
  const std::string words = absl::StrCat("your go in the ", NameOrId("", StateOf(game).phase),
                                         " phase of round ", game.turn());
  return Question{words, words};
}

}  // namespace

const pb::Phase* PresentPhase(const GameView& game) {
  return FindRow(SettingsOf(game).phases(), StateOf(game).phase);
}

absl::Status CheckPhaseAllows(const GameView& game, const Verb& verb, const std::string& called) {
  const pb::Phase* phase = PresentPhase(game);
  if (!Allows(phase, verb.info.name))
    return Refuse("WRONG_PHASE", "the ", NameOfRow(*phase), " phase does not allow ", called)
        .TryTyping("muster actions");
  const bool takes_a_go =
      phase != nullptr && !phase->order().empty() && verb.sealing == Sealing::kNever;
  return takes_a_go ? CheckOwnGo(game) : absl::OkStatus();
}

bool Club::TakesReports() const {
  return Allows(FindRow(settings().phases(), state().phase), "report");
}

void BeginGoes(GameUpdate& update) {
  if (update.ended()) return;
  if (const pb::Phase* phase = PresentPhase(update); phase != nullptr && !phase->order().empty()) {
    pb::GoesSet set;
    for (const std::string& seat : PlayersByTheRules(update, phase->order())) set.add_seats(seat);
    if (!set.seats().empty()) update.EmitPublic(set);
  }
  if (TakesSealedOrders(update))
    orders::Orders::In(update).Ask(update, orders::pb::STEP_TURN, ThoseWhoOrder(update));
}

// If there was nobody to ask when the phase began, the first to come begins the gathering.
void AskLateOrders(GameUpdate& update, const std::string& seat) {
  const bool is_first = TakesSealedOrders(update) && Players(update).size() == 1;
  if (update.ended() || !(is_first || IsGatheringOrders(update))) return;
  if (std::ranges::count(ThoseWhoOrder(update), seat) > 0)
    orders::Orders::In(update).Ask(update, orders::pb::STEP_TURN, {seat});
}

bool IsGatheringOrders(const GameView& game) {
  return orders::Orders::In(game).state().step != orders::pb::STEP_UNSPECIFIED;
}

void EndGo(GameUpdate& update) {
  update.EmitPublic(Make<pb::GoEnded>({.seat = StateOf(update).goes.front()}));
}

void AwaitGoes(const GameView& game, v1::View& view) {
  if (IsGatheringOrders(game)) {
    std::vector<std::string> sealed;
    for (const Verb& verb : game.parts().verbs()) {
      if (verb.is_declared() && verb.sealing != Sealing::kNever) sealed.push_back(verb.info.name);
    }
    orders::Orders::In(game).Await(game, "give sealed orders", sealed, view);
  }
  const pb::Phase* phase = PresentPhase(game);
  if (phase == nullptr || phase->order().empty() || StateOf(game).goes.empty()) return;
  v1::Waiting& waiting = Await(view, StateOf(game).goes.front(),
                               absl::StrCat("take a go in the ", NameOfRow(*phase), " phase"), {});
  for (const std::string& verb : phase->allows()) {
    if (verb != "pass") waiting.add_verbs(verb);
  }
  waiting.add_verbs("pass");
  ShowDue(game, StateOf(game).due, waiting);
}

std::vector<Verb> GoVerbs() {
  return {VerbOf<pb::Pass>{.available = CheckOwnGo,
                           .answers = GoThatEnds,
                           .perform = [](GameUpdate& update, const pb::Pass&) { EndGo(update); }}};
}

}  // namespace muster::rules::club
