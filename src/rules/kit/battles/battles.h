// Reporting battles, for every rule system.
//
// A rule system opens a battle and, once it is decided, counts it and deals with the map. All that
// lies between is here: one side reports, and the other confirms or a referee steps in.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/kit/battles/battle.h"
#include "rules/kit/containers/shared_vector.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/hooks/battle_rules.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules::battles {

// What `winner=` takes when no seat won.
inline constexpr char kDraw[] = "draw";

struct PastBattle {
  std::string id;
  std::string place;
  int turn = 0;
  std::vector<Side> sides;
  int games = 0;
  std::string winner;
  pb::Basis basis = pb::BASIS_PLAYED;
  std::set<std::string> major;
  int counted_in = 0;
  std::string grade;
  std::map<std::string, int64_t> scores;
  bool is_void() const { return basis == pb::BASIS_VOID; }
  bool operator==(const PastBattle&) const = default;
};

// One member's part in one game that counted.
struct Appearance {
  enum class Outcome { kWon, kDrawn, kLost };

  std::string member;
  Outcome outcome = Outcome::kDrawn;

  bool operator==(const Appearance&) const = default;
};

struct PostedLoss {
  std::string battle;
  std::string army;
  int turn = 0;
  int64_t points = 0;
  bool operator==(const PostedLoss&) const = default;
};

struct State {
  std::vector<Battle> open;  // In the order that they arose.
  Battle last_decided;
  SharedVector<PastBattle> past;
  SharedVector<PostedLoss> losses;
  SharedVector<Appearance> appearances;
  bool operator==(const State&) const = default;
};

class Battles final : public PartBase<Battles, pb::Settings, pb::Event, State> {
 public:
  static const Battles& In(const GameView& game) { return *game.parts().Find<Battles>(); }

  const std::vector<Battle>& open() const { return state().open; }
  // The open battle with an id that a command has named.
  const Battle& Get(const std::string& id) const;
  bool IsOpenAt(const std::string& place) const {
    return std::ranges::count(open(), place, &Battle::place) > 0;
  }
  // The open battle that `army` is in, or null.
  const Battle* Fighting(const std::string& army) const;
  // These are for a battle that counted in `turn`, the present one.
  bool FoughtIn(int turn, const std::string& army) const;
  bool LostPointsIn(int turn, const std::string& army) const;
  bool WasVoidedAt(int turn, const std::string& place) const;

  // Where one side attacked, it comes first.
  void Open(GameUpdate& update, const std::string& place, const std::vector<Side>& sides) const;
  // Brings `army` into a battle of which no game has been reported.
  void Join(GameUpdate& update, const std::string& id, const ArmyInfo& army,
            const std::string& team) const;
  // Gives a decided battle's result, rolls its casualties and posts its losses. One that is void
  // has no winner, and must then do nothing on the map but end.
  PastBattle Count(GameUpdate& update, const std::string& id) const;

  // Takes a seat that is leaving out of every battle. One that is left with a single side is
  // forfeit.
  void Excuse(GameUpdate& update, const std::string& seat) const;

  static void ApplyEvent(const pb::Event& event, int turn, State& state);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  absl::Status CheckSettings(const v1::Settings& settings) const override;
  std::vector<Verb> Verbs(const Parts& parts) const override;
  std::vector<Name> Names(const GameView& game, const std::string& kind) const override;
  std::optional<absl::StatusOr<Name>> ResolveName(const GameView& game, const std::string& kind,
                                                  const std::string& typed) const override;
  void Render(const GameView& game, v1::View& view) const override;
  void RenderWaiting(const GameView& game, v1::View& view) const override;
  Discrepancies AuditEvent(const GameView& game, const v1::PlayEvent& event) const override;
};

PartInfo Registration();

// See BattleOptions::games.
bool AreGames(const GameView& game);

// "Chaos v the Empire".
std::string SidesInWords(const GameView& game, const std::vector<Side>& sides);

// What a form calls it.
Name NameOfBattle(const GameView& game, const Battle& battle);

// "the battle at Praag", or "the game between Ash and Birch".
std::string TitleOf(const GameView& game, const Battle& battle);

// For a verb's `available`: refuses unless some battle is still to be decided.
absl::Status CheckAnyBattle(const GameView& game);

// The acting seat's side in a battle that is still to be decided.
absl::StatusOr<const Side*> OwnSide(const GameView& game, const Battle& battle);

// Refuses to change an army's place in the game while it is in a battle.
absl::Status CheckNotFighting(const GameView& game, const std::string& army);

}  // namespace muster::rules::battles
