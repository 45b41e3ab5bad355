#include "muster/books.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

// No total goes beyond this in either direction, so sums of them cannot overflow.
constexpr int64_t kLargestTotal = 1'000'000'000'000'000;

bool IsHuge(int64_t amount) { return amount > kLargestTotal || amount < -kLargestTotal; }

v1::Posting PostingTo(const Account& account, int64_t amount, const std::string& category) {
  v1::Posting posting;
  posting.set_account(account.name);
  posting.set_amount(amount);
  posting.set_unit(account.unit);
  posting.set_currency(account.currency);
  posting.set_category(category);
  return posting;
}

}  // namespace

Account CpAccount(const std::string& seat) { return {"cp:" + seat, v1::UNIT_CP}; }
Account ReserveAccount(const std::string& seat) { return {"reserve:" + seat, v1::UNIT_PTS}; }
Account ArmyAccount(const std::string& army) { return {"army:" + army, v1::UNIT_PTS}; }

Account CurrencyAccount(const std::string& currency, const std::string& seat) {
  return {currency + ":" + seat, v1::UNIT_CURRENCY, currency};
}

bool IsHolding(const std::string& account, const std::string& currency) {
  if (!currency.empty()) return absl::StartsWith(account, currency + ":");
  return absl::StartsWith(account, "cp:") || absl::StartsWith(account, "reserve:") ||
         absl::StartsWith(account, "army:");
}

Account CounterAccount(const std::string& purpose, v1::Unit unit) {
  return {purpose + ":" + absl::AsciiStrToLower(UnitName(unit)), unit};
}

Account CounterAccount(const std::string& purpose, const Account& holding) {
  if (holding.currency.empty()) return CounterAccount(purpose, holding.unit);
  return {purpose + ":" + holding.currency, holding.unit, holding.currency};
}

std::string UnitName(v1::Unit unit, const std::string& currency) {
  if (unit == v1::UNIT_CURRENCY) return currency;
  return unit == v1::UNIT_CP ? "CP" : "pts";
}

Postings Transfer(int64_t amount, const Account& from, const Account& to,
                  const std::string& category) {
  if (amount == 0) return {};
  return {PostingTo(from, -amount, category), PostingTo(to, amount, category)};
}

int64_t Books::Balance(const std::string& account) const {
  const Total* total = totals_.Find(account);
  return total == nullptr ? 0 : total->amount;
}

absl::Status Books::Post(const google::protobuf::RepeatedPtrField<v1::Posting>& postings) {
  if (postings.empty()) return absl::OkStatus();
  std::map<std::string, Total> changed;
  std::map<std::pair<v1::Unit, std::string>, int64_t> sums;
  for (const v1::Posting& posting : postings) {
    const std::string& account = posting.account();
    const Total* known = totals_.Find(account);
    const Total before = known == nullptr ? Total{0, posting.unit(), posting.currency()} : *known;
    Total& total = changed.try_emplace(account, before).first->second;
    int64_t& sum = sums[{posting.unit(), posting.currency()}];
    if (posting.unit() != total.unit || posting.currency() != total.currency) {
      return Refuse("UNBALANCED", account, " is posted to in the wrong unit").Field(account);
    }
    if (IsHuge(posting.amount()) || IsHuge(total.amount + posting.amount()) || IsHuge(sum)) {
      return Refuse("UNBALANCED", "a posting to ", account, " is too large").Field(account);
    }
    total.amount += posting.amount();
    sum += posting.amount();
    if (total.amount < 0 && posting.unit() != v1::UNIT_CURRENCY && IsHolding(posting)) {
      return Refuse("BELOW_ZERO", account, " would fall to ", Grouped(total.amount)).Field(account);
    }
  }
  for (const auto& [unit, sum] : sums) {
    if (sum == 0) continue;
    const auto holding = std::ranges::find_if(postings, IsHolding<v1::Posting>);
    const std::string& account = (holding == postings.end() ? postings[0] : *holding).account();
    return Refuse("UNBALANCED", "the postings sum to ", Signed(sum), " ",
                  UnitName(unit.first, unit.second), ", not 0")
        .Field(account);
  }
  for (auto& [account, total] : changed) totals_.Set(account, std::move(total));
  return absl::OkStatus();
}

}  // namespace muster
