#pragma once

#include "rules/kit/core/oneof_visit.h"
#include "rules/storm/state.h"

namespace muster::rules::storm {

using Events =
    OneOf<pb::Deployed, pb::ArmyMustered, pb::SizeProposed, pb::SizeAgreed, pb::CpGranted,
          pb::FreeRebuildRolled, pb::InitiativeRolled, pb::Rebuilt, pb::PhaseBegan, pb::CpSpent,
          pb::Passed, pb::FreeMoveRolled, pb::MoveRolled, pb::TerritoryTaken, pb::Fortified,
          pb::RoadBuilt, pb::SpyRolled, pb::HeroNamed, pb::MoveForced, pb::ForcedMoveLapsed,
          pb::AllyFielded, pb::RetreatOrdered, pb::Retreated, pb::ArmyDestroyed, pb::CpExpired,
          pb::TurnEnded, pb::OwnerSet, pb::DefenceSet, pb::PositionSet, pb::StatusSet>;

inline Work WorkOf(const pb::CpSpent& spent) {
  const pb::Work& work = spent.work();
  return {spent.seat(), work.action(), work.army(), work.territory(), work.to()};
}

}  // namespace muster::rules::storm
