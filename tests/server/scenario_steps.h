// Bringing a campaign to a battle, and a scenario to its end, for tests of the link between them.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/arguments.h"
#include "muster/ledger.h"

namespace muster::server {

// `line` is a verb and its fields, with spaces between.
inline v1::Order OrderFor(const std::string& seat, const std::string& line) {
  const std::vector<std::string> words = absl::StrSplit(line, ' ');
  v1::Order order;
  order.set_seat(seat);
  order.set_verb(words.front());
  for (size_t i = 1; i < words.size(); ++i) {
    const size_t equals = words[i].find('=');
    *order.add_arguments() = MakeArgument(words[i].substr(0, equals), words[i].substr(equals + 1));
  }
  return order;
}

// These take a referee's session, and throw if a step is refused.

inline void PlayAs(const Session& referee, const std::string& seat, const std::string& line,
                   const std::vector<int>& dice = {}) {
  v1::SubmitRequest request;
  v1::Submission& submission = *request.add_submissions();
  *submission.mutable_order() = OrderFor(seat, line);
  submission.mutable_dice()->Assign(dice.begin(), dice.end());
  const v1::SubmitResponse done = referee.Submit(request).value();
}

inline void MoveByRuling(const Session& referee, const std::string& army, const std::string& to) {
  v1::AdjustRequest request;
  *request.mutable_override() = OrderFor("", "set-position army=" + army + " at=" + to);
  request.set_reason("to meet");
  const v1::AdjustResponse done = referee.Adjust(request).value();
}

// In a storm campaign that has not begun. Its id is `altdorf-turn-1`.
inline void OpenBattleAtAltdorf(const Session& referee) {
  MoveByRuling(referee, "swords-of-chaos", "altdorf");
  PlayAs(referee, "", "begin-turn", {1, 1, 1, 1, 6, 1});
  for (const char* seat : {"chaos", "empire"}) PlayAs(referee, seat, "pass");
}

// The referee records `lines`, and then stops the battle.
inline void FightAmbush(const Session& referee, const std::vector<std::string>& lines = {}) {
  for (const char* seat : {"high-elves", "empire", "levy"}) PlayAs(referee, seat, "deploy");
  for (const char* seat : {"chaos", "dark-elves", "reavers"}) {
    PlayAs(referee, seat, "deploy sections=0-1");
  }
  for (const std::string& line : lines) PlayAs(referee, "", line);
  PlayAs(referee, "", "agree-end");
}

}  // namespace muster::server
