#include "muster/books.h"

#include <limits>
#include <map>

#include "properties/property.h"

namespace muster {
namespace {

Account AnyAccount(v1::Unit unit) {
  const std::string owner = Between(0, 1) == 0 ? "red" : "blue";
  if (Between(0, 2) == 0) return CounterAccount(owner, unit);
  return unit == v1::UNIT_CP ? CpAccount(owner) : ReserveAccount(owner);
}

Postings AnyTransfer(int64_t amount) {
  const v1::Unit unit = Between(0, 1) == 0 ? v1::UNIT_PTS : v1::UNIT_CP;
  const Account from = AnyAccount(unit);
  return Transfer(amount, from, AnyAccount(unit), "test");
}

bool Posts(const Postings& postings, Books& books) {
  return books.Post({postings.begin(), postings.end()}).ok();
}

Books AnyBooks() {
  Books books;
  for (int left = Between(0, 20); left > 0; --left) Posts(AnyTransfer(Between(1, 100)), books);
  return books;
}

RC_GTEST_PROP(AnyTransfers, AreTakenExactlyWhenAHoldingCanPay, ()) {
  Books books;
  std::map<std::string, int64_t> model;
  for (int left = Between(1, 40); left > 0; --left) {
    const int amount = Between(1, 100);
    const Postings transfer = AnyTransfer(amount);
    const std::string& from = transfer[0].account();
    const bool payable = !IsHolding(from, "") || model[from] >= amount;
    RC_ASSERT(Posts(transfer, books) == payable);
    model[from] -= payable ? amount : 0;
    model[transfer[1].account()] += payable ? amount : 0;
    for (const auto& [account, total] : model) RC_ASSERT(books.Balance(account) == total);
  }
}

RC_GTEST_PROP(AnyPostings, ThatDoNotSumToZeroChangeNothing, (int64_t amount)) {
  const Books before = AnyBooks();
  Postings postings = AnyTransfer(Between(1, 100));
  RC_PRE(amount != postings[1].amount());
  postings[1].set_amount(amount);
  Books books = before;
  RC_ASSERT_FALSE(Posts(postings, books));
  RC_ASSERT(bool{books == before});
}

RC_GTEST_PROP(AnyPostings, ThatSumToZeroOnlyByOverflowAreRefused, ()) {
  const int64_t huge = std::numeric_limits<int64_t>::max() - Between(0, 100);
  Postings postings;
  for (const int64_t amount : {huge, huge, 2 * (std::numeric_limits<int64_t>::max() - huge) + 2}) {
    postings.push_back(Transfer(amount, CounterAccount("a"),
                                CounterAccount(std::to_string(postings.size())), "test")[1]);
  }
  Books books = AnyBooks();
  RC_ASSERT_FALSE(Posts(postings, books));
}

}  // namespace
}  // namespace muster
