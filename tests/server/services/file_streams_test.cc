// Files in and out, through the API.
#include <sstream>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "crypto/crypto.h"
#include "formats/archive.h"
#include "muster/limits.h"
#include "server/admin/verify.h"
#include "server/running_server.h"
#include "support/hledger.h"
#include "support/lazy_files.h"

namespace muster::server {
namespace {

using testing::HasSubstr;

class TransfersTest : public RunningServer {
 protected:
  // A turn begun with the server's dice, a gift that is rewound, and one that is not.
  TransfersTest() {
    Do(Text<v1::SubmitRequest>("campaign: 'war' submissions { order { verb: 'begin-turn' } }"));
    const int64_t begun = HeadOf(war_).number();
    Gift(war_);
    Do(Text<v1::RewindRequest>("campaign: 'war' reason: 'a slip' to_entry: ", begun));
    Gift(war_, "=owed;\n  since week 1", "photo");
  }

  void Do(const google::protobuf::Message& request) {
    EXPECT_EQ(client_.Start(kOwner, request)->Finish(), absl::OkStatus());
  }

  absl::Status Import(absl::string_view file) {
    std::vector<std::string> requests;
    // An empty file is one request with no bytes.
    for (auto part = Text<v1::ImportRequest>("name: 'copy'"); requests.empty() || !file.empty();
         part.Clear()) {
      part.set_chunk(std::string(file.substr(0, 64 << 10)));
      file.remove_prefix(part.chunk().size());
      requests.push_back(part.SerializeAsString());
    }
    return client_.Start("/muster.v1.ArchiveService/Import", kOwner, requests)->Finish();
  }

  absl::Status VerifyFile(const std::string& file) {
    Overwrite(folder_ / "archive", file);
    return server::VerifyFile(folder_ / "archive", report_);
  }

  void ExpectRejected(const std::string& file) {
    EXPECT_FALSE(Import(file).ok());
    EXPECT_FALSE(VerifyFile(file).ok());
    EXPECT_FALSE(store_.ReadCampaign("copy").ok());
  }

  std::string DigestOf(const std::string& campaign) {
    const auto request = Text<v1::GetDigestRequest>("campaign: '", campaign, "'");
    return client_.Ask<v1::GetDigestResponse>(kOwner, request).value().digest();
  }

  const std::string war_ = Create("war");
  ScratchFolder folder_;
  std::ostringstream report_;
};

TEST_F(TransfersTest, ExportThenImportGivesTheSameChainAndDigest) {
  const std::string archive = Export(war_, "ARCHIVE");
  ASSERT_EQ(Import(archive), absl::OkStatus());
  // The archive ends just before the record of the original's new seeds.
  const int64_t copied = HeadOf(war_).number() - 1;
  const auto hash_in = [&](const std::string& campaign) {
    const auto request = Text<v1::GetEntryRequest>("campaign: '", campaign, "' number: ", copied);
    return client_.Ask<v1::GetEntryResponse>(kOwner, request).value().entry().hash();
  };
  EXPECT_EQ(hash_in("copy"), hash_in(war_));
  EXPECT_EQ(DigestOf("copy"), DigestOf(war_));
  EXPECT_EQ(VerifyFile(archive), absl::OkStatus());
  EXPECT_THAT(report_.str(), HasSubstr(absl::BytesToHexString(hash_in(war_))));
}

TEST_F(TransfersTest, AnArchiveCarriesNoToken) {
  const std::string token = Invite(war_, "role: ROLE_REFEREE").token();
  const std::string archive = Export(war_, "ARCHIVE");
  for (const std::string& secret : {token, Sha256(token), std::string(kOwner),
                                    store_.ReadCampaign(war_).value().invitation_key()}) {
    EXPECT_EQ(archive.find(secret), std::string::npos);
  }
}

TEST_F(TransfersTest, AChangedOrShortArchiveFailsImportAndVerify) {
  const std::string archive = Export(war_, "ARCHIVE");
  for (size_t step = 0; step <= 40; ++step) {
    const size_t at = (archive.size() - 1) * step / 40;
    std::string changed = archive;
    changed[at] ^= 1;
    ExpectRejected(changed);
    ExpectRejected(archive.substr(0, at));
  }
}

TEST_F(TransfersTest, AGoodChecksumDoesNotHideAnAlteredCampaign) {
  const Archive copy = ReadArchive(Export(war_, "ARCHIVE")).value();
  for (const auto& alter : std::vector<std::function<void(Archive&)>>{
           [](Archive& c) {
             for (SharedBytes& entry : c.entries) {
               entry = absl::StrReplaceAll(entry.view(), {{"a gift", "a loan"}});
             }
           },
           [](Archive& c) { c.entries.pop_back(); }, [](Archive& c) { c.entries.clear(); },
           [](Archive& c) { c.seeds.at(0)[0] ^= 1; },
           [](Archive& c) { c.attachments.at(0) = LazyFileOf("another photo"); }}) {
    Archive altered = copy;
    alter(altered);
    ExpectRejected(WriteArchive(altered).value());
  }
  EXPECT_THAT(report_.str(), HasSubstr("FAILED"));
}

TEST_F(TransfersTest, TheLargestFileReachesAClientWithTheDefaultLimit) {
  const std::string photo = RandomBytes(limits::kFileBytes);
  auto request = Text<v1::GetAttachmentRequest>("entry: ", Gift(war_, "proof", photo));
  request.set_sha256(Sha256(photo));
  ASSERT_EQ(Import(Export(war_, "ARCHIVE")), absl::OkStatus());
  for (const char* campaign : {"war", "copy"}) {
    request.set_campaign(campaign);
    EXPECT_TRUE(Download<v1::GetAttachmentResponse>(request) == photo);
  }
}

TEST_F(TransfersTest, HledgerAgreesWithTheLedger) {
  const std::string totals =
      Hledger(Export(war_, "HLEDGER"), "balance --no-total -O csv").value_or("");
  const auto balances = client_.Ask<v1::ListBalancesResponse>(
      kOwner, Text<v1::ListBalancesRequest>("campaign: 'war'"));
  ASSERT_GT(balances.value().balances_size(), 0);
  for (const v1::Balance& total : balances->balances()) {
    if (total.amount() == 0) continue;
    EXPECT_THAT(totals, HasSubstr(absl::StrFormat(R"("%s","%d %s")", total.account(),
                                                  total.amount(), UnitName(total.unit()))));
  }
}

TEST_F(TransfersTest, JsonLinesHasEveryEntry) {
  EXPECT_EQ(std::ranges::count(Export(war_, "JSONL"), '\n'), HeadOf(war_).number());
}

TEST_F(TransfersTest, AnExportThatIsRefusedOrOnlyCheckedWritesNothing) {
  const int64_t head = HeadOf(war_).number();
  const auto code = [&](const std::string& fields) {
    return client_.Start(kOwner, Text<v1::ExportRequest>("campaign: 'war' ", fields))
        ->Finish()
        .code();
  };
  EXPECT_EQ(code(""), absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(code("format: EXPORT_FORMAT_CSV expected_head: 1"), absl::StatusCode::kAborted);
  EXPECT_EQ(code("format: EXPORT_FORMAT_ARCHIVE expected_head: 1"), absl::StatusCode::kAborted);
  EXPECT_EQ(Export(war_, "ARCHIVE validate_only: true"), "");
  EXPECT_EQ(HeadOf(war_).number(), head);
}

}  // namespace
}  // namespace muster::server
