// Chooses who acts next and with which verb, from the view's `waiting` and the forms.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/campaign.h"
#include "sim/random.h"

namespace muster::sim {

struct Intent {
  const Member* giver = nullptr;
  v1::Form form;
};

class VerbPicker {
 public:
  VerbPicker(const SimCampaign& campaign, Random& random, bool quiet_referee)
      : campaign_(campaign), random_(random), quiet_referee_(quiet_referee) {}

  // Never an override. Fails if nobody can move the turn on.
  absl::StatusOr<Intent> Choose(const v1::View& view);

 private:
  // Nothing if the member would rather not, or cannot.
  absl::StatusOr<Intent> ChooseForAnyone(const v1::View& view);
  std::optional<Intent> Pick(const Member& member, std::vector<v1::Form> forms,
                             const v1::View& view, bool must_act);
  void CountOpenVerbs(const std::vector<v1::Form>& open);
  int64_t WeightOfAwaited(const Member& member, const v1::Form& form);
  int64_t WeightOfOptional(const Member& member, const v1::Form& form);

  const SimCampaign& campaign_;
  Random& random_;
  const bool quiet_referee_;
  int turn_ = 0;
  int commands_this_turn_ = 0;
  int commands_while_blocked_ = 0;
  std::map<std::string, int> uses_this_turn_;   // By member and verb.
  std::map<std::string, int64_t> open_lately_;  // By verb.
};

}  // namespace muster::sim
