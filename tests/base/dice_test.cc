#include "muster/dice.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "crypto/crypto.h"

namespace muster {
namespace {

using ::testing::ElementsAre;

// Test case 2 of RFC 4231.
constexpr char kKey[] = "Jefe";
constexpr char kData[] = "what do ya want for nothing?";

TEST(Crypto, MatchesThePublishedVectors) {
  EXPECT_EQ(absl::BytesToHexString(Sha256("abc")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(absl::BytesToHexString(HmacSha256(kKey, kData)),
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
}

TEST(Crypto, TokensDifferAndAreSafeInAUrl) {
  const std::string token = TokenFrom(RandomBytes(kHashBytes));
  EXPECT_THAT(token, ::testing::MatchesRegex("mst_[A-Za-z0-9_-]{43}"));
  EXPECT_NE(token, TokenFrom(RandomBytes(kHashBytes)));
}

// That HMAC begins 91, 220, 193, 70.
TEST(Dice, FacesAreTheBytesOfTheHmac) {
  EXPECT_THAT(FacesFor(kKey, kData, {4, 6}), ElementsAre(2, 5, 2, 5));
}

TEST(Dice, AByteThatWouldFavourLowFacesIsSkipped) {
  EXPECT_THAT(FacesFor(kKey, kData, {3, 100}), ElementsAre(92, 94, 71));
}

TEST(Dice, GoOnIntoTheHmacOfTheBlock) {
  const std::string second = HmacSha256(kKey, HmacSha256(kKey, kData));
  EXPECT_EQ(FacesFor(kKey, kData, {33, 256}).back(), static_cast<unsigned char>(second[0]) + 1);
}

TEST(Dice, AreFair) {
  constexpr int kEach = 200;
  std::vector<int> counts(100);
  for (int i = 0; i < 100 * kEach; ++i)
    ++counts.at(FacesFor(kKey, absl::StrCat(i), {1, 100})[0] - 1);
  double chi_square = 0;
  for (const int count : counts) chi_square += (count - kEach) * (count - kEach) / double{kEach};
  // Fair dice pass 149 once in a thousand tries. Without the skipping it would be about 750.
  EXPECT_LT(chi_square, 149);
}

TEST(Dice, HaveNames) {
  EXPECT_EQ(DiceName(kD6), "D6");
  EXPECT_EQ(DiceName({3, 6}), "3D6");
}

}  // namespace
}  // namespace muster
