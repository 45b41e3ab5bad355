#include "sim/players/verb_picker.h"

#include <algorithm>

#include "base/status.h"
#include "sim/checks/failure.h"

namespace muster::sim {
namespace {

constexpr int kLongestTurnPerMember = 500;
// What is awaited may first need something else done, such as trimming a roster.
constexpr int kLongestBlocked = 50;
constexpr int64_t kUsualWeight = 1'000;
// How often a verb has been open lately is an average over about this many looks, out of kAlways.
constexpr int64_t kMemory = 16;
constexpr int64_t kAlways = 4'096;

bool HasOdds(const v1::Form& form) {
  return std::ranges::any_of(form.fields(), [](const v1::Field& field) {
    return std::ranges::any_of(field.choices(), &v1::Choice::has_odds);
  });
}

bool NeedsRows(const v1::Form& form) {
  return std::ranges::any_of(form.fields(), [](const v1::Field& field) {
    return field.type() == v1::FIELD_TYPE_GROUP && field.required();
  });
}

bool IsAwaitedFor(const v1::View& view, const Member& member, const std::string& verb) {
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

absl::StatusOr<Intent> VerbPicker::Choose(const v1::View& view) {
  if (view.turn() != turn_) {
    turn_ = view.turn();
    commands_this_turn_ = 0;
    uses_this_turn_.clear();
  }
  if (view.open_play() && (view.waiting().empty() || !random_.OneIn(3)))
    return ChooseForAnyone(view);
  if (view.waiting().empty()) return CheckFailed("the campaign is not over, and waits for nobody");
  const v1::Waiting& waiting = random_.Among(view.waiting());
  const Member& awaited = campaign_.PlayerOf(waiting.seat());
  if (view.open_play() && awaited.seat != waiting.seat())
    return ChooseForAnyone(view);  // It has no player.
  if (++commands_this_turn_ > kLongestTurnPerMember * std::ssize(campaign_.members())) {
    return CheckFailed("turn ", turn_, " does not end: ", awaited.id, " is still to ",
                       waiting.what());
  }

  if (random_.OneIn(4)) {
    const Member& bystander = random_.Among(campaign_.members());
    ASSIGN_OR_RETURN(std::vector<v1::Form> forms, MovesOpenTo(bystander));
    if (auto intent = Pick(bystander, std::move(forms), view, /*must_act=*/false)) return *intent;
  }

  ASSIGN_OR_RETURN(std::vector<v1::Form> forms, MovesOpenTo(awaited));
  const bool blocked = std::ranges::none_of(forms, [&](const v1::Form& form) {
    return std::ranges::count(waiting.verbs(), form.verb()) > 0;
  });
  if (blocked)
    std::erase_if(forms,
                  [](const v1::Form& form) { return form.role() == v1::FORM_ROLE_ANY_TIME; });
  commands_while_blocked_ = blocked ? commands_while_blocked_ + 1 : 0;
  if (forms.empty() || commands_while_blocked_ > kLongestBlocked) {
    return CheckFailed(awaited.id, " is to ", waiting.what(), ", and no form lets them");
  }
  return *Pick(awaited, std::move(forms), view, /*must_act=*/true);
}

// The referee acts the most, since they alone move the rounds on.
absl::StatusOr<Intent> VerbPicker::ChooseForAnyone(const v1::View& view) {
  for (const Member* member :
       {random_.OneIn(5) ? &campaign_.referee() : &random_.Among(campaign_.members()),
        &campaign_.referee()}) {
    ASSIGN_OR_RETURN(std::vector<v1::Form> forms, MovesOpenTo(*member));
    if (auto intent = Pick(*member, forms, view, /*must_act=*/!forms.empty())) return *intent;
  }
  return CheckFailed("play is open, and no form lets the referee act");
}

std::optional<Intent> VerbPicker::Pick(const Member& member, std::vector<v1::Form> forms,
                                       const v1::View& view, bool must_act) {
  std::vector<int64_t> weights;
  for (const v1::Form& form : forms) {
    const int64_t weight = IsAwaitedFor(view, member, form.verb()) ? WeightOfAwaited(member, form)
                                                                   : WeightOfOptional(member, form);
    // A verb that is seldom available gets more weight when it is.
    weights.push_back(1 + weight * kAlways / (kAlways / 16 + open_lately_[form.verb()]));
  }
  CountOpenVerbs(forms);
  weights.push_back(must_act ? 0 : 16 * kUsualWeight);
  const size_t chosen = random_.Weighted(weights);
  if (chosen == forms.size()) return std::nullopt;
  ++uses_this_turn_[absl::StrCat(member.id, " ", forms[chosen].verb())];
  return Intent{&member, std::move(forms[chosen])};
}

void VerbPicker::CountOpenVerbs(const std::vector<v1::Form>& open) {
  for (auto& [verb, lately] : open_lately_) lately -= lately / kMemory;
  for (const v1::Form& form : open) open_lately_[form.verb()] += kAlways / kMemory;
}

// Most seats would rather risk the dice than not, which is how armies come to meet.
int64_t VerbPicker::WeightOfAwaited(const Member& member, const v1::Form& form) {
  const int liking = random_.Bias(absl::StrCat(member.id, " likes ", form.verb()), 3);
  const int daring = HasOdds(form) ? random_.Bias(member.id + " dares", 2) : 0;
  return kUsualWeight << (liking + 2 * daring);
}

// A verb that nobody is waiting for loses weight with each use, or it would fill the turn. Some
// seeds almost never use a given verb, so that no one verb cuts every campaign short.
int64_t VerbPicker::WeightOfOptional(const Member& member, const v1::Form& form) {
  const int liking = NeedsRows(form) && random_.FillsEveryColumn()
                         ? 3
                         : random_.Bias("everyone likes " + form.verb(), 3);
  const int uses = std::min(uses_this_turn_[absl::StrCat(member.id, " ", form.verb())], 10);
  const int64_t weight = liking == 0 ? 0 : (kUsualWeight / 8 << (2 * liking)) >> (2 * uses);

  const bool aside = form.role() == v1::FORM_ROLE_ANY_TIME ||
                     (quiet_referee_ && form.giver() == v1::GIVER_REFEREE);
  return aside ? weight / 8 : weight;
}

}  // namespace muster::sim
