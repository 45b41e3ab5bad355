// Answering what the server asks about a file: with options, or at a terminal.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/args/parser.h"
#include "cli/client.h"
#include "cli/output/entries.h"
#include "muster/v1/file_service.pb.h"

namespace muster::cli {

// --column, and for the tables of a new campaign --terrain and --home.
class FileAnswerOptions {
 public:
  void DeclareColumns(ArgParser& parser);
  void DeclareMaps(ArgParser& parser);

  // Those for one file, with any that have been typed since.
  absl::StatusOr<Repeated<v1::FileAnswer>> For(const v1::File& file) const;

  // At a terminal, asks whatever stops the files from being read. True if they should be sent
  // again. It fails if an option answers no question.
  absl::StatusOr<bool> Ask(const v1::Findings& findings, Client& client);

 private:
  absl::Status CheckAllUsed(const v1::Findings& findings) const;

  std::map<v1::FileQuestionKind, std::vector<std::string>> given_;
  std::map<std::string, std::vector<v1::FileAnswer>> typed_;  // By the file's name.
};

// Says how to answer, with options, each question that stops a file from being read.
void PrintOpenQuestions(const v1::Findings& findings, Output& out);

}  // namespace muster::cli
