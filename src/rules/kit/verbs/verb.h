// A verb: one kind of command, with the rule that permits it, offers it and carries it out.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/arguments.h"
#include "rules/kit/core/context.h"
#include "rules/kit/core/envelope.h"
#include "rules/kit/verbs/form_builder.h"

namespace muster::rules {

// When a verb is a sealed order, in a game that has those. It may not roll in a Trial. One that is
// `kLastInTheTurn` is given with the turn's orders, and carried out after its seat's others. It
// must have no bearing on any other order, since none is judged after it.
enum class Sealing { kNever, kWithTheTurn, kLastInTheTurn, kAsAChoice };

// A verb of any command. Write one as a VerbOf.
struct Verb {
  using Message = google::protobuf::Message;

  VerbInfo info;
  const Message* blank = nullptr;
  const google::protobuf::Descriptor* type = nullptr;  // Of `blank`.
  std::vector<std::string> without;
  Sealing sealing = Sealing::kNever;
  std::string one_for_each;
  std::function<absl::Status(const GameView&)> available;
  // These four are for a verb that the settings declare: what `blank` points to, how many fields it
  // has, its form's words and fields, and how the names in those become ids.
  std::shared_ptr<const Message> own_blank;
  int declared_fields = 0;
  std::function<void(const GameView&, v1::Form&)> describe;
  std::function<absl::Status(const GameView&, Message&)> match_names;
  std::function<void(const GameView&, Message&)> fill_in;
  std::function<void(const GameView&, const Parts&, const Message&, Message&)> assign;
  std::function<absl::Status(const GameView&, const Message&)> check;
  std::function<void(const GameView&, const Message&, FormBuilder&)> offer;
  std::function<std::string(const GameView&, const Message&)> warn;
  std::function<std::string(const GameView&, const Message&)> words;
  std::function<std::optional<Question>(const GameView&, const Message&)> answers;
  bool agrees = false;
  std::function<Sentences(const GameView&, const Message&)> loses;
  std::function<void(GameUpdate&, const Message&)> perform;

  bool is_declared() const { return own_blank != nullptr; }
};

// `Command` is a member of its package's `Command` oneof, which names the verb. By the time that
// `check` sees one, its required fields are there and its names are ids that exist. Only `perform`
// must be given.
template <typename Command>
struct VerbOf {
  v1::Giver giver = v1::GIVER_SEAT;
  Secrecy secrecy = Secrecy::kNone;
  bool override = false;
  Drafting drafting = Drafting::kNone;  // A sealed order is drafted without saying so.
  // Fields that this game has no use for.
  std::vector<std::string> without;
  Sealing sealing = Sealing::kNever;
  // A sealed order replaces an earlier one of its verb that has the same value in this field.
  std::string one_for_each;

  // Whether it can be given now, however it is filled in.
  absl::Status (*available)(const GameView&) = nullptr;
  // Fills in optional fields whose default depends on who the members are. The command is stored
  // with them, so that it does the same when they have changed.
  void (*fill_in)(const GameView&, Command&) = nullptr;
  // Gives a value to each `assigned` field that lacks one which suits the command. In an amendment,
  // later entries must keep theirs, so a new value is one that `present` has not used either.
  // `stored` is the command before it was amended, or else blank.
  void (*assign)(const GameView&, const Parts& present, const Command& stored, Command&) = nullptr;
  // Whether it can be given like this.
  absl::Status (*check)(const GameView&, const Command&) = nullptr;
  // The ways to fill it in, given the fields so far. Without one, see FormBuilder::EveryChoice.
  void (*offer)(const GameView&, const Command& so_far, FormBuilder&) = nullptr;
  // What a sealed order would also do, that its giver may not intend: "breaks a pact".
  std::string (*warn)(const GameView&, const Command&) = nullptr;
  // A sealed order in words, where its fields do not speak for themselves: "The Guard to rest".
  std::string (*words)(const GameView&, const Command&) = nullptr;
  // What it would answer or end, if anything, so that its giver is refused if that was replaced
  // while they were not looking. The game may be at an earlier moment, which lacks what it names.
  std::optional<Question> (*answers)(const GameView&, const Command&) = nullptr;
  // Its giver accepts or turns down what it `answers`, so its form shows that as its terms.
  bool agrees = false;
  // What a command that `check` has let through would lose for good, for its form to warn of. It
  // may rest on the acting seat's secrets, and on no other's.
  Sentences (*loses)(const GameView&, const Command&) = nullptr;
  // Carries out a command that `available` and `check` have let through.
  void (*perform)(GameUpdate&, const Command&) = nullptr;

  operator Verb() const {  // NOLINT(google-explicit-constructor): listed among other verbs.
    const Command& blank = Command::default_instance();
    return {
        .info = {IdOf(Envelope(blank, "Command").field()), giver, secrecy, override, drafting},
        .blank = &blank,
        .type = Command::descriptor(),
        .without = without,
        .sealing = sealing,
        .one_for_each = one_for_each,
        .available = available,
        .fill_in =
            [fill_in = fill_in](const GameView& game, Verb::Message& command) {
              if (fill_in) fill_in(game, static_cast<Command&>(command));
            },
        .assign =
            [assign = assign](const GameView& game, const Parts& present,
                              const Verb::Message& stored, Verb::Message& command) {
              if (assign)
                assign(game, present, static_cast<const Command&>(stored),
                       static_cast<Command&>(command));
            },
        .check =
            [check = check](const GameView& game, const Verb::Message& command) {
              return check ? check(game, static_cast<const Command&>(command)) : absl::OkStatus();
            },
        .offer =
            [offer = offer](const GameView& game, const Verb::Message& so_far, FormBuilder& form) {
              offer ? offer(game, static_cast<const Command&>(so_far), form) : form.EveryChoice();
            },
        .warn =
            [warn = warn](const GameView& game, const Verb::Message& command) {
              return warn ? warn(game, static_cast<const Command&>(command)) : "";
            },
        .words =
            [words = words](const GameView& game, const Verb::Message& command) {
              return words ? words(game, static_cast<const Command&>(command)) : "";
            },
        .answers =
            [answers = answers](const GameView& game, const Verb::Message& command) {
              return answers ? answers(game, static_cast<const Command&>(command)) : std::nullopt;
            },
        .agrees = agrees,
        .loses =
            [loses = loses](const GameView& game, const Verb::Message& command) {
              return loses ? loses(game, static_cast<const Command&>(command)) : Sentences();
            },
        .perform =
            [perform = perform](GameUpdate& update, const Verb::Message& command) {
              perform(update, static_cast<const Command&>(command));
            },
    };
  }
};

// The verbs of each section of a rulebook, in one list.
inline std::vector<Verb> VerbsOfSections(std::initializer_list<std::vector<Verb> (*)()> sections) {
  std::vector<Verb> verbs;
  for (const auto section : sections) std::ranges::move(section(), std::back_inserter(verbs));
  return verbs;
}

}  // namespace muster::rules
