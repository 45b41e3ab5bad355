#include "rules/kit/common/common.h"

#include <numeric>

#include "absl/strings/str_join.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/kit/audit/expected_postings.h"
#include "rules/kit/common/commanders.h"
#include "rules/kit/common/member_names.h"
#include "rules/kit/hooks/army_limits.h"
#include "rules/kit/view/builders.h"
#include "rules/kit/view/describer.h"
#include "text/english.h"

namespace muster::rules::common {
namespace {

using absl::StrCat;

// A member, or one of them who has a seat.
bool NamesAPerson(const std::string& kind) { return kind == "member" || kind == "player"; }

class Describer : public DescriberBase {
 public:
  using DescriberBase::DescriberBase;

  Description Describe(const pb::Noted& noted) const {
    return {WithVerb(Giver(), "notes: ") + noted.text()};
  }

  Description Describe(const pb::Rolled& rolled) const {
    const int64_t total =
        std::reduce(rolled.faces().begin(), rolled.faces().end(), int64_t{rolled.modifier()});
    const bool is_plain = rolled.faces_size() == 1 && rolled.modifier() == 0;
    return {StrCat(WithVerb(Giver(), "rolls "), DiceInWords(rolled), " (", rolled.why(),
                   "): ", absl::StrJoin(rolled.faces(), ", "),
                   is_plain ? "" : StrCat(", making ", total), ".")};
  }

  Description Describe(const pb::ArmyAssigned& assigned) const {
    return {StrCat("The referee gives ", ArmyName(assigned.army()),
                   assigned.member().empty() ? " back to the whole side"
                                             : " to " + MemberName(game_, assigned.member()),
                   ".")};
  }

  static Description Describe(const pb::Renamed& renamed) {
    return {
        StrCat(Capitalised(renamed.former_name()), " will now be known as ", renamed.name(), ".")};
  }

  static Description Describe(const pb::ModuleAdded& added) {
    return {StrCat("The referee switches ", added.module(), " on.")};
  }

  Description Describe(const pb::ArmyAccountOpened& opened) const {
    return {StrCat(ArmyName(opened.army()), " stand at ", Count(opened.points(), "point"), "."),
            "Opening strength"};
  }

 private:
  std::string Giver() const { return game_.seat().empty() ? "The referee" : Who(game_.seat()); }
};

}  // namespace

void Common::ApplyEvent(const pb::Event& event, int turn, State& state) {
  if (event.has_rolled()) {
    if (std::exchange(state.rolled_in, turn) != turn) state.rolls.clear();
    ++state.rolls[event.rolled().seat()];
  }
  if (const pb::ArmyAssigned& assigned = event.army_assigned(); event.has_army_assigned()) {
    state.commanders.erase(assigned.army());
    if (!assigned.member().empty()) state.commanders[assigned.army()] = assigned.member();
  }
}

Description Common::DescribeEvent(const pb::Event& event, const GameView& game) {
  return Visit(event, [&](const auto& what) { return Describer(game).Describe(what); });
}

std::vector<Verb> Common::Verbs(const Parts&) const {
  return VerbsOfSections(
      {HouseRuleVerbs, CommanderVerbs, RenamingVerbs, DeadlineVerbs, ModuleVerbs});
}

std::vector<Name> Common::Names(const GameView& game, const std::string& kind) const {
  std::vector<Name> names;
  if (kind == "module") {
    for (const std::string& module : ModulesOnOffer(game))
      names.push_back({module, Titled(module)});
  } else if (NamesAPerson(kind) && game.people() != nullptr) {
    for (const auto& [id, person] : *game.people()) {
      if (!person.left && !person.outside && (kind == "member" || !person.seat.empty()))
        names.push_back({id, MemberName(game, id)});
    }
  }
  return names;
}

// A stored command may name someone who has since left.
std::optional<absl::StatusOr<Name>> Common::ResolveName(const GameView& game,
                                                        const std::string& kind,
                                                        const std::string& typed) const {
  if (!NamesAPerson(kind) || FindPerson(game.people(), typed) == nullptr) return std::nullopt;
  return Name{typed, MemberName(game, typed)};
}

void Common::Render(const GameView& game, v1::View& view) const {
  if (state().commanders.empty()) return;
  Table table(view, "commanders", "Who has which army", {column::kArmy, column::kSeat, "player"});
  for (const ArmyInfo& army : game.map().Armies()) {
    const std::string member = CommanderOf(game, army.id);
    if (member.empty()) continue;
    table.Add(army.id, {ArmyCell(game, army.id), SeatCell(game, army.seat),
                        IdCell(member, MemberName(game, member))});
  }
}

// Until a module counts losses, every army is at full strength.
Discrepancies Common::AuditEvent(const GameView& game, const v1::PlayEvent& event) const {
  return AuditPostings<pb::Event>(event, [&](const pb::Event& payload) {
    std::map<std::string, int64_t> due;
    if (!payload.has_army_account_opened()) return due;
    const Account account = ArmyAccount(payload.army_account_opened().army());
    due[account.name] = game.hooks().army_limits->ArmyLimit() - game.Balance(account);
    return due;
  });
}

}  // namespace muster::rules::common
