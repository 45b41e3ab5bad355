// Sealed orders, for rule systems in which seats act at once.
//
// The rule system asks some seats for orders. A command whose verb has a Sealing is then judged as
// it is given, against the game as that seat's earlier orders would leave it, and kept in private.
// Once every seat is ready the rule system opens them, and each is carried out or lapses.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "muster/orders/v1/orders.helpers.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/sealed_orders/order.h"
#include "rules/kit/time/deadlines.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules::orders {

namespace pb = ::muster::orders::v1;

inline constexpr char kOrdersRule[] = "Sealed orders";

// One gathering of sealed orders. An amendment of an earlier turn leaves it the same.
struct Phase {
  int turn = 0;
  int number = 0;  // Within the turn, from 1.
  bool operator==(const Phase&) const = default;
};

struct State {
  pb::Step step = pb::STEP_UNSPECIFIED;  // While none are being gathered.
  Phase phase;                           // The latest in which some were.
  Deadline due;
  std::map<std::string, Deadline> late;  // For seats that were asked once it had begun.
  std::set<std::string> awaited;
  std::set<std::string> ready;
  std::map<std::string, std::vector<Order>> sealed;  // By seat, and secret to it.
  bool operator==(const State&) const = default;
};

class Orders final : public PartBase<Orders, pb::Settings, pb::Event, State> {
 public:
  static const Orders& In(const GameView& game) { return *game.parts().Find<Orders>(); }

  // Does nothing if `seats` is empty.
  void Ask(GameUpdate& update, pb::Step step, const std::vector<std::string>& seats) const;
  void Excuse(GameUpdate& update, const std::string& seat) const;

  // Opens the orders, if some are being gathered and every seat is ready. Returns whether none are
  // being gathered any more.
  bool OpenIfReady(GameUpdate& update) const;
  // Carries out every order, seat by seat.
  void Open(GameUpdate& update) const;

  // Keeps a command that has been found legal.
  void Seal(GameUpdate& update, const Verb& verb, const google::protobuf::Message& command,
            const std::string& warning) const;
  const std::vector<Order>& SealedBy(const std::string& seat) const;
  // Those of the acting seat's orders that its next one is judged after.
  std::vector<Order> EarlierOrders(const GameView& game) const;

  bool CanReopen() const override;
  std::string SealedPhase(const std::string& seat) const override;
  // The phase, as what a sealed order answers. Nothing if `seat` is given and is not awaited.
  std::optional<Question> PhaseAwaiting(const std::string& seat) const;

  // Says that each seat that is not ready owes `what`, which names these verbs.
  void Await(const GameView& game, const std::string& what, const std::vector<std::string>& verbs,
             v1::View& view) const;

  static void ApplyEvent(const pb::Event& event, int turn, State& state);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  absl::Status Configure(const v1::Settings& settings) override;
  absl::Status CheckSettings(const v1::Settings& settings) const override;
  std::vector<Verb> Verbs(const Parts& parts) const override;
  absl::Status Permit(const GameView& game, const Verb& verb) const override;
  std::vector<v1::Order> Withdrawals(const std::string& seat) const override;
  void Render(const GameView& game, v1::View& view) const override;
};

PartInfo Registration();

// What came of a sealed order.
struct Verdict {
  absl::Status status;
  std::string warning;  // What else it did, that its giver may not have intended.
};

// Carries out those of the acting seat's orders that are still possible: in the order given, but
// for those that come last in the turn. Gives a verdict for each, in the order given.
std::vector<Verdict> Attempt(GameUpdate& update, std::span<const Order> orders);

// What the acting seat would lose for good by saying ready, and by sealing `remain`.
Sentences LossesOfReady(const GameView& game, const pb::Ready&);
Sentences LossesOfRemain(const GameView& game, const pb::Remain&);
// "The Army of the North to move to 0306".
std::string InWords(const google::protobuf::Any& command, const GameView& game);

}  // namespace muster::rules::orders
