// The seam between the ledger and the rules.
//
// The ledger knows campaigns, seats, turns and accounts. The rules know everything else, and touch
// no clock, file, socket or random source: all that they learn comes through this file.
#pragma once

#include <any>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "muster/audience.h"
#include "muster/books.h"
#include "muster/dice.h"
#include "muster/v1/entry.pb.h"
#include "muster/v1/form.pb.h"
#include "muster/v1/play.pb.h"
#include "muster/v1/view.pb.h"

namespace muster {

class AmendmentRules;
class Game;
class ScenarioLink;
class StateReader;
class StateWriter;

// The part of the state of play that the ledger keeps, whatever the game.
struct LedgerState {
  std::shared_ptr<const v1::Settings> settings;
  int turn = 0;
  Books books;
  std::optional<v1::Ended> ended;
};

// What an amendment tells the rules about a command that it changes or inserts.
struct Amending {
  const Game& present;                   // As it stands before the amendment.
  const google::protobuf::Any& command;  // As it was stored. An inserted one is blank.
};

// What a club's scripts have used in one command, form or view, which counts against their limits.
struct ScriptUse {
  int64_t steps = 0;
  int64_t events = 0;
  int64_t dice = 0;
  int shares = 1;  // The limits are divided by this.
};

// Who is asking the rules, and when.
struct Context {
  const LedgerState& ledger_state;
  absl::Time time;
  v1::Actor actor;
  Viewer viewer;
  const Amending* amending = nullptr;
  // For `Game::Parse`: the latest amendment to drop or change an `any_turn` roll's command, or 0.
  int64_t rolls_amended_at = 0;
  mutable ScriptUse scripts;
};

// What a roll is for.
struct Purpose {
  // It becomes the label, behind the turn's number. It must not repeat within a turn, and must
  // leave out whatever a player could vary to get a new roll.
  std::string label;
  // For a label that only counts, such as "3rd model": what the roll is really for, such as "1st of
  // the Halberdiers". An amendment may change the count, and keeps typed dice with their subject.
  std::string subject;
  // The subject tells it only from the other rolls of its command, and not from the whole turn's.
  bool within_command = false;
  // The label is unique in the whole campaign, and takes no turn's number. So the roll stays as it
  // was when an amendment moves its command to another turn. It must not begin with a digit.
  bool any_turn = false;
};

// What the rules may do while they decide a command.
//
// Nothing here can fail from the rules' side. If the ledger cannot go on (a typed die is missing, a
// preview has reached a roll), it lets the rules finish on placeholder dice and discards the rest.
class Decision {
 public:
  virtual ~Decision() = default;

  // Its `ledger_state` is kept up to date as events are emitted.
  virtual const Context& context() const = 0;

  // The sum of `dice`, rolled for `seat` (empty for none).
  virtual int Roll(Dice dice, const Purpose& purpose, const std::string& seat,
                   const v1::Audience& audience) = 0;

  // Adds an `Event` message to the entry and applies it at once, so that the next line of a rule
  // sees the game as it then is. Only an event for everyone may carry postings.
  virtual void Emit(const google::protobuf::Message& event, const v1::Audience& audience,
                    const Postings& postings) = 0;

  // Says that what follows shows or depends on another seat's secret.
  virtual void Reveal() = 0;

  // Keeps the command, its note and its files to the seat that gave it, because it names a secret.
  // It is for a verb that only sometimes does.
  virtual void KeepCommandSecret() {}

  // Opens a dispute against this entry, in the same write.
  virtual void OpenDispute(const std::string& complaint) = 0;

  // For a rule that cannot be judged without being run. Refuses the command, and discards all that
  // it has done. After a roll or a reveal it is too late, and this gives false.
  virtual bool TryToRefuse(const absl::Status& /*refusal*/) { return false; }

  // Whether it only tries out a seat's sealed orders, and so must not read any other's secret.
  virtual bool is_trial() const { return false; }
};

// How much of an entry's own text is kept to the seat that made it.
enum class Secrecy {
  kNone,
  kCommand,  // Its note and files are public.
  kAll,
};

// What a verb has to do with the drafts in which seats keep their sealed orders, outside the log.
enum class Drafting {
  kNone,
  kDrafted,   // It goes into its seat's draft. It may emit only that seat's secrets, and not roll.
  kSendsOwn,  // Its entry takes in the draft of its seat.
  kSendsAll,  // Its entry takes in every seat's draft.
};

// One member of a `Command` oneof.
struct VerbInfo {
  std::string name;
  v1::Giver giver = v1::GIVER_SEAT;
  Secrecy secrecy = Secrecy::kNone;
  bool override = false;  // A referee's correction, which needs a reason.
  Drafting drafting = Drafting::kNone;
};

// A command whose names are ids.
struct ParsedCommand {
  google::protobuf::Any packed;  // As it is stored.
  // What `Game::Parse` keeps so that `Decide` need not read `packed`. Empty for a stored command.
  std::any typed;
  bool inferred = false;  // A field was left out, and given its only possible value.
  std::string meaning;    // Equal for two commands that differ only in what the server assigns.
};

// What a command answers or ends: a report, an offer or a phase.
struct Question {
  std::string identity;  // Equal at two moments unless it was replaced in between.
  std::string words;     // For its giver: "Chaos's report of a win for the Empire".
};

// How one of many like rolls counts towards the sentence that stands for them all in its entry's
// summary: "Halberdiers: 12 fit again and 8 eliminated."
struct Tally {
  std::string subject;  // "Halberdiers". Empty for an event that is told of by itself.
  std::string outcome;  // "eliminated".
  // Set to the id of what moves, if this is one of its steps. The last then stands for them all:
  // "The Guard marched to 0903."
  std::string step_of;

  bool operator==(const Tally&) const = default;
};

// The text that describes an event.
struct Description {
  std::string sentence;  // For the log; may be empty.
  std::string caption;   // For a statement, if it has postings.
  Tally tally;
  bool leads = false;  // It is what its entry came to, so a long summary begins with it.
};

// Where the books disagree with the game. It may be shown to any member, so it holds no secret.
struct Discrepancy {
  std::string account;
  std::string sentence;
};

// One campaign's game at one moment: a rule system with its modules.
//
// Const methods may run on many threads at once. Those that take a Decision change the game only
// through it, and the ledger calls them on a copy that it can throw away.
class Game {
 public:
  virtual ~Game() = default;

  virtual std::unique_ptr<Game> Clone() const = 0;
  virtual bool Equals(const Game& other) const = 0;

  // For a snapshot (see base/state_codec.h). `Load` is called on a game with the same settings, and
  // makes it equal to the one that was saved.
  virtual void Save(StateWriter& out) const = 0;
  virtual void Load(StateReader& in) = 0;

  // Replay. These record what they are told and consult no dice, table or rule. They fail only on
  // a message that this release does not know. An event is an `Event` message of any package.
  virtual absl::Status Configure(const v1::Settings& settings) = 0;  // It may add a module.
  virtual absl::Status Apply(const google::protobuf::Message& event,
                             const LedgerState& ledger_state) = 0;

  // Commands. A `v1::Order` is a command as a client sends it: `Parse` resolves the names in it and
  // gives the command to store. `Decide` refuses before it rolls, reveals or emits anything, or not
  // at all.
  virtual std::vector<const VerbInfo*> Verbs() const = 0;
  virtual absl::StatusOr<const VerbInfo*> VerbOf(const v1::Order& command) const = 0;
  virtual absl::StatusOr<ParsedCommand> Parse(const v1::Order& command,
                                              const Context& context) const = 0;
  virtual absl::Status Decide(const ParsedCommand& command, Decision& decision) const = 0;
  // The form of a command, filled in as far as the command goes, by the checks that `Decide` makes.
  virtual v1::Form FormFor(const v1::Order& command, const Context& context) const = 0;

  // The opening events of a campaign.
  virtual void Start(Decision& decision) const = 0;
  // Whether the game can go on under `settings`.
  virtual absl::Status CheckSettings(const v1::Settings& settings,
                                     const Context& context) const = 0;
  // The same for settings that one of its own verbs has made, which may have added to the map.
  virtual absl::Status CheckOwnSettings(const v1::Settings& settings,
                                        const Context& context) const {
    return CheckSettings(settings, context);
  }
  // Whether a referee may post to a holding.
  virtual absl::Status CheckAdjustment(const v1::Adjust& adjust, const Context& context) const = 0;
  // What follows from a referee's posting or change of settings, such as an army's removal.
  virtual void RunAutomaticSteps(Decision& decision) const = 0;
  // The referee's command that adds `seat`, if there is one that needs no more. The rules choose
  // its id if it has none.
  virtual std::optional<v1::Order> Seating(const v1::Seat& /*seat*/) const { return std::nullopt; }

  // The commands that withdraw what `seat` has sealed and not yet opened.
  virtual std::vector<v1::Order> Withdrawals(const std::string& seat) const = 0;
  // The referee's command that has every seat choose its sealed orders again, if any is ready.
  virtual std::optional<v1::Order> Reopening() const { return std::nullopt; }
  // A name for the phase in which sealed orders are being gathered, which no other phase on its
  // timeline has. Empty if none are, or if `seat` is given and is not awaited.
  virtual std::string SealedPhase(const LedgerState& /*ledger_state*/,
                                  const std::string& /*seat*/) const {
    return "";
  }
  // What `command` answers at this moment, if anything. It may have been parsed at a later one, so
  // what it names need not exist.
  virtual std::optional<Question> QuestionOf(const google::protobuf::Any& /*command*/,
                                             const Context& /*context*/) const {
    return std::nullopt;
  }

  // Showing. `Render` adds everything but who is awaited, each item with its audience, and the
  // ledger filters it. `RenderWaiting` adds that, which is public, and is in the reply to every
  // command. `Describe` is called just after `event` was applied, and says only what its audience
  // may know.
  virtual void Render(const Context& context, v1::View& view) const = 0;
  virtual void RenderWaiting(const Context& context, v1::View& view) const = 0;
  virtual Description Describe(const google::protobuf::Message& event,
                               const Context& context) const = 0;
  // Every holding that is in use, with its title and seat but no amount.
  virtual std::vector<v1::Balance> Holdings(const Context& context) const = 0;

  // Auditing, which shares no arithmetic with `Decide`. `AuditEvent` is called just before an event
  // is applied, and `AuditState` after each entry.
  virtual std::vector<Discrepancy> AuditEvent(const v1::PlayEvent& event,
                                              const Context& context) const = 0;
  virtual std::vector<Discrepancy> AuditState(const Context& context) const = 0;

  // Null if an amendment needs to know nothing of its commands. See muster/amendment_rules.h.
  virtual const AmendmentRules* amendment_rules() const { return nullptr; }
  // Null if it has no part in scenarios. See muster/scenario.h.
  virtual const ScenarioLink* scenario_link() const { return nullptr; }
};

}  // namespace muster
