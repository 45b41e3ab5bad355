// Exhaustion: its effects add up, and one EP beyond the last of them eliminates the formation.
// Forced marches and resting are in marcher.cc.

#include "absl/strings/str_join.h"
#include "rules/march/rules.h"

namespace muster::rules::march {

int FatalEp(const pb::Settings& rules) { return rules.exhaustion().effects_size() + 1; }

std::string EffectsOf(const pb::Settings& rules, int ep) {
  const auto& effects = rules.exhaustion().effects();
  return absl::StrJoin(effects.begin(), effects.begin() + std::min(ep, effects.size()), ", ");
}

int Weariness(const Board& board, const Formation& formation) {
  const pb::Exhaustion& rules = board.rules().exhaustion();
  return rules.on() && formation.ep >= rules.leadership_falls_at() ? -1 : 0;
}

Sentences FatalBattle(const Board& board, const Formation& formation) {
  const pb::Exhaustion& rules = board.rules().exhaustion();
  if (!rules.on() || formation.battles < rules.free_battles() ||
      formation.ep + 1 < FatalEp(board.rules()))
    return {};
  return {absl::StrCat("Another battle this turn will eliminate ", formation.name,
                       " by exhaustion, even if it is won.")};
}

// The second battle of a turn costs 1 EP, and so does each later one.
void CountBattle(GameUpdate& update, const Ids& armies) {
  const Board board(update);
  const pb::Exhaustion& rules = board.rules().exhaustion();
  pb::Fought fought;
  for (const std::string& army : armies) {
    fought.add_armies(army);
    if (rules.on() && board.formation(army).battles >= rules.free_battles()) fought.add_tired(army);
  }
  update.EmitPublic(fought);
  for (const std::string& army : fought.tired()) {
    if (board.formation(army).ep >= FatalEp(board.rules()))
      Destroy(update, army, pb::FATE_EXHAUSTED);
  }
}

}  // namespace muster::rules::march
