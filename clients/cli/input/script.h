// The commands of `muster do --file`. A script has a line for each, written as it would follow
// `muster do`. The file may also be a turn sheet in CSV, which the server reads.
#pragma once

#include <string>
#include <vector>

#include "cli/client.h"
#include "cli/input/file_answers.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {

class Script {
 public:
  // `seat` is for the lines that have no --as of their own. It opens the campaign, and lists
  // every line that is at fault.
  static absl::StatusOr<Script> Read(const v1::File& file, const std::string& seat,
                                     FileAnswerOptions& answers, Client& client);

  const std::vector<v1::Submission>& submissions() const { return submissions_; }

  // Replaces the command's number in a refusal with its line in the file.
  absl::Status WithLineNumber(const absl::Status& refusal) const;

 private:
  absl::Status ReadLines(const std::string& text, const std::string& seat, Client& client);
  absl::Status ReadRows(const v1::File& file, const std::string& seat, FileAnswerOptions& answers,
                        Client& client);
  std::string Where(int line) const;

  std::string file_name_;
  std::string line_word_ = "line";
  std::vector<v1::Submission> submissions_;
  std::vector<int> lines_;
};

}  // namespace muster::cli
