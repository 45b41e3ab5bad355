#include "cli/output/amendment.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "cli/errors.h"
#include "cli/output/diff.h"
#include "cli/output/entries.h"
#include "cli/output/forms.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

Span FateText(v1::Fate fate) {
  switch (fate) {
    case v1::FATE_DROPPED:
      return {"is dropped", Style::kYellow};
    case v1::FATE_REFUSED:
      return {"no longer stands", Style::kRed};
    case v1::FATE_ACCEPTED:
      return {"becomes the referee's acceptance", Style::kYellow};
    case v1::FATE_UNDECIDED:
      return {"needs a roll or a reveal that was never made", Style::kYellow};
    case v1::FATE_INSERTED:
      return {"is followed by a new command", Style::kGreen};
    default:
      return {"turns out otherwise", Style::kBold};
  }
}

constexpr ptrdiff_t kWordsAround = 4;

std::vector<std::string> WordsOf(const std::string& text) {
  return absl::StrSplit(text, ' ', absl::SkipEmpty());
}

// "…Middenlanders lost "
std::string LeadText(const std::string& lead) {
  const std::vector<std::string> words = WordsOf(lead);
  const auto from = words.end() - std::min(kWordsAround, std::ssize(words));
  return absl::StrCat(from == words.begin() ? "" : "…", absl::StrJoin(from, words.end(), " "),
                      lead.empty() ? "" : " ");
}

// " points for good, leaving…"
std::string RestText(const std::string& rest) {
  const std::vector<std::string> words = WordsOf(rest);
  const auto to = words.begin() + std::min(kWordsAround, std::ssize(words));
  return absl::StrCat(rest.empty() ? "" : " ", absl::StrJoin(words.begin(), to, " "),
                      to == words.end() ? "" : "…");
}

// "[900 → 1,890]."
std::string ChangeText(absl::string_view was, absl::string_view now) {
  absl::string_view stop;
  if (!was.empty() && !now.empty() && was.back() == now.back() &&
      absl::StrContains(".,;", was.back())) {
    stop = was.substr(was.size() - 1);
    was.remove_suffix(1);
    now.remove_suffix(1);
  }
  return absl::StrCat("[", was, was.empty() ? "→" : " →", now.empty() ? "" : " ", now, "]", stop);
}

void PrintDetail(const char* label, const std::string& text, Output& out) {
  if (!text.empty()) out.PrintHanging({absl::StrFormat("  %-5s", label), Style::kDim}, text);
}

// The differences within one sentence share a line.
void PrintRewordings(const v1::Consequence& consequence, Output& out) {
  const auto& all = consequence.rewordings();
  std::string line;
  for (auto each = all.begin(); each != all.end(); ++each) {
    if (each->lead().empty() && each->rest().empty()) {
      PrintDetail("was", each->was(), out);
      PrintDetail("now", each->now(), out);
      continue;
    }
    absl::StrAppend(&line, line.empty() ? LeadText(each->lead()) : " " + each->lead() + " ",
                    ChangeText(each->was(), each->now()));
    const auto next = each + 1;
    if (next != all.end() && !each->rest().empty() && next->lead() == each->rest()) continue;
    PrintDetail("now", std::exchange(line, "") + RestText(each->rest()), out);
  }
}

void PrintConsequence(const v1::Consequence& consequence, Output& out) {
  const bool inserted = consequence.before().empty() && !consequence.after().empty() &&
                        consequence.fate() == v1::FATE_UNDECIDED;
  out.Print({{Numbered(consequence.entry()) + " ", Style::kYellow},
             inserted ? Span("is followed by a new command, which needs a roll", Style::kYellow)
                      : FateText(consequence.fate())});
  if (consequence.rewordings().empty() && !inserted && consequence.fate() != v1::FATE_ACCEPTED) {
    const bool reads_alike = consequence.before() == consequence.after();
    if (!reads_alike) PrintDetail("was", consequence.before(), out);
    PrintDetail("now",
                reads_alike && !consequence.after().empty()
                    ? "It reads the same, and differs only in its details."
                    : consequence.after(),
                out);
  }
  PrintRewordings(consequence, out);
  if (consequence.has_refusal()) PrintDetail("why", CauseText(consequence.refusal()) + ".", out);
  if (consequence.has_next_roll()) PrintDetail("roll", RollTitle(consequence.next_roll()), out);
}

void PrintMissing(const v1::MissingCommand& missing, Output& out) {
  const v1::Waiting& waiting = missing.waiting();
  out.PrintBlankLine();
  out.PrintWrapped(
      {absl::StrCat("After ", Numbered(missing.after()), ", play waits for a command that ",
                    waiting.seat().empty() ? "the referee" : waiting.seat(),
                    " never gave: ", waiting.what(), "."),
       Style::kYellow});
  if (missing.has_form()) PrintForm(missing.form(), InsertionText(missing), out);
}

// The commands after the one at which a preview stopped.
std::vector<const v1::Consequence*> AtRisk(const v1::AmendResponse& preview) {
  std::vector<const v1::Consequence*> undecided;
  for (const v1::Consequence& consequence : preview.consequences()) {
    if (consequence.fate() == v1::FATE_UNDECIDED) undecided.push_back(&consequence);
  }
  if (!undecided.empty()) undecided.erase(undecided.begin());
  return undecided;
}

void PrintStop(const std::vector<const v1::Consequence*>& at_risk, Output& out) {
  out.PrintWrapped(
      {"The preview stops there, and rolls nothing. Type the dice with --new-dice, or the server "
       "rolls them when you confirm.",
       Style::kYellow});
  if (at_risk.empty()) return;
  out.PrintBlankLine();
  out.PrintWrapped(
      {"At risk: if the roll makes one of these fall, play stays as it is until you name that "
       "one in --drop-later.",
       Style::kYellow});
  for (const v1::Consequence* command : at_risk) {
    out.PrintHanging({Numbered(command->entry()) + "  ", Style::kYellow}, command->before());
  }
}

}  // namespace

std::string InsertionText(const v1::MissingCommand& missing) {
  const v1::Waiting& waiting = missing.waiting();
  std::string text = absl::StrCat("--insert-after ", missing.after(), " ",
                                  missing.has_form() ? missing.form().verb() : "VERB");
  for (const v1::Field& field : missing.form().fields()) {
    if (field.required())
      absl::StrAppend(&text, " ", field.key(), "=", field.value().empty() ? "…" : field.value());
  }
  return waiting.seat().empty() ? text : absl::StrCat(text, " --as ", waiting.seat());
}

// After its record, an amendment's entries are old commands, most of which come out the same. Only
// those that do not are spelt out.
void PrintEffects(const v1::AmendResponse& reply, Output& out) {
  if (reply.entries().empty()) return;
  PrintBrief(reply.entries(0), out);
  std::vector<int64_t> again = NumbersIn(reply.entries());
  again.erase(again.begin());
  Repeated<v1::ShownEntry> added;
  for (const v1::ShownEntry& entry : reply.entries()) {
    if (entry.replaces() == 0 && !entry.inserted() && std::erase(again, entry.number()) > 0)
      *added.Add() = entry;
  }
  if (!reply.blocked()) {
    if (!again.empty()) out.PrintHanging("Decided again, as: ", Numbered(again));
    PrintPlay(added, out);
  }
  out.PrintBlankLine();
  const std::vector<const v1::Consequence*> at_risk = AtRisk(reply);
  // While a command is missing, those after the first refusal mostly fall for want of it.
  bool refused = false;
  std::vector<int64_t> held_up;
  for (const v1::Consequence& consequence : reply.consequences()) {
    const bool listed_below = std::ranges::count(at_risk, &consequence) > 0;
    if (refused && !reply.missing().empty()) {
      if (consequence.fate() == v1::FATE_REFUSED) held_up.push_back(consequence.entry());
    } else if (!listed_below) {
      PrintConsequence(consequence, out);
    }
    refused |= consequence.fate() == v1::FATE_REFUSED;
  }
  if (!held_up.empty()) out.PrintHanging("Held up after it: ", Numbered(held_up));
  for (const v1::MissingCommand& missing : reply.missing()) PrintMissing(missing, out);
  if (!reply.missing().empty()) return;
  if (reply.stopped()) {
    PrintStop(at_risk, out);
  } else {
    PrintChanges(reply.change(), out);
  }
}

}  // namespace muster::cli
