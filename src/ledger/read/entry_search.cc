#include "ledger/read/entry_search.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/arguments.h"
#include "ledger/log/scratch_arena.h"
#include "muster/refusal.h"
#include "text/proto_names.h"
#include "text/unicode.h"

namespace muster::ledger {
namespace {

constexpr size_t kLongestSearchBytes = 200;

// In lower case, and without accents, curly apostrophes or the commas within numbers.
std::string Searchable(absl::string_view text) {
  const std::string folded =
      absl::StrReplaceAll(Normalised(text, NormalForm::kFolded), {{"\u2019", "'"}});
  std::string plain;
  for (size_t i = 0; i < folded.size(); ++i) {
    const bool groups_digits = folded[i] == ',' && i > 0 && absl::ascii_isdigit(folded[i - 1]) &&
                               absl::ascii_isdigit(folded[i + 1]);
    if (!groups_digits) plain += folded[i];
  }
  return plain;
}

std::string TextOf(const v1::ShownEntry& entry) {
  std::string text = absl::StrCat("#", entry.number(), " ", entry.summary(), " ", entry.note(), " ",
                                  entry.actor().name(), " ", entry.voided().reason());
  for (const v1::ShownEvent& event : entry.events()) {
    if (event.detail()) absl::StrAppend(&text, " ", event.sentence());
  }
  for (const v1::ShownOrder& order : entry.orders()) absl::StrAppend(&text, " ", order.note());
  for (const v1::Attachment& file : entry.attachments()) absl::StrAppend(&text, " ", file.name());
  return text;
}

bool HasValue(const google::protobuf::RepeatedPtrField<v1::Argument>& fields,
              const std::string& id) {
  return std::ranges::count(fields, id, &v1::Argument::value) > 0;
}

bool EventNames(const v1::ShownEvent& event, const std::string& id) {
  if (!absl::StrContains(event.payload().value(), id)) return false;  // Saves parsing most of them.
  ScratchArena arena;
  const google::protobuf::Message* payload = Unpack(event.payload(), *arena);
  return payload != nullptr && HasValue(ArgumentsOf(*payload), id);
}

}  // namespace

absl::StatusOr<EntrySearch> EntrySearch::For(const std::string& typed) {
  if (typed.size() > kLongestSearchBytes) {
    return Invalid("TOO_LONG", "a search may have at most ", kLongestSearchBytes, " bytes")
        .Field("search");
  }
  EntrySearch search;
  search.words_ = absl::StrSplit(Searchable(typed), absl::ByAnyChar(" \t\n"), absl::SkipEmpty());
  return search;
}

bool EntrySearch::Finds(const v1::ShownEntry& entry) const {
  if (words_.empty()) return true;
  const std::string text = Searchable(TextOf(entry));
  return std::ranges::all_of(
      words_, [&](const std::string& word) { return absl::StrContains(text, word); });
}

bool Names(const v1::ShownEntry& entry, const std::string& id) {
  const auto order_names = [&](const auto& order) { return HasValue(order.arguments(), id); };
  const auto event_names = [&](const auto& event) { return EventNames(event, id); };
  return HasValue(entry.arguments(), id) || std::ranges::any_of(entry.orders(), order_names) ||
         std::ranges::any_of(entry.events(), event_names);
}

}  // namespace muster::ledger
