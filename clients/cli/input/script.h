// A sheet of orders: a line for each, written as it would follow `muster do`. Quotes work as in a
// shell, and a word that starts with # begins a comment. Or else a CSV, which the server reads.
#pragma once

#include <string>
#include <vector>

#include "cli/client.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {

class Sheet {
 public:
  // `seat` is for the lines that have no --as of their own. It opens the campaign, and lists
  // every line that is at fault.
  static absl::StatusOr<Sheet> Read(const std::string& path, const std::string& seat,
                                    Client& client);

  const std::vector<v1::Submission>& submissions() const { return submissions_; }

  // The server counts commands, and a person counts lines: turns the one into the other.
  absl::Status AtItsLine(const absl::Status& refusal) const;

 private:
  absl::Status ReadLines(const std::string& text, const std::string& seat, Client& client);
  absl::Status ReadRows(const v1::File& file, const std::string& seat, Client& client);
  std::string Where(int line) const;

  std::string path_;
  std::string line_word_ = "line";
  std::vector<v1::Submission> submissions_;
  std::vector<int> lines_;
};

}  // namespace muster::cli
