// Options and arguments that several commands take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/client.h"
#include "cli/output/entries.h"
#include "cli/output/table.h"
#include "muster/v1/log.pb.h"

namespace muster::cli {

// --at ENTRY or --turn N.
class MomentOption {
 public:
  void Declare(ArgParser& parser);
  v1::Moment moment() const;
  bool is_now() const { return !entry_ && !turn_; }

 private:
  std::optional<int64_t> entry_;
  std::optional<int32_t> turn_;
};

// --as SEAT, to see the game as that seat does.
void DeclareSeenBy(ArgParser& parser, std::string& seat);

// --attach FILE, any number of times.
class AttachOption {
 public:
  void Declare(ArgParser& parser);
  absl::Status ReadInto(Repeated<v1::File>& files) const;

 private:
  std::vector<std::string> paths_;
};

// --yes, for a command that cannot be undone.
class ConsentOption {
 public:
  void Declare(ArgParser& parser);
  bool given() const { return yes_; }
  // Says what will happen, in a sentence with no full stop, and asks. With nobody to ask it fails.
  absl::Status Ask(const std::string& warning, const std::string& question, Client& client) const;

 private:
  bool yes_ = false;
};

// --format csv, for a command whose result is one table.
class FormatOption {
 public:
  void Declare(ArgParser& parser);
  absl::Status Print(const TablePrinter& printer, const google::protobuf::Message& whole,
                     Client& client) const;

 private:
  std::string format_;
};

absl::StatusOr<Repeated<v1::Argument>> ParsePairs(const std::vector<std::string>& words);
// Reads "4,2" or "4 2". The server checks that the faces are possible.
absl::StatusOr<std::vector<int32_t>> ParseDice(absl::string_view text);
// The items of options that may each hold several, with commas between.
std::vector<std::string> SplitAtCommas(const std::vector<std::string>& lists);

// Prints the entries that a command wrote.
template <typename Reply>
absl::Status PrintWritten(const Reply& reply, Client& client) {
  if (client.json()) return client.PrintJson(reply);
  PrintBrief(reply.entries(), client.out());
  return absl::OkStatus();
}

}  // namespace muster::cli
