// What a rule can see (GameView), and what it can do (GameUpdate).
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/kit/core/edition.h"
#include "rules/kit/core/parts.h"
#include "rules/kit/hooks/army_limits.h"
#include "rules/kit/hooks/module.h"
#include "rules/kit/hooks/turn_rules.h"

namespace muster::rules {

// A game at one moment, and who is asking about it.
class GameView {
 public:
  GameView(const Parts& parts, const Context& context)
      : parts_(parts), context_(context), seat_(context.actor.seat()), viewer_(context.viewer) {}

  const Parts& parts() const { return parts_; }
  const Hooks& hooks() const { return parts_.hooks(); }
  // Only for a game that has one.
  const CampaignMap& map() const { return *hooks().map; }
  const Context& context() const { return context_; }

  const v1::Settings& settings() const { return *context_.ledger_state.settings; }
  int turn() const { return context_.ledger_state.turn; }
  bool ended() const { return context_.ledger_state.ended.has_value(); }
  int64_t Balance(const Account& account) const {
    return context_.ledger_state.books.Balance(account);
  }

  // The seat that is acting; empty for a referee or spectator as such.
  const std::string& seat() const { return seat_; }
  const Viewer& viewer() const { return viewer_; }
  std::vector<std::string> Seats() const;
  // "the Empire".
  std::string NameOf(const std::string& seat) const { return SeatName(settings(), seat); }
  const SharedPeople& people() const { return context_.viewer.people; }
  // A member's name, or else their id.
  std::string PersonName(const std::string& member) const {
    return muster::PersonName(people(), member);
  }
  // Whether a referee is asking, for a seat or not.
  bool by_referee() const { return context_.actor.role() == v1::ROLE_REFEREE; }

  // The things of one kind that whoever is asking may know of.
  std::vector<Name> Names(const std::string& kind) const;
  // The one that `typed` means.
  absl::StatusOr<Name> Match(const std::string& kind, const std::string& typed) const;

  bool KeepsArmyAccounts() const;
  MovementModifiers movement() const;

  // The edition of the rules that the command is judged by: the latest, unless it is a stored one.
  int edition() const { return edition_; }
  void set_edition(int edition) { edition_ = edition; }

  // Whether a stored command is being read, in a past that an amendment may have changed.
  bool reads_stored_command() const { return reads_stored_command_; }
  void set_reads_stored_command(bool stored) { reads_stored_command_ = stored; }

 protected:
  void ActAs(const std::string& seat) {
    seat_ = seat;
    viewer_ = {.seat = seat};
  }

 private:
  const Parts& parts_;
  const Context& context_;
  std::string seat_;
  Viewer viewer_;
  int edition_ = kLatestEdition;
  bool reads_stored_command_ = false;
};

// A game in which a command is being carried out. Each event changes the game at once, so a
// reference into a part's state is good only until an event removes what it refers to.
class GameUpdate : public GameView {
 public:
  GameUpdate(const Parts& parts, Decision& decision)
      : GameView(parts, decision.context()), decision_(decision) {}

  // The same update, with `seat` acting and seeing only what it may.
  GameUpdate As(const std::string& seat) const;

  // See Purpose for what makes a good `label`.
  int Roll(Dice dice, const std::string& label, const std::string& seat = "");
  int Roll(Dice dice, const Purpose& purpose, const std::string& seat);
  int Roll(Dice dice, const Purpose& purpose, const std::string& seat,
           const v1::Audience& audience) {
    return decision_.Roll(dice, purpose, seat, audience);
  }
  int RollInPrivate(Dice dice, const Purpose& purpose, const std::string& seat);
  int RollUnseen(Dice dice, const Purpose& purpose, const std::string& seat);  // Even by that seat.

  // `event` is a member of its package's `Event` oneof.
  void EmitPublic(const google::protobuf::Message& event, const Postings& postings = {});
  void EmitPrivate(const std::string& seat, const google::protobuf::Message& event);
  void Emit(const v1::Audience& audience, const google::protobuf::Message& event);

  void Reveal() { decision_.Reveal(); }
  void KeepCommandSecret() { decision_.KeepCommandSecret(); }
  void OpenDispute(const std::string& complaint) { decision_.OpenDispute(complaint); }
  bool TryToRefuse(const absl::Status& refusal) { return decision_.TryToRefuse(refusal); }
  bool is_trial() const { return decision_.is_trial(); }

  // Moves on to the next turn, and gives each module its start of turn.
  void BeginTurn();
  // These change the settings, which leaves no reference into any of them good. `section` takes the
  // place of the one of its type.
  void ChangeSettings(v1::Settings changed);
  void ChangeSection(const google::protobuf::Message& section);
  void SetSeat(const v1::Seat& seat);  // A new one, or in the place of the one with its id.
  void AddSeat(const std::string& id, const std::string& name,
               const google::protobuf::Message* section = nullptr);

  // These tell the modules of what has just been emitted. `seat` is empty if no one owned it.
  void PlaceLost(const std::string& seat, const std::string& place);
  void ArmyLost(const ArmyInfo& army);
  void ArmiesMerged(const ArmyInfo& gone, const std::string& into);
  void SeatJoined(const std::string& seat);
  void SeatOut(const std::string& seat);
  // With no winner, it is a draw.
  void End(const std::vector<std::string>& winners, const std::string& way);

 private:
  Decision& decision_;
};

}  // namespace muster::rules
