#include "ledger/read/forms.h"

#include "ledger/access/filter.h"
#include "muster/refusal.h"

namespace muster::ledger {

v1::Form FormAt(const Position& position, const Context& context, const v1::Order& command,
                const VerbInfo& verb, absl::Status allowed) {
  v1::Form form = position.game().FormFor(command, context);
  form.set_verb(verb.name);
  form.set_giver(verb.giver);
  form.set_override(verb.override);
  allowed.Update(CheckGiver(context.actor, verb, position.ledger_state()));
  if (!allowed.ok()) *form.mutable_problem() = *form.mutable_unavailable() = DetailOf(allowed);
  // What a seat would lose may rest on its secrets.
  const std::string& seat = context.actor.seat();
  if (!seat.empty() && !context.viewer.Sees(Only(seat))) form.clear_warnings();
  return ShowForm(std::move(form), context.viewer);
}

// A referee types no dice for the seat that they play, unless anyone may type their own.
bool TakesRealDice(const VerbInfo& verb, const v1::Actor& actor, const Caller& caller,
                   const History& history) {
  const v1::PhysicalDice setting = history.position()->settings().physical_dice();
  if (verb.drafting == Drafting::kDrafted || setting == v1::PHYSICAL_DICE_NEVER) return false;
  if (setting == v1::PHYSICAL_DICE_ANYONE) return true;
  const std::string& own = caller.member.seat();
  return caller.is_referee() && (own.empty() || own != actor.seat());
}

}  // namespace muster::ledger
