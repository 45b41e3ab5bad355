#include "cli/output/rules_report.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "text/english.h"

namespace muster::cli {
namespace {

struct ProblemWords {
  v1::RulesProblemKind kind;
  const char* noun;
};

constexpr std::array kFailingProblems = {
    ProblemWords{v1::RULES_PROBLEM_KIND_EXAMPLE, "failed example"},
    ProblemWords{v1::RULES_PROBLEM_KIND_SCRIPT, "script error"},
    ProblemWords{v1::RULES_PROBLEM_KIND_DEAD_END, "dead end"},
};

int64_t CountOfKind(const v1::CheckRulesResponse& report, v1::RulesProblemKind kind) {
  return std::ranges::count(report.problems(), kind, &v1::RulesProblem::kind);
}

std::string WithFullStop(absl::string_view sentence) {
  return absl::StrCat(absl::StripSuffix(sentence, "."), ".");
}

void PrintProblem(const v1::RulesProblem& problem, const std::string& file, Output& out) {
  const auto failing = std::ranges::find(kFailingProblems, problem.kind(), &ProblemWords::kind);
  const bool doubt = failing == kFailingProblems.end();
  out.Print({{doubt ? "Doubt" : Capitalised(failing->noun), doubt ? Style::kYellow : Style::kRed},
             {absl::StrCat(" at ", file,
                           problem.line() > 0 ? absl::StrCat(" line ", problem.line()) : ""),
              Style::kBold}});
  out.PrintHanging("  ", WithFullStop(Capitalised(problem.sentence())));
  if (!problem.commands().empty())
    out.PrintHanging("  ", {"To see it, paste this into the `play` of an example:", Style::kDim});
  for (const std::string& command : problem.commands()) out.Print({"    ", command});
  out.PrintBlankLine();
}

std::string WhatWasPlayed(const v1::CheckRulesResponse& report) {
  const std::string examples = "Played " + Count(report.examples(), "example");
  if (report.seasons() == 0) return examples + ".";
  return absl::StrCat(examples, " and ", Count(report.seasons(), "random season"), " (",
                      Count(report.commands(), "command"), "), of which ",
                      report.seasons_ended() == 0 ? "none" : Grouped(report.seasons_ended()),
                      " came to an ending.");
}

}  // namespace

void PrintRulesReport(const v1::CheckRulesResponse& report, const std::string& file, Output& out) {
  const v1::Findings& findings = report.findings();
  for (const v1::FileFault& fault : findings.faults()) out.PrintWrapped(fault.sentence());
  for (const v1::RulesProblem& problem : report.problems()) PrintProblem(problem, file, out);
  for (const std::string& note : findings.notes())
    out.PrintHanging({"Note: ", Style::kDim}, WithFullStop(note));
  if (!findings.faults().empty()) return;
  out.PrintWrapped(WhatWasPlayed(report));
  if (!VerdictOn(report).ok()) return;
  out.PrintWrapped({"No mistakes were found.", Style::kGreen});
  if (report.problems().empty()) return;
  out.PrintWrapped(absl::StrCat("That leaves ", Count(report.problems_size(), "doubt"),
                                ": random play can miss a rare action, so try more --seasons."));
}

absl::Status VerdictOn(const v1::CheckRulesResponse& report) {
  constexpr char kHint[] = "again once mended";
  if (const int faults = report.findings().faults_size(); faults > 0)
    return CheckFailed(Count(faults, "fault") + " found, so nothing was played", kHint);
  std::vector<std::string> found;
  for (const auto& [kind, noun] : kFailingProblems) {
    if (const int64_t count = CountOfKind(report, kind); count > 0)
      found.push_back(Count(count, noun));
  }
  return found.empty() ? absl::OkStatus() : CheckFailed("the check found " + Listed(found), kHint);
}

}  // namespace muster::cli
