// The sealed orders that seats have given and not yet sent. They are kept beside the log, since an
// entry for each would let rivals count them.
//
// An order is pending at a position if its seat is awaited in the phase that it was given in, and
// no entry on that timeline has sent it. So no undo, redo or amendment has to change a draft.
#pragma once

#include <cstdint>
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
  std::string Serialize() const { return drafts_.SerializeAsString(); }
  // For another campaign, where this one's requests mean nothing.
  std::string SerializeOrders() const;

  // For the seats whose secrets `viewer` sees. It leaves out an order that cancels what is not
  // there.
  Applied ApplyTo(const Position& position, const Viewer& viewer) const;
  // How many orders those seats have ever drafted.
  int64_t CountSeenBy(const Viewer& viewer) const;

  // Adds the order in `entry` and gives its sequence number. The log ends at `head` with the
  // position `logged`, and `drafted` is where the seat's draft now leads.
  absl::StatusOr<int64_t> Add(const v1::Entry& entry, int64_t head, const Position& log_entry,
                              const Position& drafted);

  bool HasPhase(const std::string& phase) const;
  void DropPhase(const std::string& phase);

  // Keeps the reply to a request for a retry, in the draft of the seat of its first order.
  void KeepRequest(const std::string& member, const v1::Request& request, const std::string& phase,
                   const google::protobuf::RepeatedPtrField<v1::ShownEntry>& shown);
  // Null if it is not kept.
  const store::v1::DraftRequest* FindRequest(const std::string& member,
                                             const std::string& request_id) const;

 private:
  store::v1::SeatDraft& DraftOf(const std::string& seat);

  store::v1::Drafts drafts_;
};

}  // namespace muster::ledger
