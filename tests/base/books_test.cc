#include "muster/books.h"

#include <gtest/gtest.h>

#include "muster/refusal.h"

namespace muster {
namespace {

// Red's reserve holds 100.
class BooksTest : public ::testing::Test {
 protected:
  BooksTest() { Post(Transfer(100, CounterAccount("income"), ReserveAccount("red"), "income")); }

  // The refusal's reason and account. Checks that a refusal changes nothing.
  std::string Post(const Postings& postings) {
    const Books before = books_;
    const absl::Status posted = books_.Post({postings.begin(), postings.end()});
    if (posted.ok()) return "OK";
    EXPECT_EQ(books_, before);
    return DetailOf(posted).reason() + " " + DetailOf(posted).field();
  }

  Books books_;
};

TEST_F(BooksTest, MovePointsByDoubleEntry) {
  EXPECT_EQ(Post(Transfer(100, ReserveAccount("red"), ArmyAccount("host"), "resupply")), "OK");
  EXPECT_EQ(books_.Balance("reserve:red"), 0);
  EXPECT_EQ(books_.Balance("army:host"), 100);
  EXPECT_EQ(books_.Balance("income:pts"), -100);
  EXPECT_EQ(books_.Balance("army:unheard-of"), 0);
  EXPECT_TRUE(Transfer(0, ReserveAccount("red"), ArmyAccount("host"), "resupply").empty());
}

TEST_F(BooksTest, KeepEveryHoldingAtZeroOrAbove) {
  EXPECT_EQ(Post(Transfer(101, ReserveAccount("red"), CounterAccount("losses"), "x")),
            "BELOW_ZERO reserve:red");
  EXPECT_EQ(Post(Transfer(-1, CounterAccount("gifts"), ArmyAccount("host"), "x")),
            "BELOW_ZERO army:host");
  EXPECT_EQ(Post(Transfer(1, CpAccount("red"), CounterAccount("spent", v1::UNIT_CP), "x")),
            "BELOW_ZERO cp:red");
}

TEST_F(BooksTest, BalanceEachUnitByItself) {
  Postings lopsided = Transfer(5, CounterAccount("income"), ReserveAccount("red"), "x");
  lopsided[1].set_amount(6);
  EXPECT_EQ(Post(lopsided), "UNBALANCED reserve:red");
  EXPECT_EQ(Post(Transfer(5, CounterAccount("income"), CpAccount("red"), "x")),
            "UNBALANCED cp:red");
  EXPECT_EQ(
      Post(Transfer(5, CounterAccount("income", v1::UNIT_CP), {"reserve:red", v1::UNIT_CP}, "x")),
      "UNBALANCED reserve:red");
}

TEST_F(BooksTest, NeverOverflow) {
  EXPECT_EQ(Post(Transfer(INT64_MAX, CounterAccount("gifts"), ReserveAccount("red"), "x")),
            "UNBALANCED gifts:pts");
  // These would wrap round to a sum of zero.
  Postings wrapping = Transfer(1, CounterAccount("a"), CounterAccount("b"), "x");
  for (v1::Posting& posting : wrapping) posting.set_amount(INT64_MIN);
  EXPECT_EQ(Post(wrapping), "UNBALANCED a:pts");
}

}  // namespace
}  // namespace muster
