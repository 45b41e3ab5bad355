// A sealed order that is not yet in the log goes wherever its campaign goes.
#include "e2e/postgres/fleet.h"

namespace muster::e2e {
namespace {

class FleetWithADraft : public Fleet {
 protected:
  // The North has drafted a move on the first server.
  void Start(const std::string& store) {
    AddServer(store);
    organiser_.Run(On(0, TokenIn("data0"), "new war --preset hex-conquest"));
    organiser_.Run(AsOwner(0, "do begin-turn"));
    organiser_.Run(AsOwner(0, "do move army=north-army to=0604 --as north"));
  }

  std::string Opening(size_t server, const std::string& campaign,
                      const std::string& data = "data0") const {
    return organiser_.Run(On(server, TokenIn(data), "do close-phase --campaign " + campaign));
  }

  void ExpectItInEveryCopy() {
    const size_t restored = servers_.size();
    organiser_.Run(On(0, TokenIn("data0"), "backup safe"));
    organiser_.Run(absl::StrCat("musterd restore safe --data data", restored));
    AddServer("");
    organiser_.Run(AsOwner(0, "fork what-if"));
    organiser_.Run(AsOwner(0, "export --format archive -o war.muster"));
    organiser_.Run(On(0, TokenIn("data0"), "import war.muster --name imported"));
    for (const char* copy : {"what-if", "imported"}) {
      EXPECT_THAT(Opening(0, copy), HasSubstr("0604")) << copy;
    }
    EXPECT_THAT(Opening(restored, "war", absl::StrCat("data", restored)), HasSubstr("0604"));
  }
};

TEST_F(FleetWithADraft, ASecondServerAddsToItAndSendsIt) {
  Start(primary_.Url());
  AddServer(primary_.Url());
  const std::string order = "do resupply army=north-army points=1 --as north";
  EXPECT_THAT(organiser_.Run(AsOwner(1, order)), HasSubstr("seals order 2"));
  EXPECT_THAT(organiser_.Run(AsOwner(0, order)), HasSubstr("seals order 3"));
  EXPECT_THAT(Opening(1, "war"), AllOf(HasSubstr("0604"), HasSubstr("seals order 3")));
}

TEST_F(FleetWithADraft, ItIsInABackupAForkAndAnArchiveOfPostgres) {
  Start(primary_.Url());
  ExpectItInEveryCopy();
}

TEST_F(FleetWithADraft, ItIsInABackupAForkAndAnArchiveOfADataFolder) {
  Start("");
  ExpectItInEveryCopy();
}

TEST_F(FleetWithADraft, ItSurvivesAKilledServer) {
  Start("");
  servers_.front()->Stop(SIGKILL);
  servers_.clear();
  addresses_.clear();
  AddServer("");
  EXPECT_THAT(Opening(0, "war"), HasSubstr("0604"));
}

}  // namespace
}  // namespace muster::e2e
