// What the tests of the rules check share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "rules/rulebook.h"
#include "server/rules_check/rules_check.h"

namespace muster::server::rules_check {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A raid costs 1 gold, and brings 3 on a 7 or more. More tables can be put after it.
inline constexpr char kRaids[] = R"(system = "club"
seats = [{ id = "ash", name = "Ash Company" }, { id = "birch", name = "Birch Company" }]

[club]
currencies = [{ id = "gold", opening = 10 }]
counters = [{ id = "renown", of = "seat" }, { id = "plots", of = "seat", audience = "owner" }]
kinds = [{ id = "camp" }]
referee_only = ["gain", "spend", "give", "add", "make", "change", "put", "place", "hand-over", "remove"]

[[club.actions]]
id = "raid"
fields = [{ id = "target", names = "seat" }]
require = [{ that = "target ~= me", otherwise = "You cannot raid yourself." }]
cost = { gold = 1 }
does = """
  local loot = roll("2D6") >= 7 and 3 or 0
  gain(me, "gold", loot)
  add(me, "renown", 1)
  say("{me} raids {target}'s lands for {loot} gold.", { loot = loot })
"""
)";

inline v1::CheckRulesRequest RequestFor(const std::string& file, int seasons) {
  v1::CheckRulesRequest request;
  request.mutable_file()->set_name("rules.toml");
  request.mutable_file()->set_content(file);
  request.set_seasons(seasons);
  return request;
}

inline v1::CheckRulesResponse Checked(const std::string& file, int seasons) {
  return CheckRules(RequestFor(file, seasons), rules::BuiltIn()).value();
}

inline std::string WithExample(const std::string& file, const std::string& play) {
  return absl::StrCat(file, "\n[[examples]]\nname = 'Tried'\nplay = '''\n", play, "\n'''\n");
}

// The last line that has `words`, from 1.
inline int LineWith(const std::string& words, const std::string& file) {
  const size_t at = file.rfind(words);
  EXPECT_NE(at, std::string::npos) << words;
  return 1 + static_cast<int>(std::ranges::count(file.substr(0, at), '\n'));
}

// Every fault and problem, as text.
inline std::vector<std::string> Complaints(const v1::CheckRulesResponse& report) {
  std::vector<std::string> complaints;
  for (const v1::FileFault& fault : report.findings().faults())
    complaints.push_back(fault.sentence());
  for (const v1::RulesProblem& problem : report.problems()) {
    complaints.push_back(absl::StrCat("line ", problem.line(), ": ", problem.sentence(), "\n",
                                      absl::StrJoin(problem.commands(), "\n")));
  }
  return complaints;
}

inline v1::RulesProblem OnlyProblem(const v1::CheckRulesResponse& report) {
  EXPECT_EQ(report.problems_size(), 1) << absl::StrJoin(Complaints(report), "\n");
  return report.problems().empty() ? v1::RulesProblem() : report.problems(0);
}

}  // namespace muster::server::rules_check
