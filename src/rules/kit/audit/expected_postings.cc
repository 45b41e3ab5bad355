#include "rules/kit/audit/expected_postings.h"

#include "text/english.h"

namespace muster::rules {

void ExpectPostings(const v1::PlayEvent& event, std::map<std::string, int64_t> due,
                    const std::string& what, Discrepancies& found) {
  std::map<std::string, int64_t> posted;
  for (const v1::Posting& posting : event.postings()) {
    if (!IsHolding(posting)) continue;
    posted[posting.account()] += posting.amount();
    due.try_emplace(posting.account(), 0);
  }
  for (const auto& [account, amount] : due) {
    if (posted[account] == amount) continue;
    found.push_back({account, absl::StrCat(Signed(posted[account]), " was posted, but ", what,
                                           " comes to ", Signed(amount))});
  }
}

}  // namespace muster::rules
