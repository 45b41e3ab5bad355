// Which actions, hooks and computed values a club can start with.

#include <algorithm>
#include <set>

#include "absl/strings/str_split.h"
#include "rules/club/limits.h"
#include "rules/club/scripted/filling.h"
#include "rules/club/scripted/functions.h"
#include "rules/club/scripted/hooks.h"
#include "rules/club/scripted/sentence.h"
#include "rules/club/settings_checks.h"
#include "text/names.h"
#include "text/proto_names.h"

namespace muster::rules::club {
namespace {

absl::Status CheckSentence(const std::string& key, const std::string& text) {
  const absl::Status parsed = ParseSentence(text).status();
  return parsed.ok() ? parsed : BadSetting(key, std::string(parsed.message()));
}

absl::Status CheckHelp(const std::string& key, const std::string& text) {
  const absl::Status checked = CheckSentenceText(text);
  return checked.ok() ? checked : BadSetting(key, std::string(checked.message()));
}

absl::Status CheckConditions(const std::string& key,
                             const google::protobuf::RepeatedPtrField<pb::Condition>& conditions) {
  return CheckRows(key, conditions, kMostConditions,
                   [](const std::string& path, const pb::Condition& condition) -> absl::Status {
                     if (condition.that().empty())
                       return BadSetting(path + "that", "a condition must say what is to hold");
                     return CheckSentence(path + "otherwise", condition.otherwise());
                   });
}

absl::Status CheckReadableInLua(const std::string& key, const std::string& id) {
  if (IsLuaName(LuaName(id))) return absl::OkStatus();
  return BadSetting(key, "Lua cannot have a name like " + id).Try("another id, of plain letters");
}

// Some of these verbs are left out of a club, but a later change of settings may bring them in.
bool IsBuiltInVerb(const std::string& id) {
  return std::ranges::any_of(
      std::array{"club", "battles", "orders", "common"}, [&](const char* part) {
        const google::protobuf::Message& commands =
            *PrototypeOf(absl::StrCat("muster.", part, ".v1.Command"));
        return id != "act" && id != "edition" &&
               commands.GetDescriptor()->FindFieldByName(LuaName(id)) != nullptr;
      });
}

// Every name that Muster gives to any script.
std::vector<std::string> NamesGiven(const pb::Settings& settings) {
  std::vector<std::string> names = absl::StrSplit(
      "it success rolled player players winner winners loser losers grade stake forfeit arranged "
      "scores points id challenger opponent",
      ' ');
  std::ranges::move(GlobalNames(settings), std::back_inserter(names));
  for (const pb::Action& action : settings.actions()) {
    for (const pb::ActionField& field : action.fields()) names.push_back(LuaName(field.id()));
  }
  return names;
}

// What `functions` sees as it is defined: only which names are Muster's own.
class NamesOnly final : public lua::Host {
 public:
  explicit NamesOnly(const pb::Settings& settings) : settings_(settings) {}

  std::optional<lua::Value> Local(const std::string&) override { return std::nullopt; }
  std::optional<lua::Value> Global(const std::string&) override { return std::nullopt; }
  lua::Value Member(const lua::Object&, const std::string&) override { return {}; }
  bool HasFunction(const std::string&) const override { return false; }
  lua::Value Call(const std::string&, const lua::List&) override { return {}; }
  std::string NameOf(const lua::Object&) override { return ""; }
  std::string TypeOf(const lua::Object&) const override { return ""; }
  std::vector<std::string> Names() const override { return GlobalNames(settings_); }

 private:
  const pb::Settings& settings_;
};

class RulesCheck {
 public:
  explicit RulesCheck(const Club& club) : club_(club), settings_(club.settings()) {
    for (const Kind& kind : club.catalogue().kinds) kinds_.push_back(kind.id);
    kinds_.emplace_back(kOfSeat);
  }

  absl::Status All() const {
    RETURN_IF_ERROR(CheckNamedRows("club.actions", settings_.actions(), kMostActions,
                                   std::bind_front(&RulesCheck::Action, this)));
    RETURN_IF_ERROR(CheckNamedRows("club.computed", settings_.computed(), kMostComputed,
                                   std::bind_front(&RulesCheck::Computed, this)));
    RETURN_IF_ERROR(CheckConditions("club.require.challenge", settings_.require().challenge()));
    RETURN_IF_ERROR(CheckConditions("club.require.report", settings_.require().report()));
    const Program& program = club_.program();
    RETURN_IF_ERROR(program.Check(NamesGiven(settings_)));
    if (program.functions() == nullptr) return absl::OkStatus();
    NamesOnly names(settings_);
    const std::optional<lua::Failure> failure = lua::CheckFunctions(*program.functions(), names);
    return failure ? program.AsFault(*failure) : absl::OkStatus();
  }

 private:
  absl::Status Field(const std::string& path, const pb::ActionField& field) const {
    RETURN_IF_ERROR(CheckReadableInLua(path + "id", field.id()));
    for (const char* taken :
         {kAboutField, "number", "me", "round", "phase", "campaign", "success", "rolled"}) {
      if (field.id() == taken)
        return BadSetting(path + "id", field.id() + " already means something else")
            .Try("another id");
    }
    RETURN_IF_ERROR(CheckHelp(path + "help", field.help()));
    if (!field.names().empty())
      RETURN_IF_ERROR(CheckAmong(path + "names", field.names(), kinds_, "kind"));
    if (!field.options().empty() && (!field.names().empty() || !field.among().empty()))
      return BadSetting(path + "options", "they cannot go with `names` or `among`");
    std::set<std::string> options;
    for (const std::string& option : field.options()) {
      RETURN_IF_ERROR(CheckLabel(path + "options", option));
      if (!options.insert(option).second)
        return BadSetting(path + "options", "it has " + option + " twice");
    }
    if (IsChoice(field) && field.holds() > pb::ENTERED_TEXT)
      return BadSetting(path + "holds", "a choice is no number or flag");
    if (field.optional() && field.holds() == pb::ENTERED_FLAG)
      return BadSetting(path + "optional", "a flag can always be left out");
    if (field.holds() != pb::ENTERED_NUMBER && (!field.least().empty() || !field.most().empty()))
      return BadSetting(path + "holds", "only a number has a least or a most")
          .Try("holds = \"number\"");
    return absl::OkStatus();
  }

  absl::Status Cost(const std::string& path, const pb::Cost& cost) const {
    std::set<std::string> seen;
    for (const pb::Price& price : cost.prices()) {
      const std::string id = IdFrom(price.id());
      RETURN_IF_ERROR(CheckAmong(path + id, id, IdsOf(settings_.currencies()), "currency"));
      if (!seen.insert(id).second || price.amount().empty())
        return BadSetting(path + id, "it needs one amount");
    }
    return absl::OkStatus();
  }

  static absl::Status Chance(const std::string& path, const pb::Chance& chance) {
    const absl::StatusOr<DiceFormula> dice = DiceFormula::Parse(chance.dice());
    if (!dice.ok()) return Refusal(dice.status()).Prefix(path + "dice: ").Field(path + "dice");
    if (dice->Ways() > kMostWaysToRoll)
      return BadSetting(path + "dice", "there are too many dice to show the odds")
          .Try("six D6 or fewer");
    return chance.needs().empty() ? BadSetting(path + "needs", "a chance must say what succeeds")
                                  : absl::OkStatus();
  }

  absl::Status Action(const std::string& path, const pb::Action& action) const {
    if (IsBuiltInVerb(action.id()))
      return BadSetting(path + "id", action.id() + " is one of Muster's own verbs")
          .Try("another id");
    RETURN_IF_ERROR(CheckHelp(path + "help", action.help()));
    RETURN_IF_ERROR(CheckSentence(path + "asks", action.asks()));
    if (action.fields_size() <= kMostActionFields)
      RETURN_IF_ERROR(CheckIds(path + "fields", action.fields()));
    RETURN_IF_ERROR(CheckRows(path + "fields", action.fields(), kMostActionFields,
                              std::bind_front(&RulesCheck::Field, this)));
    RETURN_IF_ERROR(CheckConditions(path + "require", action.require()));
    RETURN_IF_ERROR(Cost(path + "cost.", action.cost()));
    if (action.has_chance()) RETURN_IF_ERROR(Chance(path + "chance.", action.chance()));
    if (action.has_per_round())
      RETURN_IF_ERROR(CheckRange(path + "per_round", action.per_round(), 1, kMostPoints));
    if (action.sealed() && !action.asks().empty())
      return BadSetting(path + "sealed", "an action that is asked for cannot be sealed");
    if (action.by() == pb::GIVEN_BY_REFEREE &&
        (action.sealed() || !action.asks().empty() || !action.cost().prices().empty()))
      return BadSetting(path + "by",
                        "a referee's action has no cost, and is not sealed or asked for");
    return absl::OkStatus();
  }

  absl::Status Computed(const std::string& path, const pb::Computed& computed) const {
    RETURN_IF_ERROR(CheckReadableInLua(path + "id", computed.id()));
    if (computed.is().empty())
      return BadSetting(path + "is", "a computed value must say what it is");
    const std::string name = LuaName(computed.id());
    bool is_taken = name == "script_error" ||
                    std::ranges::count(GlobalNames(settings_), name) > 1 ||
                    club_.catalogue().campaign.Find(computed.id()) != nullptr;
    if (computed.of() != kOfCampaign) {
      RETURN_IF_ERROR(CheckAmong(path + "of", OwnerKindOf(computed), kinds_, "kind"));
      const Kind* kind = club_.catalogue().FindKind(computed.of());
      if (kind != nullptr && kind->sight != Sight::kEveryone)
        return BadSetting(path + "of", "a secret kind has no computed values");
      is_taken = (kind != nullptr && kind->Find(computed.id()) != nullptr) ||
                 std::ranges::count(std::array<std::string, 7>{"id", "name", "kind", "owner",
                                                               "inside", "at", "removed"},
                                    name) > 0;
    }
    return is_taken ? BadSetting(path + "id", computed.id() + " already means something else")
                          .Try("another id")
                    : absl::OkStatus();
  }

  const Club& club_;
  const pb::Settings& settings_;
  std::vector<std::string> kinds_;
};

}  // namespace

absl::Status CheckRules(const Club& club) { return RulesCheck(club).All(); }

}  // namespace muster::rules::club
