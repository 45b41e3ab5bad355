#pragma once

#include "rules/conquest/state.h"
#include "rules/kit/core/oneof_visit.h"

namespace muster::rules::conquest {

using Events =
    OneOf<pb::CountryFounded, pb::Declared, pb::HexGiven, pb::PhaseBegan, pb::ArmyFormed,
          pb::CavalryDeclared, pb::ArmiesMerged, pb::ArmyDestroyed, pb::MoveOrdered,
          pb::MeetingRolled, pb::HexExplored, pb::ArmyMoved, pb::ArmyHalted, pb::LandTouched,
          pb::RetreatOrdered, pb::Sheltered, pb::SlipsAsked, pb::AdvanceOffered, pb::GroundHeld,
          pb::HexTaken, pb::GiftOffered, pb::GiftTaken, pb::GiftLapsed, pb::CharacterHired,
          pb::CharacterRolled, pb::TreatyProposed, pb::TreatyAccepted, pb::TreatyBroken,
          pb::TreatyLeft, pb::TreatyEnded, pb::DebtSettled, pb::CountryOut, pb::TurnEnded,
          pb::OwnerSet, pb::BattleOver>;

}  // namespace muster::rules::conquest
