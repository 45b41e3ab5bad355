#include "sim/chooser.h"

#include <algorithm>

#include "base/status.h"
#include "sim/failure.h"

namespace muster::sim {
namespace {

constexpr int kLongestTurnPerMember = 500;
// What is owed may first need something else done, such as trimming a roster.
constexpr int kLongestBlocked = 50;
constexpr int64_t kUsualWeight = 1'000;

bool Owes(const v1::View& view, const Member& member, const std::string& verb) {
  return std::ranges::any_of(view.waiting(), [&](const v1::Waiting& waiting) {
    return waiting.seat() == member.seat && std::ranges::count(waiting.verbs(), verb) > 0;
  });
}

absl::StatusOr<std::vector<v1::Form>> MovesOpenTo(const Member& member) {
  ASSIGN_OR_RETURN(std::vector<v1::Form> forms, FormsOf(member));
  std::erase_if(forms,
                [](const v1::Form& form) { return form.has_unavailable() || form.override(); });
  return forms;
}

}  // namespace

absl::StatusOr<Intent> Chooser::Choose(const v1::View& view) {
  if (view.turn() != turn_) {
    turn_ = view.turn();
    commands_this_turn_ = 0;
    uses_this_turn_.clear();
  }
  if (view.waiting().empty()) return Broken("the campaign is not over, and waits for nobody");
  const v1::Waiting& waiting = chance_.Among(view.waiting());
  const Member& debtor = club_.PlayerOf(waiting.seat());
  if (++commands_this_turn_ > kLongestTurnPerMember * std::ssize(club_.members())) {
    return Broken("turn ", turn_, " does not end: ", debtor.id, " is still to ", waiting.what());
  }

  if (chance_.OneIn(4)) {
    const Member& bystander = chance_.Among(club_.members());
    ASSIGN_OR_RETURN(std::vector<v1::Form> forms, MovesOpenTo(bystander));
    if (auto intent = Pick(bystander, std::move(forms), view, /*must_act=*/false)) return *intent;
  }

  ASSIGN_OR_RETURN(std::vector<v1::Form> forms, MovesOpenTo(debtor));
  const bool blocked = std::ranges::none_of(forms, [&](const v1::Form& form) {
    return std::ranges::count(waiting.verbs(), form.verb()) > 0;
  });
  commands_while_blocked_ = blocked ? commands_while_blocked_ + 1 : 0;
  if (forms.empty() || commands_while_blocked_ > kLongestBlocked) {
    return Broken(debtor.id, " is to ", waiting.what(), ", and no form lets them");
  }
  return *Pick(debtor, std::move(forms), view, /*must_act=*/true);
}

std::optional<Intent> Chooser::Pick(const Member& member, std::vector<v1::Form> forms,
                                    const v1::View& view, bool must_act) {
  std::vector<int64_t> weights;
  for (const v1::Form& form : forms) {
    const int appetite = chance_.Taste(absl::StrCat(member.id, " likes ", form.verb()), 3);
    weights.push_back(Owes(view, member, form.verb()) ? kUsualWeight << (2 * appetite)
                                                      : WeightOfAside(member, form.verb()));
  }
  weights.push_back(must_act ? 0 : 8 * kUsualWeight);
  const size_t chosen = chance_.Weighted(weights);
  if (chosen == forms.size()) return std::nullopt;
  ++uses_this_turn_[absl::StrCat(member.id, " ", forms[chosen].verb())];
  return Intent{&member, std::move(forms[chosen])};
}

// What nobody is waiting for palls with use, or a turn would be all paperwork. Some clubs all but
// never use a verb, so that no one verb cuts every campaign short.
int64_t Chooser::WeightOfAside(const Member& member, const std::string& verb) {
  const int appetite = chance_.Taste("the club likes " + verb, 3);
  const int uses = std::min(uses_this_turn_[absl::StrCat(member.id, " ", verb)], 10);
  return 1 + (appetite == 0 ? 0 : (kUsualWeight / 2 << (2 * appetite)) >> (2 * uses));
}

}  // namespace muster::sim
