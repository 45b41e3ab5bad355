#include "store/snapshots/snapshot_folder.h"

#include "store/fixtures.h"
#include "store/memory/memory_store.h"
#include "support/scratch_folder.h"

namespace muster::store {
namespace {

class SnapshotFiles : public testing::Test {
 protected:
  // The file that writing it makes.
  std::filesystem::path Save(const std::string& campaign, const std::string& snapshot) {
    const auto before = Files();
    snapshots_.Write(campaign, snapshot);
    for (const auto& file : Files()) {
      if (!before.contains(file)) return file;
    }
    return "";
  }

  std::set<std::filesystem::path> Files() const {
    std::error_code absent;
    return {std::filesystem::directory_iterator(folder_ / "cache", absent), {}};
  }

  ScratchFolder folder_;
  SnapshotFolder snapshots_{folder_ / "cache"};
};

TEST_F(SnapshotFiles, AreReadBackAndKeptPrivate) {
  EXPECT_EQ(snapshots_.Read("war"), std::nullopt);
  const std::filesystem::path file = Save("war", "secrets");
  EXPECT_EQ(SnapshotFolder(folder_ / "cache").Read("war"), "secrets");
  EXPECT_EQ(status(file.parent_path()).permissions(), std::filesystem::perms::owner_all);
  snapshots_.Remove("war");
  EXPECT_THAT(Files(), testing::IsEmpty());
}

TEST_F(SnapshotFiles, AreNotReadIfAnyByteHasChanged) {
  const std::filesystem::path file = Save("war", "secrets");
  const std::string whole = ContentOf(file);
  for (size_t place = 0; place < whole.size(); ++place) {
    std::string changed = whole;
    changed[place] ^= 1;
    for (const std::string& damaged : {changed, whole.substr(0, place)}) {
      Overwrite(file, damaged);
      EXPECT_EQ(snapshots_.Read("war"), std::nullopt) << place;
    }
  }
}

TEST_F(SnapshotFiles, AreNotReadForAnotherCampaign) {
  const std::string of_war = ContentOf(Save("war", "secrets"));
  Overwrite(Save("peace", "other secrets"), of_war);
  EXPECT_EQ(snapshots_.Read("peace"), std::nullopt);
}

TEST_F(SnapshotFiles, ThatHaveNoCampaignAreRemoved) {
  MemoryStore store;
  ASSERT_EQ(store.Append(WriteOf("war", 1, 1)), absl::OkStatus());
  const std::filesystem::path kept = Save("war", "secrets");
  Save("gone", "secrets");
  snapshots_.RemoveStrays(store);
  EXPECT_THAT(Files(), testing::ElementsAre(kept));
}

}  // namespace
}  // namespace muster::store
