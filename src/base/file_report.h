// The faults and notes found in a file. Readers carry on past a fault, so as to list them all.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "base/name_lookup.h"
#include "muster/v1/file_service.pb.h"

namespace muster {

// A column of a spreadsheet.
struct Heading {
  int index = -1;  // From 0; -1 if the file has no such column.
  std::string text;
};

// "C" for 2.
std::string ColumnLetters(int index);
// "column C (points)".
std::string ColumnTitle(const Heading& heading);

using FileAnswers = google::protobuf::RepeatedPtrField<v1::FileAnswer>;

// The answer that leaves out a table, a column or a word.
inline constexpr char kLeaveOut[] = "none";

// The last answer about `subject`, however that is spelt. Empty if there is none.
std::string AnswerTo(v1::FileQuestionKind kind, const std::string& subject,
                     const FileAnswers& answers);

// As v1::FileQuestion.
struct FileQuestion {
  v1::FileQuestionKind kind;
  std::string subject;
  std::string sentence;
  std::vector<Named> choices;
  std::string answer;
};

// Adds one file's faults, notes and questions to `findings`, which must outlive it.
class FileReport {
 public:
  static constexpr int kMostFaults = 200;

  FileReport(const std::string& file, v1::Findings& findings);

  // Each takes a refusal, whose sentence and hint are kept.
  void Whole(const absl::Status& fault) { Add(0, 0, "", fault); }
  void AtLine(int line, const absl::Status& fault);
  void AtRow(int row, const absl::Status& fault) { AtCell(row, {}, fault); }
  void AtCell(int row, const Heading& heading, const absl::Status& fault);

  // `words` follow the file's name.
  void Note(const std::string& words);
  void Ask(const FileQuestion& question);

  // Whether this file or any other has a fault.
  bool failed() const { return !findings_->faults().empty(); }
  bool full() const { return findings_->faults_size() >= kMostFaults; }
  const std::string& file() const { return file_; }

 private:
  void Add(int row, int column, const std::string& place, const absl::Status& fault);

  std::string file_;
  v1::Findings* findings_;
};

}  // namespace muster
