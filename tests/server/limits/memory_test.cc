// How much memory one request adds to the real program, and what happens when there is none left.
#include <google/protobuf/util/json_util.h>
#include <sys/resource.h>

#include <iostream>

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "base/arguments.h"
#include "base/big_endian.h"
#include "crypto/crypto.h"
#include "formats/archive.h"
#include "muster/v1/file_service.pb.h"
#include "muster/v1/server_service.pb.h"
#include "server/musterd_process.h"
#include "server/running_gateway.h"

namespace muster::server {
namespace {

using testing::HasSubstr;

constexpr size_t kMebibyte = size_t{1} << 20;
constexpr int64_t kMostWithNoToken = 1'000'000;
constexpr int64_t kMostWithAToken = 256'000'000;

std::string Repeated(const std::string& piece, size_t times) {
  std::string whole = piece;
  while (whole.size() < piece.size() * times) whole += whole;
  whole.resize(piece.size() * times);
  return whole;
}

std::string EmptySubmissions(size_t mebibytes) {
  return Repeated(std::string("\x12\x00", 2), mebibytes * kMebibyte / 2);
}

std::string UnknownFields(size_t bytes) { return Repeated(std::string("\x7a\x00", 2), bytes / 2); }

// Each key is a row of its own, which a form lays out in full.
std::string FormOfItems(int keys) {
  auto request = Text<v1::FillFormRequest>("campaign: 'war' order { verb: 'roster' }");
  for (int i = 0; i < keys; ++i) {
    *request.mutable_order()->add_arguments() =
        MakeArgument(absl::StrCat("units.", i % 500, ".items.", i / 500, ".name"), "Sword");
  }
  return request.SerializeAsString();
}

std::string PreviewOfRosters(int rosters, const std::string& name = "Guard") {
  auto one = Text<v1::SubmitRequest>(
      "submissions { order { verb: 'roster' seat: 'empire' "
      "arguments { key: 'army' value: 'reikland' } } }");
  for (int unit = 0; unit < 500; ++unit) {
    auto& arguments = *one.mutable_submissions(0)->mutable_order()->mutable_arguments();
    arguments.Add(MakeArgument(absl::StrCat("units.", unit, ".name"), absl::StrCat(name, unit)));
    arguments.Add(MakeArgument(absl::StrCat("units.", unit, ".models"), "1"));
    arguments.Add(MakeArgument(absl::StrCat("units.", unit, ".points"), "1"));
  }
  return Text<v1::SubmitRequest>("campaign: 'war' validate_only: true").SerializeAsString() +
         Repeated(one.SerializeAsString(), rosters);
}

// Two files that all but fill a request.
constexpr size_t kHalfUpload = 16 * kMebibyte - 1000;

std::string GiftWithFiles() {
  auto request = Text<v1::AdjustRequest>(
      "campaign: 'war' posting { account: 'reserve:chaos' amount: 1 } reason: 'proof'");
  for (const char letter : {'a', 'b'}) {
    request.add_files()->set_name(std::string(1, letter));
    request.mutable_files()->rbegin()->set_content(std::string(kHalfUpload, letter));
  }
  return request.SerializeAsString();
}

std::string JsonGiftWithFiles() {
  const auto file = [](char letter) {
    return absl::StrCat(R"({"name":"a","content":")",
                        absl::Base64Escape(std::string(kHalfUpload, letter)), "\"}");
  };
  return absl::StrCat(R"({"campaign":"war","posting":{"account":"reserve:chaos","amount":1},)",
                      R"("reason":"proof","files":[)", file('a'), ",", file('b'), "]}");
}

template <typename Request>
std::string InJson(const std::string& bytes) {
  Request request;
  std::string json;
  EXPECT_TRUE(request.ParseFromString(bytes));
  EXPECT_TRUE(google::protobuf::util::MessageToJsonString(request, &json).ok());
  return json;
}

std::string RosterFile(const std::string& content) {
  v1::ReadRosterRequest request;
  request.mutable_file()->set_content(content);
  return request.SerializeAsString();
}

std::string XmlRoster(size_t selections) {
  return RosterFile("<roster><forces><f><selections>" + Repeated("<s/>", selections) +
                    "</selections></f></forces></roster>");
}

std::string JsonRoster(size_t selections) {
  return RosterFile(R"({"roster":{"forces":[{"selections":[)" + Repeated("{},", selections) +
                    "{}]}]}}");
}

enum class Who { kNoOne, kSpectator, kOwner };
enum class Transport { kGrpc, kWeb, kJson };

class Memory : public testing::Test {
 protected:
  void SetUp() override {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer's own memory would be counted";
#endif
    const std::vector<std::string> ready = absl::StrSplit(musterd_.Address(), " web=");
    ASSERT_EQ(ready.size(), 2) << musterd_.Log();
    address_ = ready[0];
    web_port_ = std::stoi(ready[1].substr(ready[1].rfind(':') + 1));
    const std::string owner(absl::StripAsciiWhitespace(ContentOf(folder_ / "data/owner.token")));
    const GrpcClient client(address_);
    const auto create = Text<v1::CreateCampaignRequest>(
        "name: 'war' preset: 'storm-of-chaos' modules: ['reserves', 'casualties']");
    ASSERT_EQ(client.Start(owner, create)->Finish(), absl::OkStatus());
    const auto invite = Text<v1::InviteRequest>("campaign: 'war' role: ROLE_SPECTATOR");
    tokens_ = {{Who::kNoOne, "a-guess"},
               {Who::kSpectator, client.Ask<v1::InviteResponse>(owner, invite).value().token()},
               {Who::kOwner, owner}};
    // A thread's first calls page in code and stack, which is no part of any one request.
    for (int i = 0; i < 20; ++i) {
      for (const Transport transport : {Transport::kGrpc, Transport::kJson}) {
        Send(transport, Who::kNoOne, kSubmit, "");
      }
      Send(Transport::kGrpc, Who::kNoOne, kReflect, "\x3A\x01*");
    }
    AllowOnly(int64_t{6} << 30);
  }

  void TearDown() override {
    if (IsSkipped()) return;
    EXPECT_EQ(Send(Transport::kGrpc, Who::kSpectator, "/muster.v1.LedgerService/GetHead", "")
                  .substr(0, 2),
              "OK");
  }

  // A line of /proc/PID/status, in bytes.
  int64_t Figure(const std::string& name) const {
    const std::string status = ContentOf(absl::StrCat("/proc/", musterd_.pid(), "/status"));
    const size_t at = status.find(name + ":");
    return at == std::string::npos ? -1 : 1024 * std::stoll(status.substr(at + name.size() + 1));
  }

  // Of address space, beyond what it has now.
  void AllowOnly(int64_t bytes) {
    const rlimit limit{static_cast<rlim_t>(Figure("VmSize") + bytes), RLIM_INFINITY};
    ASSERT_EQ(prlimit(musterd_.pid(), RLIMIT_AS, &limit, nullptr), 0);
  }

  int64_t PeakAddedBy(const std::function<void()>& work) const {
    Overwrite(absl::StrCat("/proc/", musterd_.pid(), "/clear_refs"), "5");  // Resets the peak.
    const int64_t before = Figure("VmRSS");
    work();
    const int64_t added = Figure("VmHWM") - before;
    std::cout << "added " << added / 1000 << " kB\n";
    return added;
  }

  std::string WhyNotImported(const Archive& archive) {
    const std::string file = WriteArchive(archive).value();
    std::vector<std::string> parts;
    for (size_t at = 0; at < file.size(); at += kMebibyte) {
      v1::ImportRequest part;
      part.set_chunk(file.substr(at, kMebibyte));
      parts.push_back(part.SerializeAsString());
    }
    const GrpcClient client(address_);
    const absl::Status outcome =
        client.Start("/muster.v1.ArchiveService/Import", tokens_[Who::kOwner], parts)->Finish();
    return DetailOf(outcome).reason();
  }

  std::shared_ptr<grpc::Channel> Dial(grpc::ChannelArguments arguments) const {
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetMaxReceiveMessageSize(-1);
    return grpc::CreateCustomChannel(address_, grpc::InsecureChannelCredentials(), arguments);
  }

  // "OK" or the error, and then the start of the reply.
  std::string Send(Transport transport, Who who, const std::string& path,
                   const std::string& body) const {
    constexpr size_t kShown = 1000;
    if (transport == Transport::kGrpc) {
      ClientCall call(Dial({}), path, tokens_.at(who), {body});
      const std::string reply = call.Read().value_or("").substr(0, kShown);
      return call.Finish().ToString() + reply;
    }
    const gateway::HttpResponse reply =
        HttpClient(web_port_)
            .Post(absl::StripPrefix(path, "/muster.v1."),
                  transport == Transport::kJson ? "json" : "proto", body,
                  "Authorization: Bearer " + tokens_.at(who) + "\r\n")
            .Whole();
    return (reply.status == 200 ? "OK" : "") + reply.body.substr(0, kShown);
  }

 public:
  static constexpr char kSubmit[] = "/muster.v1.PlayService/Submit";
  static constexpr char kFillForm[] = "/muster.v1.PlayService/FillForm";
  static constexpr char kAdjust[] = "/muster.v1.CorrectionService/Adjust";
  static constexpr char kReflect[] =
      "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";

 protected:
  ScratchFolder folder_;
  MusterdProcess musterd_{
      {"--data", folder_ / "data", "--listen", "127.0.0.1:0", "--web", "127.0.0.1:0"}};
  std::string address_;
  int web_port_ = 0;
  std::map<Who, std::string> tokens_;
};

struct RequestCase {
  std::string name;
  Transport transport;
  Who who;
  std::string path;
  std::string (*body)();
  std::string answer;  // Part of it.
};
void PrintTo(const RequestCase& request_case, std::ostream* out) { *out << request_case.name; }

// Those that either port takes.
std::vector<RequestCase> BinaryCases(Transport transport) {
  using enum Who;
  const char* submit = Memory::kSubmit;
  const char* form = Memory::kFillForm;
  const char* roster = "/muster.v1.FileService/ReadRoster";
  return {
      {"EmptySubmissionsWithNoToken", transport, kNoOne, submit,
       [] { return EmptySubmissions(60); }, "does not know that token"},
      {"AWatchWithNoToken", transport, kNoOne, "/muster.v1.LedgerService/Watch",
       [] { return UnknownFields(60 * kMebibyte); }, "does not know that token"},
      {"EmptySubmissions", transport, kSpectator, submit, [] { return EmptySubmissions(60); },
       "32 MiB"},
      {"FewerEmptySubmissions", transport, kSpectator, submit, [] { return EmptySubmissions(30); },
       "20,000 items"},
      {"AFormOf100000Keys", transport, kSpectator, form, [] { return FormOfItems(100'000); },
       "20,000 items"},
      {"TheLargestForm", transport, kSpectator, form, [] { return FormOfItems(20'000); }, "OK"},
      {"APreviewOf1000Rosters", transport, kOwner, submit, [] { return PreviewOfRosters(1000); },
       "may have at most"},
      {"TheLargestPreview", transport, kOwner, submit,
       [] { return PreviewOfRosters(13, std::string(190, 'x')); }, "OK"},
      {"TheLargestUpload", transport, kOwner, Memory::kAdjust, GiftWithFiles, "OK"},
      {"AnXmlRosterOfEmptyTags", transport, kSpectator, roster, [] { return XmlRoster(2'000'000); },
       "200,000 tags"},
      {"TheLargestXmlRoster", transport, kSpectator, roster, [] { return XmlRoster(199'000); },
       "more than 20,000"},
      {"AJsonRosterOfEmptyObjects", transport, kSpectator, roster,
       [] { return JsonRoster(2'500'000); }, "200,000 values"},
      {"TheLargestJsonRoster", transport, kSpectator, roster, [] { return JsonRoster(99'000); },
       "more than 20,000"},
      {"TheWidestSheet", transport, kSpectator, roster,
       [] {
         return RosterFile("name,models,points\n" +
                           Repeated("a" + std::string(300, ',') + "\n", 9999) + "\"a\"b");
       },
       "OK"},
  };
}

std::vector<RequestCase> AllCases() {
  using enum Who;
  using enum Transport;
  const char* submit = Memory::kSubmit;
  const char* health = "/grpc.health.v1.Health/Check";
  const auto brackets = [] { return R"({"submissions":)" + std::string(4 * kMebibyte, '['); };
  const auto endless = [] { return std::string(400 * kMebibyte, 'x'); };
  std::vector<RequestCase> cases = {
      {"BracketsWithNoToken", kJson, kNoOne, submit, brackets, "does not know that token"},
      {"Brackets", kJson, kSpectator, submit, brackets, "16 levels"},
      {"BracketsForGetServer", kJson, kNoOne, "/muster.v1.ServerService/GetServer", brackets,
       "96 KiB"},
      {"EmptyJsonSubmissions", kJson, kSpectator, submit,
       [] { return R"({"submissions":[)" + Repeated("{},", 15 * kMebibyte) + "{}]}"; },
       "20,000 items"},
      {"AHugeJsonKey", kJson, kSpectator, submit,
       [] { return "{\"" + std::string(47 * kMebibyte, 'x') + "\":1}"; }, "24 MiB in one"},
      {"TheLongestJsonKeys", kJson, kSpectator, submit,
       [] { return "{" + Repeated("\"\\n" + std::string(23 * kMebibyte, 'x') + "\":1,", 2) + "}"; },
       "BAD_JSON"},
      {"TheLongestBadBase64", kJson, kSpectator, Memory::kAdjust,
       [] {
         const std::string file = R"({"content":"\n!)" + std::string(23 * kMebibyte, 'x') + "\"},";
         return R"({"files":[)" + file + file + "{}]}";
       },
       "BAD_JSON"},
      {"AJsonFormOf100000Keys", kJson, kSpectator, Memory::kFillForm,
       [] { return InJson<v1::FillFormRequest>(FormOfItems(100'000)); }, "20,000 items"},
      {"TheLargestJsonForm", kJson, kSpectator, Memory::kFillForm,
       [] { return InJson<v1::FillFormRequest>(FormOfItems(20'000)); }, "OK"},
      {"TheLargestJsonPreview", kJson, kOwner, submit,
       [] { return InJson<v1::SubmitRequest>(PreviewOfRosters(13, std::string(190, 'x'))); }, "OK"},
      {"TheLargestJsonUpload", kJson, kOwner, Memory::kAdjust, JsonGiftWithFiles, "OK"},
      {"AHugeMessage", kGrpc, kSpectator, submit, endless, "UNAVAILABLE"},
      {"AHugeHealthCheck", kGrpc, kNoOne, health, endless, "UNAVAILABLE"},
      {"AHugeReflection", kGrpc, kNoOne, Memory::kReflect,
       [] { return UnknownFields(60 * kMebibyte); }, "UNAVAILABLE"},
      {"AReflectionOfUnknownFields", kGrpc, kNoOne, Memory::kReflect,
       [] { return UnknownFields(60'000); }, "1,000 items"},
  };
  for (const Transport transport : {kGrpc, kWeb}) {
    for (RequestCase& request_case : BinaryCases(transport)) {
      request_case.name += transport == kGrpc ? "ByGrpc" : "ByWeb";
      cases.push_back(std::move(request_case));
    }
  }
  return cases;
}

class OneRequest : public Memory, public testing::WithParamInterface<RequestCase> {};

TEST_P(OneRequest, AddsNoMoreThanItsShare) {
  const RequestCase& request_case = GetParam();
  const std::string body = request_case.body();
  std::string answer;
  EXPECT_LE(PeakAddedBy([&] {
              answer = Send(request_case.transport, request_case.who, request_case.path, body);
            }),
            request_case.who == Who::kNoOne ? kMostWithNoToken : kMostWithAToken);
  EXPECT_THAT(answer, HasSubstr(request_case.answer));
}

INSTANTIATE_TEST_SUITE_P(Memory, OneRequest, testing::ValuesIn(AllCases()),
                         testing::PrintToStringParamName());

TEST_F(Memory, ACompressedMessageIsNotUnpacked) {
  grpc::ChannelArguments arguments;
  arguments.SetCompressionAlgorithm(GRPC_COMPRESS_GZIP);
  const auto channel = Dial(arguments);
  const auto send = [&] {
    ClientCall call(channel, "/grpc.health.v1.Health/Check", "",
                    {std::string(60 * kMebibyte, 'x')});
    EXPECT_FALSE(call.Finish().ok());
  };
  EXPECT_LE(PeakAddedBy(send), kMostWithNoToken);
  ClientCall call(channel, kSubmit, tokens_[Who::kOwner], {std::string(kMebibyte, 'x')});
  EXPECT_THAT(call.Finish().ToString(), HasSubstr("'gzip' is disabled"));
}

TEST_F(Memory, AnEndlessGrpcHeaderIsCutOff) {
  const auto frame = [](char type, char stream, const std::string& payload) {
    return ToBigEndian(std::ssize(payload)).substr(5) + type + std::string(4, '\0') + stream +
           payload;
  };
  constexpr char kHeaders = 1, kSettings = 4, kContinuation = 9;
  // A header named `a`, whose value is to have 256 MiB.
  const std::string start("\x00\x01\x61\x7f\xff\xff\xff\x7f", 8);
  const std::string bytes = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(kSettings, 0, "") +
                            frame(kHeaders, 1, start) +
                            Repeated(frame(kContinuation, 1, std::string(16'000, 'x')), 1000);
  const auto send = [&] {
    HttpClient(std::stoi(address_.substr(address_.rfind(':') + 1))).Send(bytes);
  };
  EXPECT_LE(PeakAddedBy(send), kMostWithNoToken);
}

TEST_F(Memory, AnEndlessChunkHeaderIsCutOff) {
  const std::string bytes =
      "GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1;a=" + std::string(20 * kMebibyte, 'x');
  EXPECT_LE(PeakAddedBy([&] { HttpClient(web_port_).Send(bytes); }), kMostWithNoToken);
}

TEST_F(Memory, AnImportThatIsNoArchiveEndsAtOnce) {
  v1::ImportRequest part;
  part.set_chunk(std::string(kMebibyte, 'x'));
  const std::vector<std::string> parts(400, part.SerializeAsString());
  const auto send = [&] {
    const auto call =
        GrpcClient(address_).Start("/muster.v1.ArchiveService/Import", tokens_[Who::kOwner], parts);
    EXPECT_EQ(ReasonOf(call->Finish()), "NOT_AN_ARCHIVE");
  };
  EXPECT_LE(PeakAddedBy(send), kMostWithAToken);
}

// One test, since filling the campaign takes longer than all the rest.
TEST_F(Memory, ACampaignsFilesAreCopiedOneAtATime) {
  constexpr int kFiles = 20;  // More than a request may add, even if they were held only once.
  const GrpcClient client(address_);
  const std::string owner = tokens_[Who::kOwner];
  auto gift = Text<v1::AdjustRequest>(
      "campaign: 'war' posting { account: 'reserve:chaos' amount: 1 } reason: 'proof' "
      "files { name: 'photo' }");
  for (int file = 0; file < kFiles; ++file) {
    gift.mutable_files(0)->set_content(std::string(16 * kMebibyte, static_cast<char>('a' + file)));
    ASSERT_EQ(client.Start(owner, gift)->Finish(), absl::OkStatus());
  }
  const auto expect_bounded = [&](const char* what, const std::function<absl::Status()>& work) {
    EXPECT_LE(PeakAddedBy([&] { EXPECT_EQ(work(), absl::OkStatus()) << what; }), kMostWithAToken)
        << what;
  };

  std::vector<std::string> parts;  // An export's chunk has the same field number as an import's.
  expect_bounded("archive", [&] {
    const auto call = client.Start(
        owner, Text<v1::ExportRequest>("campaign: 'war' format: EXPORT_FORMAT_ARCHIVE"));
    while (std::optional<std::string> part = call->Read()) parts.push_back(*std::move(part));
    return call->Finish();
  });
  ASSERT_GT(parts.size(), kFiles * 16);
  parts.front() += Text<v1::ImportRequest>("name: 'import'").SerializeAsString();
  expect_bounded("import", [&] {
    return client.Start("/muster.v1.ArchiveService/Import", owner, parts)->Finish();
  });
  expect_bounded("fork", [&] {
    return client.Start(owner, Text<v1::ForkRequest>("campaign: 'import' name: 'fork'"))->Finish();
  });
  expect_bounded("backup", [&] { return client.Start(owner, v1::BackupRequest())->Finish(); });
  expect_bounded("audit", [&]() -> absl::Status {
    ASSIGN_OR_RETURN(const auto audit, client.Ask<v1::AuditResponse>(
                                           owner, Text<v1::AuditRequest>("campaign: 'fork'")));
    EXPECT_THAT(audit.report().faults(), testing::IsEmpty());
    return absl::OkStatus();
  });
}

TEST_F(Memory, AnImportIsRefusedIfItsLogWouldNotFit) {
  const Archive archive{.entries = std::vector<SharedBytes>(64, std::string(kMebibyte, 'x'))};
  EXPECT_EQ(WhyNotImported({.entries = {std::string("x")}}), "BAD_ARCHIVE");  // Starts its thread.
  // Enough for any large request, but not with that log twice over.
  AllowOnly(int64_t{256 + 100} << 20);
  EXPECT_EQ(WhyNotImported({.entries = {std::string("x")}}), "BAD_ARCHIVE");
  EXPECT_EQ(WhyNotImported(archive), "OUT_OF_MEMORY");
  AllowOnly(int64_t{2} << 30);
  EXPECT_EQ(WhyNotImported(archive), "BAD_ARCHIVE");
}

TEST_F(Memory, AnImportIsRefusedBeforeItHoldsTooMuch) {
  const auto expect_refused = [&](const Archive& archive, const std::string& reason) {
    EXPECT_LE(PeakAddedBy([&] { EXPECT_EQ(WhyNotImported(archive), reason); }), kMostWithAToken);
  };
  const SharedBytes mebibyte = std::string(kMebibyte, 'x');
  expect_refused({.entries = std::vector(260, mebibyte)}, "LOG_FULL");
  expect_refused({.entries = std::vector<SharedBytes>(1'000'000)}, "LOG_FULL");

  expect_refused({.entries = {std::string(9 * kMebibyte, 'x')}}, "LOG_FULL");
  expect_refused({.seeds = std::vector<std::string>(2'000'000)}, "LOG_FULL");
}

// Each archive is sound, but for the one thing that is added to it.
TEST_F(Memory, AnImportAddsABoundedAmountWhateverItsArchiveHolds) {
  std::string file;
  const GrpcClient client(address_);
  const auto call =
      client.Start(tokens_[Who::kOwner],
                   Text<v1::ExportRequest>("campaign: 'war' format: EXPORT_FORMAT_ARCHIVE"));
  for (v1::ExportResponse part; const auto bytes = call->Read();) {
    ASSERT_TRUE(part.ParseFromString(*bytes));
    file += part.chunk();
  }
  const Archive sound = ReadArchive(file).value();
  const auto expect_bounded = [&](const std::string& name, Archive archive, const char* reason) {
    archive.name = name;
    archive.fingerprint = std::string(kHashBytes, '\0');
    for (const SharedBytes& entry : archive.entries) {
      archive.fingerprint = Sha256(archive.fingerprint + Sha256(entry.view()));
    }
    EXPECT_LE(PeakAddedBy([&] { EXPECT_EQ(WhyNotImported(archive), reason) << name; }),
              kMostWithAToken)
        << name;
    absl::SleepFor(absl::Seconds(1.5));  // For the allocator to give back what is free.
  };

  Archive drafts = sound;
  drafts.drafts = Repeated(std::string("\x0A\x00", 2), 4'000'000);
  expect_bounded("drafts", drafts, "BAD_ARCHIVE");

  Archive rolls = sound;
  v1::Entry one_roll;
  one_roll.mutable_play()->add_rolls();
  rolls.entries.emplace_back(Repeated(one_roll.SerializeAsString(), 2'000'000));
  expect_bounded("rolls", rolls, "BAD_ARCHIVE");

  Archive seeds = sound;
  while (seeds.seeds.size() < 280'000) seeds.seeds.push_back(absl::StrCat(seeds.seeds.size()));
  expect_bounded("seeds", seeds, "OK");

  Archive notes = sound;
  v1::Entry unsealed;
  unsealed.set_note(std::string(8 * kMebibyte - 100, 'x'));
  unsealed.mutable_record()->mutable_unsealed();
  for (int i = 0; i < 17; ++i) {
    unsealed.set_number(std::ssize(notes.entries) + 1);
    notes.entries.emplace_back(unsealed.SerializeAsString());
  }
  expect_bounded("notes", notes, "OK");
}

TEST_F(Memory, RunningShortFailsOneCall) {
  const std::string upload = GiftWithFiles();
  for (const int64_t spare : {200, 100, 60, 20}) {
    AllowOnly(spare << 20);
    // With no room even for its bytes, the connection is closed.
    EXPECT_THAT(Send(Transport::kGrpc, Who::kOwner, kAdjust, upload),
                testing::AnyOf(HasSubstr("too little free memory"), HasSubstr("UNAVAILABLE")));
    EXPECT_THAT(Send(Transport::kWeb, Who::kOwner, kAdjust, upload),
                HasSubstr("too little free memory"));
  }
  AllowOnly(int64_t{2} << 30);
  EXPECT_THAT(Send(Transport::kGrpc, Who::kOwner, kAdjust, upload), testing::StartsWith("OK"));
}

}  // namespace
}  // namespace muster::server
