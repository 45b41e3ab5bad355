// What every campaign with a map has, whatever its rule system: notes and rolls for house rules,
// armies that are given to one player, and the referee's tools that need no rule of the game.
#pragma once

#include <map>
#include <string>

#include "google/protobuf/empty.pb.h"
#include "muster/common/v1/common.helpers.h"
#include "rules/kit/core/context.h"
#include "rules/kit/core/part.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules::common {

namespace pb = ::muster::common::v1;

struct State {
  std::map<std::string, std::string> commanders;  // The member who has each army that is given.
  int rolled_in = 0;                              // The last turn in which anyone rolled.
  std::map<std::string, int> rolls;               // How often each seat did so.

  bool operator==(const State&) const = default;
};

class Common final : public PartBase<Common, google::protobuf::Empty, pb::Event, State> {
 public:
  static void ApplyEvent(const pb::Event& event, int turn, State& state);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  // It has no settings, so that every stored campaign has it.
  absl::Status Configure(const v1::Settings&) override { return absl::OkStatus(); }
  absl::Status CheckSettings(const v1::Settings&) const override { return absl::OkStatus(); }

  std::vector<Verb> Verbs(const Parts& parts) const override;
  std::vector<Name> Names(const GameView& game, const std::string& kind) const override;
  std::optional<absl::StatusOr<Name>> ResolveName(const GameView& game, const std::string& kind,
                                                  const std::string& typed) const override;
  void Render(const GameView& game, v1::View& view) const override;
  Discrepancies AuditEvent(const GameView& game, const v1::PlayEvent& event) const override;
};

std::vector<Verb> HouseRuleVerbs();
std::vector<Verb> CommanderVerbs();
std::vector<Verb> RenamingVerbs();
std::vector<Verb> DeadlineVerbs();
std::vector<Verb> ModuleVerbs();

// "2D6+1".
std::string DiceInWords(const pb::Rolled& rolled);
// Those that the rule system can be played with, on or off, in the order that they act.
const std::vector<std::string>& ModulesOnOffer(const GameView& game);

}  // namespace muster::rules::common
