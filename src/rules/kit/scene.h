// What a rule can see (Scene), and what it can do (Play).
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/kit/host.h"

namespace muster::rules {

// The parts of one game. A value type.
class Parts {
 public:
  // The host comes first.
  explicit Parts(std::vector<std::unique_ptr<Part>> parts);
  Parts(const Parts& other);
  Parts& operator=(const Parts&) = delete;

  const std::vector<std::unique_ptr<Part>>& all() const { return parts_; }
  const Host& host() const { return static_cast<const Host&>(*parts_.front()); }
  const std::vector<const Module*>& modules() const { return modules_; }

  // The part that is a `T`, or null.
  template <typename T>
  const T* Find() const {
    for (const auto& part : parts_) {
      if (const auto* found = dynamic_cast<const T*>(part.get())) return found;
    }
    return nullptr;
  }

 private:
  std::vector<std::unique_ptr<Part>> parts_;
  std::vector<const Module*> modules_;
};

// A game at one moment, and who is asking about it.
class Scene {
 public:
  Scene(const Parts& parts, const Context& context) : parts_(parts), context_(context) {}

  const Parts& parts() const { return parts_; }
  const Host& host() const { return parts_.host(); }
  const Context& context() const { return context_; }

  const v1::Settings& settings() const { return *context_.situation.settings; }
  int turn() const { return context_.situation.turn; }
  bool ended() const { return context_.situation.ended.has_value(); }
  int64_t Balance(const Account& account) const {
    return context_.situation.books.Balance(account);
  }

  // The seat that is acting; empty for a referee or spectator as such.
  const std::string& seat() const { return context_.actor.seat(); }
  std::vector<std::string> Seats() const;
  // "the Empire".
  const std::string& NameOf(const std::string& seat) const { return SeatName(settings(), seat); }

  // The things of one kind that whoever is asking may know of.
  std::vector<Name> Names(const std::string& kind) const;

  bool KeepsArmyAccounts() const;
  Going going() const;

 private:
  const Parts& parts_;
  const Context& context_;
};

// A scene in which a command is being carried out. Each event changes the scene at once, so a
// reference into a part's state is good only until an event removes what it refers to.
class Play : public Scene {
 public:
  Play(const Parts& parts, Decision& decision)
      : Scene(parts, decision.context()), decision_(decision) {}

  // See Decision::Roll for what makes a good `purpose`.
  int Roll(Dice dice, const std::string& purpose, const std::string& seat = "");
  int RollInPrivate(Dice dice, const std::string& purpose, const std::string& seat);

  // `event` is a member of its package's `Event` oneof.
  void Announce(const google::protobuf::Message& event, const Postings& postings = {});
  void Confide(const std::string& seat, const google::protobuf::Message& event);

  void Reveal() { decision_.Reveal(); }
  void OpenDispute(const std::string& complaint) { decision_.OpenDispute(complaint); }

  // Moves on to the next turn, and gives each module its start of turn.
  void BeginTurn();
  // These tell the modules of what has just been announced. `seat` is empty if no one owned it.
  void PlaceLost(const std::string& seat, const std::string& place);
  void ArmyLost(const Force& army);
  // With no winner, it is a draw.
  void End(const std::vector<std::string>& winners, const std::string& way);

 private:
  Decision& decision_;
};

// `member` inside the message of its own package that is called `envelope`: `Command` or `Event`.
std::unique_ptr<google::protobuf::Message> Wrap(const google::protobuf::Message& member,
                                                const std::string& envelope);

}  // namespace muster::rules
