// Double-entry books. The ledger owns them and the rules read them; there is no second copy.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "muster/v1/books.pb.h"

namespace muster {

struct Account {
  std::string name;
  v1::Unit unit = v1::UNIT_PTS;
};

// Holdings, which never go below zero.
Account CpAccount(const std::string& seat);
Account ReserveAccount(const std::string& seat);
Account ArmyAccount(const std::string& army);
bool IsHolding(const std::string& account);

// Where points come from or go: CounterAccount("income", v1::UNIT_CP) is `income:cp`.
Account CounterAccount(const std::string& purpose, v1::Unit unit = v1::UNIT_PTS);

// "pts" or "CP".
std::string UnitName(v1::Unit unit);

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
    bool operator==(const Total&) const = default;
  };

  // 0 for an account that was never posted to.
  int64_t Balance(const std::string& account) const;
  int64_t Balance(const Account& account) const { return Balance(account.name); }

  // Adds one event's postings, or fails and changes nothing if they do not sum to zero for each
  // unit (`UNBALANCED`) or would take a holding below zero (`BELOW_ZERO`). The refusal's field is
  // the account at fault.
  absl::Status Post(const google::protobuf::RepeatedPtrField<v1::Posting>& postings);

  const std::map<std::string, Total>& totals() const { return totals_; }
  bool operator==(const Books&) const = default;
  static auto Members(auto& self) { return std::tie(self.totals_); }

 private:
  std::map<std::string, Total> totals_;
};

}  // namespace muster
