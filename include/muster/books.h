// Double-entry books. The ledger owns them and the rules read them; there is no second copy.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "muster/shared_map.h"
#include "muster/v1/books.pb.h"

namespace muster {

struct Account {
  std::string name;
  v1::Unit unit = v1::UNIT_PTS;
  std::string currency;  // With UNIT_CURRENCY.
};

// Holdings, which never go below zero.
Account CpAccount(const std::string& seat);
Account ReserveAccount(const std::string& seat);
Account ArmyAccount(const std::string& army);
// A seat's holding of a club's own currency: `gold:ash`. The rules say how low it may go.
Account CurrencyAccount(const std::string& currency, const std::string& seat);

// Whether a posting or a balance is of a holding of either kind.
bool IsHolding(const std::string& account, const std::string& currency);
template <typename Amount>
bool IsHolding(const Amount& amount) {
  return IsHolding(amount.account(), amount.currency());
}

// Where points come from or go: CounterAccount("income", v1::UNIT_CP) is `income:cp`.
Account CounterAccount(const std::string& purpose, v1::Unit unit = v1::UNIT_PTS);

// The same in the unit of `holding`: `gained:gold`.
Account CounterAccount(const std::string& purpose, const Account& holding);

// "pts", "CP" or the currency's id. The second takes a posting or a balance.
std::string UnitName(v1::Unit unit, const std::string& currency = "");
template <typename Amount>
std::string UnitNameOf(const Amount& amount) {
  return UnitName(amount.unit(), amount.currency());
}

using Postings = std::vector<v1::Posting>;

// The two postings that move `amount`; none if it is 0.
Postings Transfer(int64_t amount, const Account& from, const Account& to,
                  const std::string& category);

// Every account's total. A value type.
class Books {
 public:
  struct Total {
    int64_t amount = 0;
    v1::Unit unit = v1::UNIT_UNSPECIFIED;
    std::string currency;
    bool operator==(const Total&) const = default;
  };

  // 0 for an account that was never posted to.
  int64_t Balance(const std::string& account) const;
  int64_t Balance(const Account& account) const { return Balance(account.name); }

  // Adds one event's postings, or fails and changes nothing if they do not sum to zero for each
  // unit (`UNBALANCED`) or would take points or CP below zero (`BELOW_ZERO`). The refusal's field
  // is the account at fault.
  absl::Status Post(const google::protobuf::RepeatedPtrField<v1::Posting>& postings);

  const SharedMap<Total>& totals() const { return totals_; }
  bool operator==(const Books&) const = default;
  static auto Members(auto& self) { return std::tie(self.totals_); }

 private:
  SharedMap<Total> totals_;
};

}  // namespace muster
