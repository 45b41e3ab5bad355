// A club's own campaign. It records games, currencies, things and dice, and keeps the standings.
// docs/rules/club.md describes it. The folder `scripted` runs any rules that its settings have.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/club/catalogue.h"
#include "rules/club/scripted/program.h"
#include "rules/club/state.h"
#include "rules/kit/core/context.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/hooks/battle_rules.h"
#include "rules/kit/hooks/campaign_map.h"
#include "rules/kit/hooks/elimination.h"
#include "rules/kit/hooks/turn_rules.h"

namespace muster::rules::club {

class Club final : public PartBase<Club, pb::Settings, pb::Event, State>,
                   public TurnRules,
                   public CampaignMap,
                   public BattleRules,
                   public Elimination {
 public:
  static const Club& In(const GameView& game) {
    return static_cast<const Club&>(game.parts().system());
  }

  const Catalogue& catalogue() const { return *catalogue_; }
  const Program& program() const { return *program_; }

  static void ApplyEvent(const pb::Event& event, int turn, State& state);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  absl::Status Configure(const v1::Settings& campaign) override;
  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  absl::Status CheckChangeIn(const GameView& game, const v1::Settings& changed) const override;
  absl::Status CheckAdjustment(const GameView& game, const v1::Adjust& adjust) const override;

  std::vector<Verb> Verbs(const Parts& parts) const override;
  std::vector<std::string> VerbsLeftOut() const override;
  std::string DeclaredVerbs() const override;
  absl::Status Permit(const GameView& game, const Verb& verb) const override;
  std::vector<Name> Names(const GameView& game, const std::string& kind) const override;
  std::optional<absl::StatusOr<Name>> ResolveName(const GameView& game, const std::string& kind,
                                                  const std::string& typed) const override;

  void Start(GameUpdate& update) const override;
  void RunAutomaticSteps(GameUpdate& update) const override;
  Seating seating() const override;
  bool AwaitsChoice() const override { return state().due.has_value(); }
  void ApplyDefaultChoices(GameUpdate& update) const override;
  void MoveDeadline(GameUpdate& update, absl::Time due) const override;
  std::string Beginning(const GameView& game) const override;
  std::string Ending(const GameView& game, const v1::Ended& ended) const override;

  void Render(const GameView& game, v1::View& view) const override;
  void RenderWaiting(const GameView& game, v1::View& view) const override;
  std::vector<v1::Balance> Holdings(const GameView& game) const override;
  Discrepancies AuditEvent(const GameView& game, const v1::PlayEvent& event) const override;

  bool IsInPlay(const std::string& seat) const override { return !IsOut(seat); }
  bool IsOut(const std::string& seat) const override { return state().left.contains(seat); }
  const char* out_reason() const override { return "PLAYER_LEFT"; }

  // It has no armies. To the kit's battles, a place is any thing, since any can be at stake.
  std::vector<ArmyInfo> Armies() const override { return {}; }
  std::optional<ArmyInfo> FindArmy(const std::string& /*army*/) const override {
    return std::nullopt;
  }
  std::vector<PlaceInfo> Places() const override { return {}; }
  std::string ArmyName(const std::string& army) const override { return army; }
  std::string PlaceName(const std::string& thing) const override;
  std::string OwnerOf(const std::string& thing) const override {
    return state().things.Get(thing).owner;
  }
  bool IsContested(const std::string& /*thing*/) const override { return false; }

  BattleOptions battle_options() const override { return {.games = true}; }
  bool TakesReports() const override;
  std::string GradeName(const std::string& grade) const override;
  void AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                        BattleSheet& sheet) const override;

 private:
  // The verbs that these settings have no use for.
  std::vector<std::string> UnusedVerbs() const;

  // Both are null until it is configured.
  std::shared_ptr<const Catalogue> catalogue_;
  std::shared_ptr<const Program> program_;
};

SystemInfo Registration();

}  // namespace muster::rules::club
