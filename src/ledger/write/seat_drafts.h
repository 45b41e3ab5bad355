// The sealed orders that seats have given and not yet sent. They are kept beside the log, since an
// entry for each would let rivals count them.
//
// An order is pending at a position if its seat is awaited in the phase that it was given in, and
// no entry on that timeline has sent it. So no undo, redo or amendment has to change a draft.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ledger/log/position.h"
#include "muster/store/v1/drafts.pb.h"

namespace muster::ledger {

// A value type. Once shared it is const, and any number of threads may read it.
class SeatDrafts {
 public:
  using DraftOrder = store::v1::DraftOrder;

  // The pending orders of some seats, and the position that they lead to.
  struct Applied {
    std::vector<const DraftOrder*> orders;
    std::shared_ptr<Position> position;  // A new copy, or null if there are no orders.
  };

  static std::shared_ptr<const SeatDrafts> None();
  // DATA_LOSS unless every order is its own seat's secret and moves no points.
  static absl::StatusOr<SeatDrafts> Parse(const std::string& bytes);
  std::string Serialize() const { return Serialize(/*with_requests=*/true); }
  // For another campaign, where this one's requests mean nothing.
  std::string SerializeOrders() const { return Serialize(/*with_requests=*/false); }

  // For the seats whose secrets `viewer` sees. It leaves out an order that cancels what is not
  // there.
  Applied ApplyTo(const Position& position, const Viewer& viewer) const;
  // How many orders those seats have ever drafted.
  int64_t CountSeenBy(const Viewer& viewer) const;

  // Adds the order in `entry` and gives its sequence number. The log ends at `head` with the
  // position `logged`, and `drafted` is where the seat's draft now leads.
  absl::StatusOr<int64_t> Add(const v1::Entry& entry, int64_t head,
                              const std::shared_ptr<const Position>& logged,
                              std::shared_ptr<const Position> drafted);
  // What `Add` was last given as `drafted`, if that was for this seat and `logged`. Otherwise null.
  // It spares applying the whole draft again for each order.
  std::shared_ptr<const Position> TakeLatestPosition(const std::string& seat,
                                                     const std::shared_ptr<const Position>& logged);

  bool HasPhase(const std::string& phase) const;
  void DropPhase(const std::string& phase);

  // Keeps the reply to a request for a retry, in the draft of the seat of its first order.
  void KeepRequest(const std::string& member, const v1::Request& request, const std::string& phase,
                   const google::protobuf::RepeatedPtrField<v1::ShownEntry>& shown);
  // Null if it is not kept.
  const store::v1::DraftRequest* FindRequest(const std::string& member,
                                             const std::string& request_id) const;

 private:
  // An order or a request. Copies share it, and it is serialised once.
  template <typename Message>
  struct Item {
    Message message;
    std::string bytes;  // Of a `SeatDraft` that holds only this.
  };
  template <typename Message>
  using Items = std::vector<std::shared_ptr<const Item<Message>>>;

  struct Draft {
    int64_t count = 0;
    Items<DraftOrder> orders;
    Items<store::v1::DraftRequest> requests;
  };

  struct LatestPosition {
    std::string seat;
    std::weak_ptr<const Position> logged;
    int64_t logged_entry = 0;  // Since a batch changes its position in place.
    std::shared_ptr<const Position> drafted;
  };

  template <typename Message>
  static void Append(Message message, Items<Message>& items);
  std::string Serialize(bool with_requests) const;

  // In the order of the seats' ids, so that no order tells which seat drafted first.
  std::map<std::string, Draft> drafts_;
  LatestPosition latest_;
};

}  // namespace muster::ledger
