#include "text/encoding.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "muster/refusal.h"

namespace muster {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;

v1::Refusal DecodingFault(const std::string& bytes, const std::string& label = "") {
  return DetailOf(DecodeText(bytes, label).status());
}

TEST(DecodeText, UsesTheEncodingThatIsNamed) {
  EXPECT_EQ(DecodeText("\xA3owcy", "windows-1250").value(), "Łowcy");
  EXPECT_EQ(DecodeText("\xA3owcy", "windows-1252").value(), "£owcy");
  EXPECT_EQ(DecodeText("Bretonnie \xE9", "Windows-1252").value(), "Bretonnie é");
  EXPECT_EQ(DecodeText("\x8F\xE9", "Shift_JIS").value(), "城");
  EXPECT_EQ(DecodeText("\x41\x01o\0"s, "utf-16le").value(), "Ło");
  EXPECT_EQ(DecodeText("Łowcy\r\na\rb").value(), "Łowcy\na\nb");
  EXPECT_EQ(DecodeText("").value(), "");
}

TEST(DecodeText, PrefersAByteOrderMarkToTheName) {
  for (const std::string& bytes :
       {"\xEF\xBB\xBFŁ"s, "\xFF\xFE\x41\x01"s, "\xFE\xFF\x01\x41"s, "\xFF\xFE\0\0\x41\x01\0\0"s}) {
    EXPECT_EQ(DecodeText(bytes).value(), "Ł");
    EXPECT_EQ(DecodeText(bytes, "windows-1252").value(), "Ł");
  }
}

TEST(DecodeText, RefusesAnythingElseAsAmbiguousWithItsLine) {
  // A code page, a character that is cut short, and UTF-16 with no byte order mark.
  for (const std::string& bytes : {"a\r\nb\r\xA3owcy\nd"s, "a\nb\n\xC5"s, "\n\nc\0d\0"s}) {
    const v1::Refusal fault = DecodingFault(bytes);
    EXPECT_EQ(fault.reason(), "AMBIGUOUS_ENCODING");
    EXPECT_THAT(fault.sentence(), StartsWith("line 3 is not UTF-8 text"));
    EXPECT_THAT(fault.hint(), HasSubstr("naming the encoding"));
  }
  EXPECT_THAT(DecodingFault(std::string(5000, '\n') + "\xA3", "us-ascii").sentence(),
              StartsWith("line 5001 is not us-ascii text"));
}

TEST(DecodeText, RefusesBytesThatTheNamedCodePageHasNoLetterFor) {
  // Ł in UTF-8, then a Hong Kong character and a Korean one that only the extended tables have.
  EXPECT_EQ(DecodingFault("\xC5\x81", "windows-1250").reason(), "AMBIGUOUS_ENCODING");
  EXPECT_EQ(DecodingFault("\x9D\xEF", "Big5").reason(), "AMBIGUOUS_ENCODING");
  EXPECT_EQ(DecodeText("\x9D\xEF", "Big5-HKSCS").value(), "嘅");
  EXPECT_EQ(DecodingFault("\x8C\x63", "EUC-KR").reason(), "AMBIGUOUS_ENCODING");
  EXPECT_EQ(DecodeText("\x8C\x63", "windows-949").value(), "똠");
  EXPECT_EQ(DecodeText("\uE000").value(), "\uE000");
}

TEST(DecodeText, OffersNoOtherEncodingForAFileThatContradictsItsByteOrderMark) {
  EXPECT_EQ(DecodingFault("\xEF\xBB\xBF\xA3owcy", "windows-1250").reason(), "BAD_TEXT");
}

TEST(DecodeText, RefusesANameThatIsNoEncoding) {
  for (const std::string& label :
       {"klingon"s, "-"s, "../utf-8"s, "utf-8,swaplfnl"s, "utf-8\0"s, std::string(500, 'a')}) {
    EXPECT_EQ(DecodingFault("a", label).reason(), "UNKNOWN_ENCODING") << label;
  }
}

}  // namespace
}  // namespace muster
