#include "sim/players/referee.h"

#include <array>

#include "absl/strings/numbers.h"
#include "base/arguments.h"
#include "base/settings.h"
#include "base/status.h"
#include "muster/books.h"

namespace muster::sim {

absl::StatusOr<v1::AdjustRequest> RandomPosting(const SimCampaign& campaign, Random& random) {
  ASSIGN_OR_RETURN(std::vector<v1::Balance> holdings, campaign.Balances());
  std::erase_if(holdings, [](const v1::Balance& each) { return !IsHolding(each); });
  v1::AdjustRequest request;
  if (holdings.empty()) return request;
  const v1::Balance& holding = random.Among(holdings);
  // A total is the only guide to what is a lot of its unit.
  const int64_t some = random.Between(1, 2 + std::abs(holding.amount()) / 2);
  request.mutable_posting()->set_account(holding.account());
  request.mutable_posting()->set_amount(random.Among(std::array{some, -some, -holding.amount()}));
  return request;
}

// Any number in the settings goes up or down a little.
absl::StatusOr<v1::AdjustRequest> RandomChangeOfSettings(const SimCampaign& campaign,
                                                         Random& random) {
  ASSIGN_OR_RETURN(const v1::Settings settings, campaign.referee().session.GetSettings({}));
  const google::protobuf::Any& section = random.Among(settings.sections());
  const bool in_a_table = random.OneIn(2);
  std::vector<v1::Argument> changes;
  for (const v1::Argument& setting : ArgumentsOf(*Unpack(section))) {
    int64_t number = 0;
    if (!absl::SimpleAtoi(setting.value(), &number)) continue;
    if (!in_a_table && setting.key().find('.') != std::string::npos) continue;
    changes.push_back(MakeArgument(absl::StrCat(SectionName(section), ".", setting.key()),
                                   absl::StrCat(number + random.Among(std::array{-2, -1, 1, 2}))));
  }
  if (changes.empty()) changes.push_back(MakeArgument("physical_dice", "anyone"));
  v1::AdjustRequest request;
  *request.mutable_settings()->add_changes() = random.Among(changes);
  return request;
}

}  // namespace muster::sim
