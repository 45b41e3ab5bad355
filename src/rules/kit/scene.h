// What a rule can see (Scene), and what it can do (Play).
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/kit/edition.h"
#include "rules/kit/parts.h"

namespace muster::rules {

// A game at one moment, and who is asking about it.
class Scene {
 public:
  Scene(const Parts& parts, const Context& context)
      : parts_(parts), context_(context), seat_(context.actor.seat()), viewer_(context.viewer) {}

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
  const std::string& seat() const { return seat_; }
  const Viewer& viewer() const { return viewer_; }
  std::vector<std::string> Seats() const;
  // "the Empire".
  std::string NameOf(const std::string& seat) const { return SeatName(settings(), seat); }

  // The things of one kind that whoever is asking may know of.
  std::vector<Name> Names(const std::string& kind) const;
  // The one that `typed` means.
  absl::StatusOr<Name> Match(const std::string& kind, const std::string& typed) const;

  bool KeepsArmyAccounts() const;
  Going going() const;

  // The edition of the rules that the command is judged by: the latest, unless it is a stored one.
  int edition() const { return edition_; }
  void set_edition(int edition) { edition_ = edition; }

 protected:
  void Become(const std::string& seat) {
    seat_ = seat;
    viewer_ = {.seat = seat};
  }

 private:
  const Parts& parts_;
  const Context& context_;
  std::string seat_;
  Viewer viewer_;
  int edition_ = kLatestEdition;
};

// A scene in which a command is being carried out. Each event changes the scene at once, so a
// reference into a part's state is good only until an event removes what it refers to.
class Play : public Scene {
 public:
  Play(const Parts& parts, Decision& decision)
      : Scene(parts, decision.context()), decision_(decision) {}

  // The same play, with `seat` acting and seeing only what it may.
  Play As(const std::string& seat) const;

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
  // Adds a seat to the settings, which leaves no reference into any of them good.
  void AddSeat(const std::string& id, const std::string& name);
  // These tell the modules of what has just been announced. `seat` is empty if no one owned it.
  void PlaceLost(const std::string& seat, const std::string& place);
  void ArmyLost(const Force& army);
  void ArmiesMerged(const Force& gone, const std::string& into);
  void SeatJoined(const std::string& seat);
  void SeatOut(const std::string& seat);
  // With no winner, it is a draw.
  void End(const std::vector<std::string>& winners, const std::string& way);

 private:
  Decision& decision_;
};

// `member` inside the message of its own package that is called `envelope`: `Command` or `Event`.
std::unique_ptr<google::protobuf::Message> Wrap(const google::protobuf::Message& member,
                                                const std::string& envelope);

}  // namespace muster::rules
