// What battles add to the ledger's corrections. See Game and AmendmentRules for what each does.
#pragma once

#include <optional>
#include <string>

#include "muster/amendment_rules.h"
#include "rules/kit/core/context.h"

namespace muster::rules::battles {

std::optional<google::protobuf::Any> AcceptanceOf(const google::protobuf::Any& command,
                                                  const std::string& seat);

absl::Status CheckNotOverruled(const GameView& game, const v1::Entry& before,
                               const v1::Play& after);
std::optional<google::protobuf::Any> SettlementAfter(const v1::Entry& before,
                                                     const v1::Play& after);
std::vector<int64_t> SourcesOf(const GameView& game, const v1::PlayEvent& event,
                               AmendmentRules::EarlierEntries earlier);

// An army in a battle cannot be taken to 0, nor lose any points once a game has been reported.
absl::Status CheckAdjustment(const GameView& game, const v1::Adjust& adjust);

}  // namespace muster::rules::battles
