#include "sim/checks/wording.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "muster/refusal.h"
#include "muster/v1/dice.pb.h"
#include "sim/checks/failure.h"

namespace muster::sim {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// The fields of the API that hold words for people.
constexpr std::array kProseFields = {
    "badge",    "caption",    "column_title", "cost",     "ending",   "help",
    "label",    "name",       "needs",        "notes",    "row_name", "rule",
    "sentence", "short_cost", "short_title",  "summary",  "terms",    "table_title",
    "title",    "turn_title", "warning",      "warnings", "what"};

// Any other word in small letters with a hyphen is taken for an id.
constexpr std::array kCompounds = {"team-mate",     "team-mates",   "set-up",   "non-aggression",
                                   "break-through", "best-painted", "what-if",  "year-month-day",
                                   "ready-made",    "re-roll",      "re-rolls", "head-to-head"};

constexpr std::array kLibraryWords = {"absl",    "errno",    "exception", "grpc",     "nil",
                                      "nullptr", "protobuf", "rocksdb",   "traceback"};

// "Muster" is also what armies do.
constexpr std::array kAfterTheVerbMuster = {"", "at", "in"};

template <typename Words>
bool IsAmong(absl::string_view word, const Words& words) {
  return std::ranges::find(words, word) != words.end();
}

// Without the punctuation around them, or an 's.
std::vector<absl::string_view> WordsOf(absl::string_view text) {
  std::vector<absl::string_view> words =
      absl::StrSplit(text, absl::ByAnyChar(" \n\t,;()\""), absl::SkipEmpty());
  for (absl::string_view& word : words) {
    word = word.substr(0, word.find_last_not_of(".:!?'") + 1);
    absl::ConsumeSuffix(&word, "'s");
  }
  return words;
}

// Whether `mark` stands between a letter and a letter or digit.
bool Joins(absl::string_view word, char mark) {
  for (size_t at = 1; at + 1 < word.size(); ++at) {
    if (word[at] == mark && absl::ascii_isalpha(word[at - 1]) && absl::ascii_isalnum(word[at + 1]))
      return true;
  }
  return false;
}

// "kislev-turn-2", and "Kislev-turn-2" at the start of a sentence, but not "D6-1" or "Orc-Slayer".
bool IsSpeltAsId(absl::string_view word) {
  if (!Joins(word, '-') || std::ranges::any_of(word.substr(1), absl::ascii_isupper)) return false;
  return !IsAmong(absl::AsciiStrToLower(word), kCompounds);
}

std::optional<std::string> FaultInWord(absl::string_view word, absl::string_view next) {
  const bool is_program =
      word == "musterd" || (word == "muster" && !IsAmong(next, kAfterTheVerbMuster));
  if (is_program || absl::StartsWith(word, "--") || word.find_first_of("=`") != word.npos)
    return "the command syntax";
  const bool is_shouted = std::ranges::none_of(word, absl::ascii_islower) && Joins(word, '_');
  if (is_shouted || absl::StrContains(word, "::") || word.find_first_of("{}") != word.npos ||
      IsAmong(absl::AsciiStrToLower(word), kLibraryWords)) {
    return "the library error";
  }
  if (Joins(word, '.') || Joins(word, '_')) return "the field path";
  if (Joins(word, ':') || IsSpeltAsId(word)) return "the id";
  return std::nullopt;
}

bool IsProse(const Message& message, const FieldDescriptor& field) {
  // A roll's label is what its dice are worked out from, so it can never be reworded.
  if (message.GetDescriptor() == v1::Roll::descriptor()) return false;
  if (field.name() == "hint") return !static_cast<const v1::Refusal&>(message).hint_is_command();
  if (message.GetDescriptor() == v1::Cell::descriptor() && field.name() == "text") {
    const auto& cell = static_cast<const v1::Cell&>(message);  // One word alone may be a key.
    return cell.label().empty() && absl::StrContains(cell.text(), ' ');
  }
  return IsAmong(field.name(), kProseFields);
}

// It tells the author of a club's rules what is wrong with a line of their file.
bool IsScriptError(const Message& message) {
  return message.GetDescriptor() == v1::Refusal::descriptor() &&
         static_cast<const v1::Refusal&>(message).reason() == "SCRIPT_ERROR";
}

}  // namespace

void WordingCheck::Allow(absl::string_view text) {
  for (const absl::string_view word : WordsOf(text)) allowed_.insert(absl::AsciiStrToLower(word));
}

void WordingCheck::LearnIds(const v1::View& view) {
  const auto learn = [&](const auto& things) {
    for (const auto& thing : things) {
      const bool is_a_word = thing.id().size() > 2 && absl::ascii_isalpha(thing.id()[0]);
      if (is_a_word && !absl::StrContains(thing.name(), thing.id())) ids_.insert(thing.id());
    }
  };
  learn(view.seats());
  learn(view.map().places());
  learn(view.map().marks());
}

std::optional<std::string> WordingCheck::FaultIn(absl::string_view sentence) const {
  const std::vector<absl::string_view> words = WordsOf(sentence);
  for (size_t i = 0; i < words.size(); ++i) {
    std::optional<std::string> fault =
        FaultInWord(words[i], i + 1 < words.size() ? words[i + 1] : "");
    // In quotes, a plain word only repeats what was typed.
    const bool is_quoted = std::count(sentence.data(), words[i].data(), '"') % 2 == 1;
    if (!is_quoted && ids_.contains(words[i])) fault = "the id";
    if (fault && !allowed_.contains(absl::AsciiStrToLower(words[i])))
      return absl::StrCat(*fault, " \"", words[i], "\"");
  }
  return std::nullopt;
}

void WordingCheck::ReadSentence(const std::string& sentence) {
  if (!read_.insert(sentence).second) return;
  if (const std::optional<std::string> fault = FaultIn(sentence)) faults_.emplace(*fault, sentence);
}

void WordingCheck::Read(const Message& reply) {
  if (IsScriptError(reply)) return;
  const google::protobuf::Reflection& reflection = *reply.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(reply, &fields);
  std::string scratch;
  for (const FieldDescriptor* field : fields) {
    const int items = field->is_repeated() ? reflection.FieldSize(reply, field) : 0;
    if (field->message_type() != nullptr) {
      if (!field->is_repeated()) Read(reflection.GetMessage(reply, field));
      for (int i = 0; i < items; ++i) Read(reflection.GetRepeatedMessage(reply, field, i));
    } else if (field->type() == FieldDescriptor::TYPE_STRING && IsProse(reply, *field)) {
      if (!field->is_repeated())
        ReadSentence(reflection.GetStringReference(reply, field, &scratch));
      for (int i = 0; i < items; ++i)
        ReadSentence(reflection.GetRepeatedStringReference(reply, field, i, &scratch));
    }
  }
}

void WordingCheck::Read(const absl::Status& refusal) {
  if (!refusal.ok()) Read(DetailOf(refusal));
}

absl::Status WordingCheck::Verdict() const {
  if (faults_.empty()) return absl::OkStatus();
  constexpr int kMostQuoted = 20;
  std::string list;
  for (int quoted = 0; const auto& [fault, sentence] : faults_) {
    if (++quoted <= kMostQuoted) absl::StrAppend(&list, "\n  ", fault, " in: ", sentence);
  }
  return CheckFailed("a player would read", list);
}

}  // namespace muster::sim
