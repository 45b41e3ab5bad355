#include "rules/kit/orders/rehearsal.h"

#include "rules/kit/orders/orders.h"

namespace muster::rules::orders {

Rehearsal::Rehearsal(const Scene& scene, const std::string& seat, const std::vector<Order>& orders)
    : parts_(scene.parts()),
      situation_(scene.context().situation),
      context_{situation_, scene.context().time, scene.context().actor, scene.context().viewer},
      play_(Play(parts_, *this).As(seat)) {
  verdicts_ = Attempt(play_, orders);
}

void Rehearsal::Emit(const google::protobuf::Message& event, const v1::Audience&,
                     const Postings& postings) {
  google::protobuf::Any packed;
  packed.PackFrom(event);
  // Only a bug could make these fail, and the ledger reports it when the orders open.
  situation_.books.Post({postings.begin(), postings.end()}).IgnoreError();
  parts_.Apply(packed, situation_.turn).IgnoreError();
}

int Rehearsal::Roll(Dice dice, const std::string&, const std::string&, const v1::Audience&) {
  return dice.count;
}

}  // namespace muster::rules::orders
