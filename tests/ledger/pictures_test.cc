// Each file here is put together by its format's specification, with metadata wherever it may go.
#include "crypto/crypto.h"
#include "ledger/attachments/picture_metadata.h"
#include "ledger/fixture.h"
#include "ledger/sample_pictures.h"

namespace muster {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string Cleaned(const std::string& file) {
  std::string cleaned = Must(ledger::RemovePictureMetadata("file", file));
  EXPECT_EQ(Must(ledger::RemovePictureMetadata("file", cleaned)), cleaned);
  return cleaned;
}

// The checksum of a chunk that is copied is never read.
std::string PngPart(const std::string& type, const std::string& data,
                    const std::string& sum = "SUM!") {
  return "\0\0\0"s + static_cast<char>(data.size()) + type + data + sum;
}

std::string Png(const std::string& chunks) {
  return "\x89PNG\r\n\x1A\n" + PngPart("IHDR", "thirteen byte") + chunks +
         PngPart("IEND", "", "\xAE\x42\x60\x82");
}

std::string RiffPart(const std::string& type, const std::string& data) {
  const std::string size = {static_cast<char>(data.size() % 256),
                            static_cast<char>(data.size() / 256), 0, 0};
  return type + size + data + std::string(data.size() % 2, '\0');
}

std::string Webp(const std::string& chunks) { return RiffPart("RIFF", "WEBP" + chunks); }

std::string Gif(const std::string& blocks) {
  return "GIF89a\1\0\1\0\x80\0\0"s + "RGBrgb" + blocks + ";";
}

TEST(Pictures, AJpegKeepsItsPixelsAndOrientationAlone) {
  for (char orientation = 2; orientation <= 8; ++orientation) {
    EXPECT_EQ(Cleaned(PhoneJpeg(orientation)), BareJpeg(orientation));
  }
  EXPECT_EQ(Cleaned(PhoneJpeg(1)), BareJpeg(1));
  EXPECT_EQ(Cleaned(PhoneJpeg(9)), BareJpeg(1));
}

TEST(Pictures, UnreadableExifGoesToo) {
  for (const std::string& exif : {""s, "MM"s, "MM\0*\xFF\xFF\xFF\xF0 51N 0W"s}) {
    EXPECT_EQ(Cleaned("\xFF\xD8" + JpegPart('\xE1', "Exif\0\0"s + exif) + JpegImage() + "\xFF\xD9"),
              "\xFF\xD8" + JpegImage() + "\xFF\xD9");
  }
}

TEST(Pictures, APngLosesItsTextTimeAndUnknownChunks) {
  const std::string pixels = PngPart("tRNS", "t") + PngPart("IDAT", "one") + PngPart("IDAT", "two");
  const std::string file =
      Png(PngPart("tEXt", "Author\0Ann"s) + PngPart("iCCP", "Ann's screen") + pixels +
          PngPart("eXIf", CameraExif(6)) + PngPart("iTXt", "XML:com.adobe.xmp") +
          PngPart("zTXt", "Raw profile") + PngPart("tIME", "7 bytes") + PngPart("caBX", "signed")) +
      "what was cropped away";
  // The CRC-32 of the chunk's type and data.
  EXPECT_EQ(Cleaned(file), Png(PngPart("eXIf", OrientationExif(6), "\xD6\x67\x4B\x69") + pixels));
}

TEST(Pictures, AWebpLosesItsChunksAndTheirFlags) {
  const auto header = [](char flags) { return RiffPart("VP8X", flags + "000wwwhhh"s); };
  const auto frame = [](const std::string& more) {
    return RiffPart("ANMF", "a frame's header" + RiffPart("VP8L", "odd") + more);
  };
  const std::string loop = RiffPart("ANIM", "bgralp");
  const auto file = [&](char orientation) {
    return Webp(header(0x3E) + RiffPart("ICCP", "Ann's screen") + loop +
                frame(RiffPart("note", "51N 0W")) + RiffPart("EXIF", CameraExif(orientation)) +
                RiffPart("XMP ", "<gps/>")) +
           "a video";
  };
  EXPECT_EQ(Cleaned(file(8)),
            Webp(header(0x1A) + loop + frame("") + RiffPart("EXIF", OrientationExif(8))));
  EXPECT_EQ(Cleaned(file(1)), Webp(header(0x12) + loop + frame("")));
  EXPECT_EQ(Cleaned(Webp(RiffPart("VP8 ", "lossy") + RiffPart("EXIF", CameraExif(6)))),
            Webp(RiffPart("VP8 ", "lossy")));
}

TEST(Pictures, AGifLosesItsCommentsAndKeepsItsAnimation) {
  const std::string loop = "!\xFF\x0BNETSCAPE2.0\3\1\0\0\0"s;
  const std::string frame = "!\xF9\4\0\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s;
  EXPECT_EQ(Cleaned(Gif(loop + "!\xFE\3Ann\0"s + frame + "!\xFF\x0BXMP DataXMP\3gps\0"s) + "more"),
            Gif(loop + frame));
}

TEST(Pictures, ThatAreCutShortAreRefused) {
  for (const std::string& whole :
       {BareJpeg(6), Png(PngPart("IDAT", "one")), Webp(RiffPart("VP8L", "pixels")),
        Gif(",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s)}) {
    EXPECT_EQ(Cleaned(whole), whole);
    for (size_t size = 12; size < whole.size(); ++size) {
      EXPECT_EQ(Reason(ledger::RemovePictureMetadata("file", whole.substr(0, size))),
                "PICTURE_NOT_CLEANED")
          << size;
    }
  }
}

TEST(Pictures, OfAKindThatCannotBeCleanedAreRefusedByName) {
  const std::map<std::string, std::string> kinds = {
      {"\0\0\0\x18"s + "ftypheic\0\0\0\0mif1heic"s, "HEIC"},
      {"\0\0\0\x14"s + "ftypqt  \0\0\0\0qt  "s, "video"},
      {"\0\0\0\x08wide\0\0\0\x08mdat"s, "QuickTime"},
      {"\n" + PhoneJpeg(1), "damaged JPEG"},
      {"\0\0\0\x0CJXL \r\n\x87\n"s, "JPEG XL"},
      {"\0\0\0\x0CjP  \r\n\x87\n"s + std::string(99, '\0'), "JPEG 2000"},
      {CameraExif(1), "TIFF"},
      {"II+\0\x08\0\0\0"s, "TIFF"}};
  for (const auto& [file, kind] : kinds) {
    const auto cleaned = ledger::RemovePictureMetadata("table.jpg", file);
    EXPECT_EQ(Reason(cleaned), "PICTURE_NOT_CLEANED") << kind;
    EXPECT_THAT(std::string(cleaned.status().message()),
                ::testing::AllOf(HasSubstr("table.jpg"), HasSubstr(kind)));
  }
}

TEST(Pictures, OtherFilesStayAsTheyAre) {
  for (const std::string& file : {""s, "\0"s, "MMORPG night: 2,000 points\n"s, "the ftyp list"s,
                                  "PK\3\4\0\0 a roster"s, "<svg/>"s, "\xFF\xFEl\0i\0s\0t\0"s}) {
    EXPECT_EQ(Cleaned(file), file);
  }
}

TEST(Pictures, AreCleanedBeforeTheyAreHashedAndARetryStillMatches) {
  ToyCampaign fixture;
  v1::SubmitRequest request = ToyCampaign::Batch("spend amount=1 --attach=x", "request_id: 'a'");
  request.mutable_submissions(0)->mutable_files(0)->set_content(PhoneJpeg(6));
  const v1::SubmitResponse first = Must(fixture.As("red").Submit(request));
  const v1::Attachment& file = first.entries(0).attachments(0);
  EXPECT_EQ(file.sha256(), Sha256(BareJpeg(6)));
  EXPECT_EQ(file.size(), std::ssize(BareJpeg(6)));
  fixture.Restart();
  EXPECT_THAT(Must(fixture.As("red").Submit(request)), SameProto(first));
  EXPECT_THAT(ContentsOf(Must(fixture.As("owner").ExportArchive({})).attachments),
              ::testing::ElementsAre(BareJpeg(6)));
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

TEST(Pictures, UnderTheMapAreCleanedOrRefusedToo) {
  ToyCampaign fixture;
  v1::CreateCampaignRequest request = Text("name: 'Drawn' map_picture {name: 'map.jpg'}");
  request.mutable_map_picture()->set_content(PhoneJpeg(3).substr(0, 50));
  EXPECT_EQ(Reason(fixture.Create(request)), "PICTURE_NOT_CLEANED");
  request.mutable_map_picture()->set_content(PhoneJpeg(3));
  Must(fixture.Create(request));
  EXPECT_EQ(Must(fixture.As("owner", "drawn").GetCampaign({})).map_picture().sha256(),
            Sha256(BareJpeg(3)));
}

}  // namespace
}  // namespace muster
