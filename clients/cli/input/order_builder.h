// Putting an order together from what was typed, and from questions where something is missing.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/args/common_options.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {

// VERB [KEY=VALUE]...
struct OrderArgs {
  std::string verb;
  std::vector<std::string> pairs;
  std::string seat;

  void Declare(ArgParser& parser);
  absl::StatusOr<v1::Order> ToOrder() const;

  // The usual help and the campaign's verbs, or else all about the verb that was named.
  absl::Status PrintHelp(const std::string& usual, bool overrides, Client& client) const;
};

// All that `muster do` takes for one command, which is also one line of a script.
struct SubmissionArgs {
  OrderArgs order;
  std::string dice;
  std::string note;
  AttachOption attach;

  void Declare(ArgParser& parser);
  absl::StatusOr<v1::Submission> ToSubmission() const;
};

absl::StatusOr<v1::Form> FillForm(const v1::Order& order, Client& client);

// If there is a person to ask and the order lacks its verb or a required field, asks for each
// field not yet given, offering the form's choices.
absl::Status AskForWhatIsMissing(bool overrides, v1::Order& order, Client& client);

// Gives the form of an order as it is filled in so far.
using FormSource = std::function<absl::StatusOr<v1::Form>(const v1::Order&)>;

// Asks which of `verbs` to give, if more than one can be, and then for the fields not yet given.
absl::Status AskForOneOf(const Repeated<std::string>& verbs, const FormSource& forms,
                         v1::Order& order, Client& client);

// Whether `refusal` says what `order` would lose, and its field is the flag that consents to that.
bool AsksForConsent(const v1::Refusal& refusal, const v1::Order& order, Client& client);

// Asks for the faces of `roll` that have not been typed yet.
absl::StatusOr<std::vector<int32_t>> AskForDice(const v1::Roll& roll, Console& console);

}  // namespace muster::cli
