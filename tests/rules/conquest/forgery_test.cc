// An archive whose events no rule could have made is a fault of the audit, and never a crash.

#include "absl/strings/str_cat.h"
#include "muster/conquest/v1/events.pb.h"
#include "muster/orders/v1/orders.pb.h"
#include "muster/v1/entry.pb.h"
#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

void ExpectCaughtInPlaceOfAnOrder(const google::protobuf::Message& forged) {
  ConquestCampaign realm({.hexes = {"0102"}});
  realm.Begin();
  realm.Move("north-army", "0102");
  const int64_t number = realm.Head();
  const auto forge = [&](v1::Entry& entry) {
    entry.mutable_play()->mutable_events(0)->mutable_payload()->PackFrom(forged);
  };
  EXPECT_THAT(realm.FaultsOfForgery(number, forge),
              ElementsAre(testing::StartsWith(absl::StrCat("replay #", number))));
}

TEST(ForgedConquest, AnEventOfAnArmyThatNeverWas) {
  conquest::v1::Event event;
  event.mutable_land_touched()->set_army("nobody");
  ExpectCaughtInPlaceOfAnOrder(event);
}

TEST(ForgedConquest, ASealedOrderThatIsNoCommand) {
  orders::v1::Event event;
  event.mutable_order_sealed()->set_seat("north");
  ExpectCaughtInPlaceOfAnOrder(event);
}

}  // namespace
}  // namespace muster::test
