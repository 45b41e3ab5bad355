#pragma once

#include "rules/kit/core/oneof_visit.h"
#include "rules/march/state.h"

namespace muster::rules::march {

using Events =
    OneOf<pb::RealmFounded, pb::SiteGiven, pb::SiteTaken, pb::RealmOut, pb::PhaseBegan,
          pb::TurnEnded, pb::AllianceOffered, pb::AllianceMade, pb::AllianceLeft,
          pb::FormationFormed, pb::Regrouped, pb::Garrisoned, pb::LeaderLost, pb::LeaderAppointed,
          pb::FormationDestroyed, pb::PlanMade, pb::MealOrdered, pb::Eaten, pb::InitiativeRolled,
          pb::Moved, pb::Halted, pb::MarchEnded, pb::ExhaustionSet, pb::Overran, pb::TollPaid,
          pb::Fought, pb::StanceTaken, pb::ScenarioSet, pb::ReinforcementTested, pb::Dispatched,
          pb::DispatchListed, pb::SewersTested, pb::Drowned, pb::DayFought, pb::SlipsAsked,
          pb::SupplyTraced, pb::TollListed>;

}  // namespace muster::rules::march
