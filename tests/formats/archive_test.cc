#include "formats/archive.h"

#include <gtest/gtest.h>

#include <sstream>

#include "base/big_endian.h"
#include "crypto/crypto.h"
#include "muster/refusal.h"
#include "support/lazy_files.h"

namespace muster {
namespace {

using std::string_literals::operator""s;

Archive SmallCopy() {
  return {.name = "Hörde",
          .entries = {"first"s, "\0\xFF"s, ""s},
          .fingerprint = Sha256("head"),
          .seeds = {"public", "private"},
          .attachments = {LazyFileOf("photo"), LazyFileOf(""), LazyFileOf("map")},
          .drafts = "orders"};
}

// An archive with a correct checksum, whatever is in it.
std::string Sealed(const std::string& body) {
  const std::string file = "muster-archive\r\n" + body;
  return file + Sha256(file);
}

std::string WhyNotRead(const std::string& file) {
  return DetailOf(ReadArchive(file).status()).reason();
}

TEST(Archives, GivesBackTheExactBytes) {
  const Archive copy = SmallCopy();
  const Archive read = ReadArchive(WriteArchive(copy).value()).value();
  EXPECT_EQ(read.name, copy.name);
  EXPECT_EQ(read.entries, copy.entries);
  EXPECT_EQ(read.fingerprint, copy.fingerprint);
  EXPECT_EQ(read.seeds, copy.seeds);
  EXPECT_EQ(ContentsOf(read.attachments), ContentsOf(copy.attachments));
  EXPECT_EQ(read.attachments[2].sha256, Sha256("map"));
  EXPECT_EQ(read.drafts, copy.drafts);
}

TEST(Archives, AreNotReadPastTheMemoryThatIsAllowed) {
  const auto why_not = [](const Archive& archive) {
    auto file = std::make_shared<std::istringstream>(WriteArchive(archive).value());
    return DetailOf(ReadArchive(std::move(file), {.bytes = 1'000, .item_bytes = 400}).status())
        .reason();
  };
  // An entry counts for 200 bytes more than it has.
  EXPECT_EQ(why_not({.entries = {std::string(200, 'a'), std::string(200, 'b')}}), "OK");
  EXPECT_EQ(why_not({.entries = {std::string(301, 'a'), std::string(300, 'b')}}), "LOG_FULL");
  EXPECT_EQ(why_not({.entries = std::vector<SharedBytes>(6)}), "LOG_FULL");
  EXPECT_EQ(why_not({.entries = {std::string(401, 'a')}}), "LOG_FULL");
  EXPECT_EQ(why_not({.name = std::string(401, 'a')}), "LOG_FULL");
  EXPECT_EQ(why_not({.seeds = std::vector<std::string>(3)}), "LOG_FULL");
  EXPECT_EQ(why_not({.drafts = std::string(401, 'a')}), "LOG_FULL");
}

TEST(Archives, IsLaidOutAsDocumented) {
  const auto n = ToBigEndian;
  EXPECT_EQ(
      WriteArchive(
          {.name = "war", .entries = {"ab"s}, .fingerprint = "F", .seeds = {"s"}, .drafts = "d"})
          .value(),
      Sealed(absl::StrCat(n(2), n(3), "war", n(1), "F", n(1), n(2), "ab", n(1), n(1), "s", n(0),
                          n(1), "d")));
}

TEST(Archives, InFormatOneHasNoDrafts) {
  const auto n = ToBigEndian;
  const std::string body = absl::StrCat(n(3), "war", n(1), "F", n(1), n(2), "ab", n(0), n(0));
  const Archive read = ReadArchive(Sealed(n(1) + body)).value();
  EXPECT_EQ(read.fingerprint, "F");
  EXPECT_EQ(read.entries, std::vector<SharedBytes>{"ab"s});
  EXPECT_EQ(read.drafts, "");
  EXPECT_EQ(WhyNotRead(Sealed(n(2) + body)), "DAMAGED_ARCHIVE");
}

TEST(Archives, FailsIfAnyByteIsChangedCutOrAdded) {
  const std::string file = WriteArchive(SmallCopy()).value();
  for (size_t i = 0; i < file.size(); ++i) {
    std::string changed = file;
    changed[i] ^= 1;
    EXPECT_FALSE(ReadArchive(changed).ok()) << "changed at " << i;
    EXPECT_FALSE(ReadArchive(file.substr(0, i)).ok()) << "cut at " << i;
  }
  EXPECT_EQ(WhyNotRead(file + "\n"), "DAMAGED_ARCHIVE");
}

TEST(Archives, GivesNoFileThatHasChangedSinceItWasChecked) {
  std::string bytes = WriteArchive(SmallCopy()).value();
  const auto file = std::make_shared<std::stringstream>(bytes);
  const Archive copy = ReadArchive(file).value();
  file->str(bytes.replace(bytes.find("photo"), 1, "P"));
  EXPECT_EQ(DetailOf(copy.attachments[0].read().status()).reason(), "BAD_FILE");
}

TEST(Archives, RefusesAFileFarLargerThanCanBeAttached) {
  const auto holding = [](size_t mebibytes) {
    return WriteArchive({.attachments = {LazyFileOf(std::string(mebibytes << 20, 'x'))}}).value();
  };
  EXPECT_TRUE(ReadArchive(holding(16)).ok());
  EXPECT_EQ(WhyNotRead(holding(33)), "DAMAGED_ARCHIVE");
}

TEST(Archives, TellsAnotherKindOfFileAndANewerFormatFromDamage) {
  EXPECT_EQ(WhyNotRead("entry,turn,time\n"), "NOT_AN_ARCHIVE");
  EXPECT_EQ(WhyNotRead(Sealed(ToBigEndian(3) + "anything")), "NEWER_FORMAT");
}

TEST(Archives, BelievesNoLengthEvenUnderAGoodChecksum) {
  const std::string start = ToBigEndian(1) + ToBigEndian(0) + ToBigEndian(0);
  const std::string huge = ToBigEndian(int64_t{1} << 62);
  const std::string empty_lists = ToBigEndian(0) + ToBigEndian(0) + ToBigEndian(0);
  ASSERT_TRUE(ReadArchive(Sealed(start + empty_lists)).ok());
  for (const std::string& rest :
       {huge, ToBigEndian(1) + huge, std::string(8, '\xFF'), std::string(), empty_lists + "x"}) {
    EXPECT_EQ(WhyNotRead(Sealed(start + rest)), "DAMAGED_ARCHIVE");
  }
}

}  // namespace
}  // namespace muster
