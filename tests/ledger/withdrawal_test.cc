// Withdrawing files, and keeping the metadata of pictures that were stored with it from others.
#include <future>

#include "crypto/crypto.h"
#include "ledger/first_release.h"
#include "ledger/fixture.h"
#include "ledger/sample_pictures.h"
#include "muster/store_scan.h"

namespace muster {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

template <typename Request>
Request ForFile(int64_t entry, const std::string& content, const std::string& more = "") {
  Request request = Text("entry: ", entry, " ", more);
  request.set_sha256(Sha256(content));
  return request;
}

// Every file that these tests attach is "photo".
class Withdrawing : public ::testing::Test {
 protected:
  int64_t Attach(const std::string& who, const std::string& command = "spend amount=1") {
    return fixture_.Do(who, command + " --attach=photo").number();
  }
  absl::StatusOr<v1::WithdrawAttachmentResponse> Withdraw(const std::string& who, int64_t entry,
                                                          const std::string& more = "") {
    return fixture_.As(who).WithdrawAttachment(
        ForFile<v1::WithdrawAttachmentRequest>(entry, "photo", more));
  }
  std::string Fetch(int64_t entry, const std::string& campaign = "war") {
    return Reason(fixture_.As("owner", campaign)
                      .GetAttachment(ForFile<v1::GetAttachmentRequest>(entry, "photo")));
  }
  bool IsStored(const std::string& campaign = "war") {
    return fixture_.store.ReadBlob(campaign, BlobKind::kAttachment, Sha256("photo")).ok();
  }
  std::vector<std::string> Damage() {
    std::vector<std::string> damage;
    const auto keep = [&](const ScannedCampaign& scanned) {
      damage.insert(damage.end(), scanned.damage.begin(), scanned.damage.end());
      return absl::OkStatus();
    };
    EXPECT_EQ(ScanStore(fixture_.store, keep), absl::OkStatus());
    return damage;
  }

  ToyCampaign fixture_;
};

TEST_F(Withdrawing, ErasesTheBytesKeepsTheHashAndPassesEveryCheck) {
  const int64_t entry = Attach("red");
  Must(fixture_.As("red").Rewind(Text("undo: true")));
  Must(Withdraw("red", entry, "validate_only: true"));
  EXPECT_TRUE(IsStored());

  const auto withdrawn = Must(Withdraw("red", entry, "request_id: 'a'"));
  EXPECT_EQ(withdrawn.entries(0).summary(),
            absl::StrCat("The Reds withdrew a file from #", entry, "."));
  fixture_.Restart();
  EXPECT_THAT(Must(Withdraw("red", entry, "request_id: 'a'")), SameProto(withdrawn));
  EXPECT_EQ(Reason(Withdraw("red", entry)), "ALREADY_WITHDRAWN");
  EXPECT_FALSE(IsStored());
  EXPECT_EQ(Fetch(entry), "FILE_WITHDRAWN");
  const v1::Attachment shown = fixture_.Entry(entry, "spectator").attachments(0);
  EXPECT_TRUE(shown.withdrawn());
  EXPECT_EQ(shown.sha256(), Sha256("photo"));
  EXPECT_TRUE(Must(fixture_.As("blue").ExportVisibleLog()).entry(entry).attachments(0).withdrawn());
  EXPECT_THAT(fixture_.Faults(), IsEmpty());
  EXPECT_THAT(Damage(), IsEmpty());

  Archive copy = Must(fixture_.As("owner").ExportArchive({}));
  EXPECT_THAT(copy.attachments, IsEmpty());
  copy.attachments.push_back(LazyFileOf("photo"));
  Must(fixture_.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'Again'"), copy));
  EXPECT_FALSE(IsStored("again"));
  EXPECT_THAT(fixture_.Faults("again"), IsEmpty());
}

TEST_F(Withdrawing, ReachesAnArchiveOrABackupThatIsUnderWay) {
  const int64_t entry = Attach("red");
  std::vector<LazyFile> files = Must(fixture_.As("owner").ExportArchive({})).attachments;
  const auto keep = [&](const ScannedCampaign& scanned) {
    files.push_back(scanned.write.files.at(0));
    return absl::OkStatus();
  };
  ASSERT_EQ(ScanStore(fixture_.store, keep), absl::OkStatus());
  EXPECT_THAT(ContentsOf(files), ElementsAre("photo", "photo"));
  Must(Withdraw("red", entry));
  for (const LazyFile& file : files) EXPECT_EQ(Reason(file.read()), "FILE_WITHDRAWN");
}

TEST_F(Withdrawing, RefusesAForkThatIsUnderWayAndLeavesNoneOfIt) {
  const int64_t entry = Attach("red");
  fixture_.store.before_append = [&](const Write& write) {
    return write.create.has_value() ? Withdraw("red", entry).status() : absl::OkStatus();
  };
  EXPECT_EQ(Reason(fixture_.As("owner").Fork(Text("name: 'fork'"))), "FILE_WITHDRAWN");
  EXPECT_FALSE(fixture_.store.ReadCampaign("fork").ok());
}

TEST_F(Withdrawing, IsNotTakenForDamageWhileTheStoreIsStillErasing) {
  const int64_t entry = Attach("red");
  const Session owner = fixture_.As("owner");
  const LazyFile copied = Must(owner.ExportArchive({})).attachments.at(0);
  std::vector<std::future<std::string>> readers;
  fixture_.store.after_append = [&](const Write&) {
    readers.push_back(std::async([&] { return Fetch(entry); }));
    readers.push_back(std::async([&] { return Reason(copied.read()); }));
    readers.push_back(
        std::async([&] { return absl::StrCat(Must(owner.Audit({})).report().faults_size()); }));
    readers.back().wait_for(std::chrono::milliseconds(200));
    return absl::OkStatus();
  };
  Must(Withdraw("red", entry));
  EXPECT_EQ(readers.at(0).get(), "FILE_WITHDRAWN");
  EXPECT_EQ(readers.at(1).get(), "FILE_WITHDRAWN");
  EXPECT_EQ(readers.at(2).get(), "0");
}

TEST_F(Withdrawing, IsOfferedAsTheWayPastALostFile) {
  const int64_t entry = Attach("red");
  fixture_.store.loses_files = true;
  EXPECT_THAT(DetailOf(fixture_.As("owner").Fork(Text("name: 'fork'")).status()).hint(),
              ::testing::HasSubstr(absl::StrCat("muster withdraw-file ", entry)));
  Must(Withdraw("owner", entry));
  EXPECT_EQ(Reason(fixture_.As("owner").Fork(Text("name: 'fork'"))), "OK");
  EXPECT_THAT(Damage(), IsEmpty());
}

TEST_F(Withdrawing, LeavesAloneAnImportThatTookTheNameOfAFailedFork) {
  const int64_t entry = Attach("red");
  fixture_.store.loses_files = true;
  ASSERT_EQ(Reason(fixture_.As("owner").Fork(Text("name: 'other'"))), "DAMAGED");
  fixture_.store.loses_files = false;
  Must(fixture_.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'other'"),
                                Must(fixture_.As("owner").ExportArchive({}))));
  Must(Withdraw("red", entry));
  EXPECT_TRUE(IsStored("other"));
}

TEST_F(Withdrawing, FromAForkLeavesAloneAnEarlierForkOfItsOriginal) {
  const int64_t entry = Attach("red");
  for (const char* name : {"one", "two"}) {
    Must(fixture_.As("owner").Fork(Text("name: '", name, "'")));
  }
  Must(fixture_.As("owner", "two")
           .WithdrawAttachment(ForFile<v1::WithdrawAttachmentRequest>(entry, "photo")));
  EXPECT_FALSE(IsStored("two"));
  EXPECT_TRUE(IsStored("one"));
}

TEST_F(Withdrawing, IsForTheSenderOrARefereeEvenOnceClosed) {
  const int64_t entry = Attach("red");
  fixture_.Invite(Text("role: ROLE_PLAYER seat: 'red'"));
  Must(fixture_.As("owner").CloseCampaign({}));
  for (const char* other : {"red-2", "blue", "spectator"}) {
    EXPECT_EQ(Reason(Withdraw(other, entry)), "NOT_YOURS");
  }
  EXPECT_EQ(Reason(Withdraw("red", 1)), "UNKNOWN_FILE");
  EXPECT_EQ(Reason(Withdraw("red", 99)), "UNKNOWN_ENTRY");
  EXPECT_EQ(Reason(Withdraw("red", entry, "validate_only: true")), "OK");
  Must(Withdraw("owner", entry));
  EXPECT_FALSE(IsStored());
}

TEST_F(Withdrawing, TakesAllOfTheSendersCopiesButNobodyElses) {
  const int64_t first = Attach("red");
  const int64_t second = Attach("red");
  const int64_t blues = Attach("blue");
  Must(Withdraw("red", second));
  EXPECT_EQ(Fetch(first), "FILE_WITHDRAWN");
  EXPECT_EQ(Fetch(blues), "OK");

  const int64_t again = Attach("red");
  EXPECT_EQ(Fetch(again), "OK");
  EXPECT_EQ(Fetch(first), "FILE_WITHDRAWN");
  Must(Withdraw("owner", again));
  EXPECT_EQ(Fetch(blues), "FILE_WITHDRAWN") << "a referee removes it from everyone's entries";
  EXPECT_FALSE(IsStored());
  EXPECT_EQ(Fetch(Attach("blue")), "OK");
  EXPECT_THAT(fixture_.Faults(), IsEmpty());
}

TEST_F(Withdrawing, CoversTheCopiesThatAmendmentsMakeBeforeAndAfter) {
  const auto amend = [&](int64_t entry, int amount) {
    const v1::AmendRequest request =
        Text("entry: ", entry, " changes {key: 'amount' value: '", amount, "'} reason: 'x'");
    return Must(fixture_.As("owner").Amend(request)).entries(1).number();
  };
  const int64_t original = Attach("red");
  const int64_t earlier = amend(original, 2);
  Must(Withdraw("red", earlier));
  const int64_t later = amend(earlier, 3);
  for (const int64_t entry : {original, earlier, later}) EXPECT_EQ(Fetch(entry), "FILE_WITHDRAWN");
  EXPECT_FALSE(IsStored());
  EXPECT_THAT(fixture_.Faults(), IsEmpty());
}

TEST_F(Withdrawing, TellsRivalsNothingOfASecretEntrysFile) {
  const int64_t secret = Attach("red", "plot word=ambush");
  EXPECT_EQ(Reason(Withdraw("blue", secret)), "UNKNOWN_FILE");
  const int64_t record = Must(Withdraw("red", secret, "reason: 'my plan'")).entries(0).number();
  EXPECT_EQ(fixture_.Entry(record, "red").record().attachment_withdrawn().entry(), secret);
  const v1::ShownEntry stub = fixture_.Entry(record, "blue");
  EXPECT_TRUE(stub.hidden());
  EXPECT_FALSE(stub.has_record());
  EXPECT_EQ(stub.summary() + stub.note(), "");

  const int64_t open = Attach("red");
  const auto both = Must(Withdraw("red", Attach("red", "plot word=feint")));
  EXPECT_EQ(
      fixture_.Entry(both.entries(0).number(), "blue").record().attachment_withdrawn().entry(),
      open);
  EXPECT_FALSE(IsStored());
}

TEST_F(Withdrawing, ReachesWhatIfCopiesMadeBeforeAndAfter) {
  const int64_t entry = Attach("red");
  Must(fixture_.As("owner").Fork(Text("name: 'child'")));
  Must(fixture_.As("owner", "child").Fork(Text("name: 'grandchild'")));
  fixture_.store.before_append = [](const Write& write) {
    return write.campaign == "child" ? absl::UnavailableError("full") : absl::OkStatus();
  };
  EXPECT_EQ(Reason(Withdraw("red", entry, "request_id: 'a'")), "STORE_FAILED");
  fixture_.store.before_append = nullptr;
  Must(Withdraw("red", entry, "request_id: 'a'"));
  Must(fixture_.As("owner").Fork(Text("name: 'late' at {entry: ", entry, "}")));
  for (const char* fork : {"child", "grandchild", "late"}) {
    EXPECT_FALSE(IsStored(fork)) << fork;
    EXPECT_EQ(Fetch(entry, fork), "FILE_WITHDRAWN") << fork;
    EXPECT_THAT(fixture_.Faults(fork), IsEmpty()) << fork;
  }
  EXPECT_THAT(Damage(), IsEmpty());
}

TEST_F(Withdrawing, ShowsInDisputesAndOnTheMap) {
  const std::string file = " {name: 'a' content: 'photo'}";
  const auto opened = Must(fixture_.As("red").OpenDispute(Text("subject {turn: 1} files", file)));
  Must(Withdraw("red", opened.entries(0).number()));
  const Session blue = fixture_.As("blue");
  EXPECT_TRUE(Must(blue.ListDisputes({})).disputes(0).complaint().attachments(0).withdrawn());
  EXPECT_TRUE(Must(blue.GetCampaign({})).open_disputes(0).complaint().attachments(0).withdrawn());

  Must(fixture_.Create(Text("name: 'Drawn' map_picture", file)));
  const Session drawn = fixture_.As("owner", "drawn");
  Must(drawn.WithdrawAttachment(ForFile<v1::WithdrawAttachmentRequest>(1, "photo")));
  EXPECT_TRUE(Must(drawn.GetCampaign({})).map_picture().withdrawn());
}

TEST_F(Withdrawing, StopsARetriedArchiveThatHeldTheFile) {
  const int64_t entry = Attach("red");
  Must(fixture_.As("owner").ExportArchive(Text("request_id: 'a'")));
  Must(Withdraw("red", entry));
  EXPECT_EQ(Reason(fixture_.As("owner").ExportArchive(Text("request_id: 'a'"))), "FILE_WITHDRAWN");
}

// A complaint of red's with a file that was stored as it came.
int64_t StoreUncleaned(ToyCampaign& fixture, const std::string& content) {
  v1::Entry entry = Text(
      "actor {member: 'red' role: ROLE_PLAYER seat: 'red'} attachments {name: "
      "'table.jpg'} record {dispute_opened {dispute: 'dispute-1'}}");
  entry.mutable_attachments(0)->set_sha256(Sha256(content));
  entry.mutable_attachments(0)->set_size(std::ssize(content));
  return StoreRecord(fixture, entry, {{BlobKind::kAttachment, Sha256(content), content}});
}

TEST(PicturesStoredWithMetadata, AreCleanedForAllButTheirSender) {
  ToyCampaign fixture;
  const auto request =
      ForFile<v1::GetAttachmentRequest>(StoreUncleaned(fixture, PhoneJpeg(6)), PhoneJpeg(6));
  EXPECT_EQ(Must(fixture.As("red").GetAttachment(request)).content, PhoneJpeg(6));
  for (const char* other : {"owner", "blue", "spectator"}) {
    const AttachedFile file = Must(fixture.As(other).GetAttachment(request));
    EXPECT_EQ(file.content, BareJpeg(6));
    EXPECT_EQ(file.attachment.sha256(), Sha256(BareJpeg(6)));
  }
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

TEST(PicturesStoredWithMetadata, ThatCannotBeCleanedAreTheirSendersAlone) {
  ToyCampaign fixture;
  const auto request =
      ForFile<v1::GetAttachmentRequest>(StoreUncleaned(fixture, CameraExif(1)), CameraExif(1));
  EXPECT_EQ(Reason(fixture.As("red").GetAttachment(request)), "OK");
  EXPECT_EQ(Reason(fixture.As("spectator").GetAttachment(request)), "PICTURE_HAS_METADATA");
}

TEST(PicturesStoredWithMetadata, KeepAClosedCampaignsArchiveForRefereesUntilWithdrawn) {
  ToyCampaign fixture;
  const int64_t entry = StoreUncleaned(fixture, PhoneJpeg(6));
  Must(fixture.As("owner").CloseCampaign({}));
  EXPECT_EQ(Reason(fixture.As("spectator").ExportArchive({})), "PICTURE_HAS_METADATA");
  EXPECT_THAT(ContentsOf(Must(fixture.As("owner").ExportArchive({})).attachments),
              ElementsAre(PhoneJpeg(6)));
  Must(fixture.As("red").WithdrawAttachment(
      ForFile<v1::WithdrawAttachmentRequest>(entry, PhoneJpeg(6))));
  EXPECT_THAT(
      ToyCampaign::Faults(Verify(Must(fixture.As("spectator").ExportArchive({})), fixture.rules)),
      IsEmpty());
}

}  // namespace
}  // namespace muster
