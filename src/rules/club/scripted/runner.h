// Runs a club's scripts, and stands between them and the game. docs/rules-reference.md is the
// manual.
//
// Every value that a script reads passes `Read`, which is how secrets hold whatever the script
// does.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "rules/club/rules.h"
#include "rules/club/standings.h"
#include "rules/club/thrower.h"
#include "rules/lua/script.h"

namespace muster::rules::club {

// The types of lua::Object.
enum ObjectType { kPlayerObject, kThingObject, kCampaignObject };

// Each is nil if `id` is empty.
lua::Value PlayerValue(const std::string& id);
lua::Value ThingValue(const std::string& id);
lua::Value TextValue(const std::string& text);
// "a number", "nil".
std::string KindOfValue(const lua::Value& value);

// What a script is run for.
struct Scope {
  std::string me;
  bool sees_own_secrets = false;  // Those of `me`.
  lua::Record locals;
  int computing = 0;       // How many computed values are being worked out.
  std::string challenged;  // The challenge of `me` to this player is left out of `challenges()`.

  // The rest are for effects.
  std::string why;       // For the log, unless the script says.
  std::string occasion;  // How the labels of its dice begin.
  // An action's number, and what it is counted in. Its labels go by that, and by no subject.
  std::string series;
  int number = 0;
  bool secret_dice = false;
};

// What one script may do: only read, or also change the game, or also say who is awaited.
class Runner final : public lua::Host {
 public:
  Runner(const GameView& game, const Scope& scope, v1::View* waiting = nullptr)
      : game_(game), scope_(scope), waiting_(waiting) {}
  Runner(GameUpdate& update, const Scope& scope) : game_(update), update_(&update), scope_(scope) {}

  // `script` is a field of the settings. A failure has the reason SCRIPT_ERROR.
  absl::StatusOr<lua::Value> Run(const std::string& script);
  // The same failure, for a question that gave an answer which will not do.
  absl::Status Wrong(const std::string& script, const std::string& why) const;

  std::optional<lua::Value> Local(const std::string& name) override;
  std::optional<lua::Value> Global(const std::string& name) override;
  lua::Value Member(const lua::Object& object, const std::string& key) override;
  bool HasFunction(const std::string& name) const override;
  lua::Value Call(const std::string& function, const lua::List& arguments) override;
  std::string NameOf(const lua::Object& object) override;
  std::string TypeOf(const lua::Object& object) const override;
  std::vector<std::string> Names() const override;

  // The rest are for the functions that scripts call, and may throw as a Host does.

  const GameView& game() const { return game_; }
  const Scope& scope() const { return scope_; }
  GameUpdate& update() const { return *update_; }
  v1::View* waiting() const { return waiting_; }

  // To be called before anything that `audience` alone may know is looked at. `what` names it.
  void Read(const v1::Audience& audience, const std::string& what);
  // To be called before what the ledger takes as a reveal.
  void WillReveal() const;
  bool has_read_secret() const { return has_read_secret_; }

  void Charge(int64_t steps) const { game_.context().scripts.steps += steps; }
  // For work that grows with a thing's holders, and with the things that have had its name.
  void ChargeForDepth(const std::string& thing) const;
  void ChargeForId(const std::string& id) const;
  bool IsAtStake(const std::string& thing) const;
  // To be called before so many events are emitted.
  void WillChange(int64_t events = 1);
  bool has_changed() const { return has_changed_; }
  void NoteSecretWritten() { has_written_secret_ = true; }
  bool has_written_secret() const { return has_written_secret_; }
  // To be called before a thing is removed, so that a sentence can still name it.
  void Remember(const std::string& thing);

  // Fills in a sentence. With no `readers`, it may name any secret.
  std::string Sentence(const std::string& text, const lua::Record& values,
                       const v1::Audience* readers);

  const Standings& standings();

  // The dice for a player or thing, or with nil, for the script as a whole. Those for a secret
  // thing are as secret as it is, and with `secret`, only the subject's player sees them.
  Thrower& DiceFor(const lua::Value& subject, bool secret = false);
  // The label and the number for the next card from a deck. See DrawCard.
  std::pair<std::string, int> LabelForDraw(const std::string& deck, const std::string& seat);
  void CountDice(int64_t dice) const;

 private:
  absl::Status Refusal(const lua::Failure& failure) const;
  lua::Value MemberOfPlayer(const std::string& seat, const std::string& key);
  lua::Value MemberOfThing(const std::string& id, const std::string& key);
  std::optional<lua::Value> Declared(const Kind& kind, const std::string& seat,
                                     const std::string& thing, const std::string& id);
  lua::Value Computed(const pb::Computed& computed, const lua::Value& it);
  lua::Value Named(const std::string& name, const lua::Record& values);
  std::string InWords(const lua::Value& value);
  const std::string& Occasion(bool secret);

  const GameView& game_;
  GameUpdate* update_ = nullptr;
  const Scope& scope_;
  v1::View* waiting_ = nullptr;

  const v1::Audience* readers_ = nullptr;  // Of the sentence that is being filled in.
  bool has_read_secret_ = false;
  bool has_changed_ = false;
  bool has_written_secret_ = false;
  std::map<std::string, Name> removed_;
  std::optional<Standings> standings_;
  // Each is empty until it has been taken.
  std::string occasion_;
  std::string secret_occasion_;
  std::map<std::string, Thrower> throwers_;  // By subject.
  std::map<std::string, int> draws_;         // By label.
};

// Answers a question, which is a field of the settings.
absl::StatusOr<lua::Value> Answer(const GameView& game, const std::string& question,
                                  const Scope& scope);
absl::StatusOr<int64_t> AnswerWithNumber(const GameView& game, const std::string& question,
                                         const Scope& scope);
// A player alone, or nil, is taken as a list.
absl::StatusOr<std::vector<std::string>> AnswerWithPlayers(const GameView& game,
                                                           const std::string& question,
                                                           const Scope& scope);
// Refuses in the words of its `otherwise`.
absl::Status CheckCondition(const GameView& game, const pb::Condition& condition,
                            const Scope& scope);
// `it` is nil for one of the campaign's. It gives a number, a text or nil.
absl::StatusOr<lua::Value> ComputedValue(const GameView& game, const pb::Computed& computed,
                                         const lua::Value& it, int depth = 0);

// Does nothing if `effect` is empty.
void RunEffect(GameUpdate& update, const std::string& effect, const Scope& scope);
// Refuses the command for a script's failure or, if it is too late for that, opens a dispute.
void Abandon(GameUpdate& update, const absl::Status& failure, bool may_tell_why = true);

}  // namespace muster::rules::club
