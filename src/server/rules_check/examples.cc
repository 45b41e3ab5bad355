#include "server/rules_check/examples.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "server/rules_check/expectations.h"
#include "server/rules_check/script_errors.h"

namespace muster::server::rules_check {
namespace {

bool HasWords(const std::string& text, const std::string& words) {
  return absl::StrContains(absl::AsciiStrToLower(text), absl::AsciiStrToLower(words));
}

std::string LogOf(const ShownEntries& entries) {
  std::vector<std::string> sentences;
  for (const v1::ShownEntry& entry : entries) sentences.push_back(entry.summary());
  std::erase(sentences, "");
  return absl::StrJoin(sentences, " ");
}

absl::Status ScriptFailed(const ScriptErrors& errors) {
  if (errors.empty()) return absl::OkStatus();
  return Refuse("UNEXPECTED", errors.front().sentence);
}

class ExamplePlayer {
 public:
  explicit ExamplePlayer(TrialCampaign& campaign) : campaign_(campaign) {}

  // `next` is the next line that is no comment, and blank at the end.
  absl::Status Play(const ExampleLine& line, const ExampleLine& next) {
    if (const auto* command = std::get_if<CommandLine>(&line))
      return Give(*command, std::holds_alternative<RefusedLine>(next));
    if (const auto* expect = std::get_if<ExpectLine>(&line))
      return CheckExpectation(*expect, campaign_);
    if (const auto* said = std::get_if<SaidLine>(&line)) {
      RETURN_IF_ERROR(CheckSaid(said->words));
      return said->hidden_from.empty() ? absl::OkStatus() : CheckHidden(*said);
    }
    return CheckRefused(std::get<RefusedLine>(line).words);
  }

 private:
  absl::Status Give(const CommandLine& command, bool may_be_refused) {
    outcome_ = campaign_.Give(command);
    if (!outcome_.ok() && may_be_refused) return absl::OkStatus();
    RETURN_IF_ERROR(ScriptFailed(ScriptErrorsAfter(command, outcome_, campaign_)));
    if (outcome_.ok()) return absl::OkStatus();
    Refusal refusal(outcome_.status());
    refusal.Prefix(absl::StrCat("`", LineText(command), "` is refused: "));
    // The other hints are for someone at a terminal.
    const v1::Refusal detail = DetailOf(outcome_.status());
    if (detail.has_next_roll()) return refusal.Try(detail.hint(), ", or --dice any");
    return detail.hint().starts_with("muster ") ? refusal.Try("") : refusal;
  }

  absl::Status CheckSaid(const std::string& words) const {
    const std::string log = outcome_.ok() ? LogOf(*outcome_) : "";
    if (HasWords(log, words)) return absl::OkStatus();
    return Refuse("UNEXPECTED", "expected the log to say ", Quoted(words), ", but it says",
                  log.empty() ? " nothing" : ": " + log);
  }

  absl::Status CheckHidden(const SaidLine& said) const {
    ASSIGN_OR_RETURN(const ShownEntries seen, campaign_.SeenBy(said.hidden_from, *outcome_));
    if (!HasWords(LogOf(seen), said.words)) return absl::OkStatus();
    return Refuse("UNEXPECTED", "expected ", Quoted(said.words), " to be hidden from ",
                  said.hidden_from, ", who reads: ", LogOf(seen));
  }

  absl::Status CheckRefused(const std::string& words) const {
    if (outcome_.ok())
      return Refuse("UNEXPECTED", "expected the command above to be refused, but it was not");
    const std::string reason = DetailOf(outcome_.status()).sentence();
    if (HasWords(reason, words)) return absl::OkStatus();
    return Refuse("UNEXPECTED", "expected the refusal to say ", Quoted(words),
                  ", but it says: ", reason);
  }

  TrialCampaign& campaign_;
  absl::StatusOr<ShownEntries> outcome_ = campaign_.opening();  // Of the latest command.
};

// `offset` counts the lines of its `play` from 0.
v1::RulesProblem ProblemAt(const RulesFile& file, int index, int offset,
                           const absl::Status& failure) {
  v1::RulesProblem problem;
  problem.set_kind(v1::RULES_PROBLEM_KIND_EXAMPLE);
  const auto& places = file.settings.script_lines();
  const auto place =
      std::ranges::find(places, absl::StrCat("examples.", index, ".play"), &v1::ScriptLines::path);
  if (place != places.end()) problem.set_line(std::min(place->first() + offset, place->last()));
  const std::string& name = file.settings.examples(index).name();
  const v1::Refusal detail = DetailOf(failure);
  problem.set_sentence(
      absl::StrCat("in ", name.empty() ? absl::StrCat("example ", index + 1) : Quoted(name), ", ",
                   detail.sentence(), detail.hint().empty() ? "" : "; try ", detail.hint()));
  return problem;
}

}  // namespace

absl::StatusOr<std::optional<v1::RulesProblem>> PlayExample(const RulesFile& file, int index) {
  std::vector<std::pair<int, ExampleLine>> lines;
  int offset = 0;
  for (const absl::string_view text : absl::StrSplit(file.settings.examples(index).play(), '\n')) {
    absl::StatusOr<ExampleLine> line = ParseExampleLine(text);
    if (!line.ok()) return ProblemAt(file, index, offset, line.status());
    if (!std::holds_alternative<std::monostate>(*line))
      lines.emplace_back(offset, *std::move(line));
    ++offset;
  }
  if (lines.empty())
    return ProblemAt(file, index, 0, Invalid("BAD_EXAMPLE", "there is nothing to play"));
  lines.emplace_back();

  ASSIGN_OR_RETURN(const auto campaign, TrialCampaign::Create(file));
  ExamplePlayer player(*campaign);
  for (size_t i = 0; i + 1 < lines.size(); ++i) {
    const absl::Status played = player.Play(lines[i].second, lines[i + 1].second);
    if (file.should_stop()) return absl::CancelledError();
    if (!played.ok()) return ProblemAt(file, index, lines[i].first, played);
  }
  return std::nullopt;
}

}  // namespace muster::server::rules_check
