// The form of an action. A value is offered if the fields after it can then be filled in.

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "rules/club/scripted/choices.h"
#include "rules/club/scripted/filling.h"
#include "rules/club/things.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

// Past this for one field, a value is offered without a search of the fields after it.
constexpr int64_t kStepsForSearching = 250'000;
constexpr int64_t kStepsToTryAValue = 50;

bool IsFailure(const absl::Status& verdict) {
  return !verdict.ok() && DetailOf(verdict).reason() == "SCRIPT_ERROR";
}

// All of a short range, and of a long one its first few and its last.
constexpr int64_t kNumbersTried = 24;
std::vector<int64_t> NumbersToTry(std::pair<int64_t, int64_t> range) {
  std::vector<int64_t> numbers;
  for (int64_t number = range.first; number < range.second && std::ssize(numbers) < kNumbersTried;
       ++number)
    numbers.push_back(number);
  numbers.push_back(range.second);
  return numbers;
}

// A condition may well hold for a text or a number that was not tried.
bool MayHoldForAnother(const absl::Status& verdict) {
  return !verdict.ok() && DetailOf(verdict).reason() == "AGAINST_THE_RULES";
}

class ActionForm {
 public:
  ActionForm(const GameView& game, const pb::Action& action, const pb::Act& so_far, v1::Form& form)
      : game_(game),
        action_(action),
        so_far_(so_far),
        form_(form),
        first_step_(game.context().scripts.steps) {}

  // Gives whether there is any way to give the action.
  absl::Status Fill() {
    for (v1::Field& field : *form_.mutable_fields()) field.set_value(GivenIn(so_far_, field.key()));
    if (action_.asks().empty()) return FillFields(Filling::Begin(game_, action_, ""));

    v1::Field& about = *form_.mutable_fields(0);
    const std::vector<const Choice*> owed = ChoicesOwed(game_, game_.seat(), action_.id());
    Verdicts verdicts;
    for (const Choice* choice : owed) {
      const absl::StatusOr<Filling> filling = Filling::Begin(game_, action_, choice->about);
      verdicts.Add(Offer({choice->about, choice->what}, filling, about));
    }
    if (!about.value().empty() || owed.size() == 1)
      FillFields(Filling::Begin(game_, action_,
                                about.value().empty() ? owed.front()->about : about.value()))
          .IgnoreError();
    return verdicts.Best(kAboutField);
  }

 private:
  // OK if any is. Otherwise the failure of a script, or else the first refusal.
  class Verdicts {
   public:
    bool Add(const absl::Status& verdict) {
      if (verdict.ok() || !best_ || (!best_->ok() && IsFailure(verdict))) best_ = verdict;
      return verdict.ok();
    }
    absl::Status Best(const std::string& key) const {
      return best_.value_or(
          Refuse("NOTHING_TO_CHOOSE", "there is no ", NameOrId("", key), " to choose").Field(key));
    }

   private:
    std::optional<absl::Status> best_;
  };

  bool IsOutOfSteps() const {
    return game_.context().scripts.steps - first_step_ > kStepsForSearching;
  }

  static absl::StatusOr<Filling> With(Filling filling, const lua::Value& value) {
    RETURN_IF_ERROR(filling.Take(value));
    return filling;
  }

  // The values that are worth trying for the next field.
  static absl::StatusOr<lua::List> ValuesToTry(const Filling& filling) {
    const pb::ActionField& field = *filling.next();
    if (field.holds() == pb::ENTERED_FLAG) return lua::List{false, true};
    if (field.holds() == pb::ENTERED_NUMBER) {
      ASSIGN_OR_RETURN(const auto range, filling.RangeOf(field));
      const std::vector<int64_t> numbers = NumbersToTry(range);
      return lua::List(numbers.begin(), numbers.end());
    }
    if (!IsChoice(field)) return lua::List{std::string("an example")};
    ASSIGN_OR_RETURN(const std::vector<Option> options, filling.OptionsOf(field));
    lua::List values(options.size());
    std::ranges::transform(options, values.begin(), &Option::value);
    return values;
  }

  absl::Status CanBeCompleted(const absl::StatusOr<Filling>& filling) const {
    if (!filling.ok() || filling->next() == nullptr || IsOutOfSteps()) return filling.status();
    const pb::ActionField& field = *filling->next();
    Verdicts verdicts;
    if (field.optional() && verdicts.Add(CanBeCompleted(With(*filling, {}))))
      return absl::OkStatus();
    ASSIGN_OR_RETURN(const lua::List values, ValuesToTry(*filling));
    for (const lua::Value& value : values) {
      game_.context().scripts.steps += kStepsToTryAValue;
      const absl::Status verdict = CanBeCompleted(With(*filling, value));
      if (verdicts.Add(verdict) || IsFailure(verdict)) return verdict;
    }
    const bool tried_all =
        IsChoice(field) || field.holds() == pb::ENTERED_FLAG ||
        (field.holds() == pb::ENTERED_NUMBER && std::ssize(values) <= kNumbersTried);
    return Doubted(verdicts.Best(field.id()), field, tried_all);
  }

  absl::Status Doubted(const absl::Status& verdict, const pb::ActionField& field,
                       bool tried_all) const {
    const auto reads_it = [&](const pb::Condition& condition) {
      return Mentions(condition.that(), LuaName(field.id()));
    };
    return !tried_all && MayHoldForAnother(verdict) &&
                   std::ranges::any_of(action_.require(), reads_it)
               ? absl::OkStatus()
               : verdict;
  }

  // `Shown` is the form, or one of its choices.
  template <typename Shown>
  void ShowCostAndOdds(const Filling& filling, Shown& shown) const {
    std::vector<std::string> amounts;
    for (int i = 0; filling.amounts() && i < action_.cost().prices_size(); ++i) {
      const pb::Currency& currency =
          *FindRow(SettingsOf(game_).currencies(), IdFrom(action_.cost().prices(i).id()));
      if (const int64_t amount = (*filling.amounts())[i]; amount > 0)
        amounts.push_back(absl::StrCat(Grouped(amount), " ", NameOfRow(currency)));
    }
    shown.set_cost(Listed(amounts));
    const std::optional<int64_t>& needs = filling.needs();
    if (!needs) return;
    const std::vector<int64_t>& totals = Club::In(game_).program().TotalsOf(action_.chance());
    v1::Odds& odds = *shown.mutable_odds();
    odds.set_successes(static_cast<int>(totals.end() - std::ranges::lower_bound(totals, *needs)));
    odds.set_outcomes(static_cast<int>(totals.size()));
    odds.set_needs(absl::StrCat(*needs, "+"));
  }

  // `filling` has that choice in it.
  absl::Status Offer(const Name& name, const absl::StatusOr<Filling>& filling,
                     v1::Field& field) const {
    v1::Choice& choice = *field.add_choices() = ChoiceOf(name);
    if (filling.ok()) ShowCostAndOdds(*filling, choice);
    absl::Status verdict = CanBeCompleted(filling);
    if (!verdict.ok()) *choice.mutable_unavailable() = DetailOf(verdict);
    return verdict;
  }

  Name Distinguished(const Option& option, const pb::ActionField& field) const {
    return field.names().empty() || field.names() == kOfSeat
               ? option.name
               : NameToChooseBy(game_, option.name.id);
  }

  absl::Status OfferOptions(const Filling& filling, v1::Field& shown) const {
    const pb::ActionField& field = *filling.next();
    std::vector<Option> options = {{{"false", "no"}, false}, {{"true", "yes"}, true}};
    if (IsChoice(field)) {
      ASSIGN_OR_RETURN(options, filling.OptionsOf(field, shown.value()));
    }
    Verdicts verdicts;
    for (const Option& option : options) {
      if (IsMeant(option, field, shown.value())) shown.set_value(option.name.id);
      if (game_.context().scripts.steps >
          lua::kMostStepsInAll / 2) {  // The command is judged when it is whole.
        *shown.add_choices() = ChoiceOf(Distinguished(option, field));
        verdicts.Add(absl::OkStatus());
        continue;
      }
      verdicts.Add(Offer(Distinguished(option, field), With(filling, option.value), shown));
    }
    return verdicts.Best(field.id());
  }

  // A cost or a condition often allows only part of the range.
  absl::Status OfferRange(const Filling& filling, v1::Field& shown) const {
    ASSIGN_OR_RETURN(const auto range, filling.RangeOf(*filling.next()));
    const std::vector<int64_t> tried = NumbersToTry(range);
    const bool tried_all = std::ssize(tried) <= kNumbersTried;
    Verdicts verdicts;
    std::vector<int64_t> allowed;
    absl::Status last;
    for (const int64_t number : tried) {
      last = CanBeCompleted(With(filling, number));
      if (verdicts.Add(last)) allowed.push_back(number);
    }
    shown.set_min(allowed.empty() || (!tried_all && allowed.front() == range.second)
                      ? range.first
                      : allowed.front());
    shown.set_max(allowed.empty() || !tried_all ? range.second : allowed.back());
    if (!allowed.empty() && !tried_all && !last.ok() && DetailOf(last).reason() == "CANNOT_PAY") {
      int64_t paid = allowed.back();
      for (int64_t unpaid = range.second; unpaid - paid > 1;)
        (With(filling, std::midpoint(paid, unpaid)).ok() ? paid : unpaid) =
            std::midpoint(paid, unpaid);
      shown.set_max(paid);
    }
    return Doubted(verdicts.Best(filling.next()->id()), *filling.next(), tried_all);
  }

  absl::Status OfferNext(const Filling& filling, v1::Field& shown) const {
    const pb::ActionField& field = *filling.next();
    absl::Status offered = field.holds() == pb::ENTERED_NUMBER   ? OfferRange(filling, shown)
                           : shown.type() == v1::FIELD_TYPE_TEXT ? CanBeCompleted(filling)
                                                                 : OfferOptions(filling, shown);
    if (shown.required()) return offered;
    absl::Status left_out =
        CanBeCompleted(With(filling, field.optional() ? lua::Value() : lua::Value(false)));
    shown.set_required(!left_out.ok());
    if (!offered.ok() && field.holds() == pb::ENTERED_NUMBER) shown.set_min(shown.max() + 1);
    return left_out.ok() ? left_out : offered;
  }

  // What can be said of a field before those above it are filled in.
  void OfferUntried(const Filling& filling, const pb::ActionField& field, v1::Field& shown) const {
    if (filling.Awaits(field.among()) || filling.Awaits(field.least()) ||
        filling.Awaits(field.most()))
      return;
    if (const auto range = filling.RangeOf(field);
        range.ok() && field.holds() == pb::ENTERED_NUMBER) {
      shown.set_min(range->first);
      shown.set_max(range->second);
    }
    for (const Option& option :
         filling.OptionsOf(field, shown.value()).value_or(std::vector<Option>()))
      *shown.add_choices() = ChoiceOf(Distinguished(option, field));
  }

  absl::Status FillFields(absl::StatusOr<Filling> begun) {
    ASSIGN_OR_RETURN(Filling filling, std::move(begun));
    ShowCostAndOdds(filling, form_);
    absl::Status available;
    bool is_stuck = false;
    for (int i = 0; i < action_.fields_size(); ++i) {
      const pb::ActionField& field = action_.fields(i);
      v1::Field& shown = *form_.mutable_fields(i + (action_.asks().empty() ? 0 : 1));

      if (is_stuck) {
        if (available.ok()) OfferUntried(filling, field, shown);
        continue;
      }
      first_step_ = game_.context().scripts.steps;
      const absl::Status offered = OfferNext(filling, shown);
      if (i == 0) available = offered;
      Filling further = filling;
      is_stuck = !further.Give(shown.value()).ok();
      if (is_stuck) continue;
      filling = std::move(further);
      ShowCostAndOdds(filling, form_);
    }
    return available;
  }

  const GameView& game_;
  const pb::Action& action_;
  const pb::Act& so_far_;
  v1::Form& form_;
  int64_t first_step_;  // Of the field that is being offered.
};

}  // namespace

void DescribeAction(const pb::Action& action, v1::Form& form) {
  form.set_title(Capitalised(NameOfRow(action)));
  form.set_help(action.help());
  if (!action.asks().empty()) {
    v1::Field& about = *form.add_fields();
    about.set_key(kAboutField);
    about.set_help("Which choice this is.");
    about.set_type(v1::FIELD_TYPE_CHOICE);
    about.set_required(true);
  }
  for (const pb::ActionField& field : action.fields()) {
    v1::Field& shown = *form.add_fields();
    shown.set_key(field.id());
    shown.set_help(field.help());
    shown.set_type(IsChoice(field)                       ? v1::FIELD_TYPE_CHOICE
                   : field.holds() == pb::ENTERED_NUMBER ? v1::FIELD_TYPE_NUMBER
                   : field.holds() == pb::ENTERED_FLAG   ? v1::FIELD_TYPE_FLAG
                                                         : v1::FIELD_TYPE_TEXT);
    shown.set_required(!field.optional() && field.holds() != pb::ENTERED_FLAG);
    if (shown.type() == v1::FIELD_TYPE_NUMBER) shown.set_max(limits::kPoints);
  }
}

void OfferAction(const GameView& game, const pb::Action& action, const pb::Act& so_far,
                 FormBuilder& form) {
  form.set_available(ActionForm(game, action, so_far, form.declared()).Fill());
}

}  // namespace muster::rules::club
