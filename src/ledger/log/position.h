// The state of play just after one play entry.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "muster/rulebook.h"

namespace muster::ledger {

// A value type. Once shared it is const, and any number of threads may read it.
class Position {
 public:
  // Before the first entry. `rulebook` must outlive it and its copies.
  explicit Position(const Rulebook& rulebook) : rulebook_(&rulebook) {}
  Position(const Position& other);
  Position& operator=(const Position&) = delete;

  // Takes in one event of `entry`: its postings, then what the ledger keeps of it, then the game's
  // part. If the postings are refused nothing has changed; after any other failure, throw it away.
  // The event's description is added to `descriptions`, unless that is null, with the names in
  // `people`.
  absl::Status Apply(const v1::PlayEvent& event, const v1::Entry& entry,
                     std::vector<Description>* descriptions = nullptr,
                     const SharedPeople& people = nullptr);
  // The same for an event whose payload has been unpacked, or is null if it cannot be.
  absl::Status ApplyUnpacked(const v1::PlayEvent& event, const google::protobuf::Message* payload,
                             const v1::Entry& entry,
                             std::vector<Description>* descriptions = nullptr,
                             const SharedPeople& people = nullptr);
  // Makes it the position after `play`, which is entry `number` and the next on its timeline.
  void MoveOnTo(int64_t number, const v1::Play& play);

  int64_t entry() const { return entry_; }
  const LedgerState& ledger_state() const { return ledger_state_; }
  const std::string& ending() const { return ending_; }
  // Until it has started there are no settings and no game.
  bool started() const { return game_ != nullptr; }
  const v1::Settings& settings() const { return *ledger_state_.settings; }
  const Game& game() const { return *game_; }

  // The phase in which sealed orders are being gathered, as in Game. Empty before the start.
  std::string SealedPhase(const std::string& seat = "") const {
    return started() ? game_->SealedPhase(ledger_state_, seat) : "";
  }
  // The sequence number of the last draft order of `seat` that its timeline holds, or 0.
  int64_t LastSent(const std::string& seat) const;

  Context ContextFor(absl::Time time, v1::Actor actor, Viewer viewer) const {
    return {ledger_state_, time, std::move(actor), std::move(viewer)};
  }

  // `Load` may be called on any position of the same campaign. It is quicker with equal settings.
  void Save(StateWriter& out) const;
  void Load(StateReader& in);

 private:
  Description Describe(const v1::PlayEvent& event, const google::protobuf::Message& payload,
                       const v1::Entry& entry, const SharedPeople& people) const;
  absl::Status ApplyBuiltin(const v1::Event& event);

  const Rulebook* rulebook_;
  int64_t entry_ = 0;
  LedgerState ledger_state_;
  std::unique_ptr<Game> game_;
  std::string ending_;
  std::map<std::string, int64_t> last_sent_;  // By seat.
};

}  // namespace muster::ledger
