// Campaigns with rules of their own.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "rules/club/fixture.h"
#include "support/scratch_folder.h"

namespace muster::test {

// Each player has 10 gold, a public renown and secret plots. The action `try` has `does` on line 8
// of the file, and `more` follows it.
inline std::string RulesThatDo(const std::string& does, const std::string& more = "") {
  return absl::StrCat(
      "currencies = [{ id = 'gold', opening = 10 }]\n"
      "counters = [{ id = 'renown', most = 10 }, { id = 'plots', audience = 'owner', opening = 77 "
      "}]\n"
      "[[club.actions]]\nid = 'try'\n"
      "does = '''",
      does, " '''\n", more);
}

// What `say("{x}")` makes of a Lua expression.
inline std::string Shown(const std::string& expression, const std::string& before = "") {
  ClubCampaign club(RulesThatDo(absl::StrCat(before, " say('= {x}', { x = ", expression, " })")));
  const Answer answer = club.Try("ash", "try");
  return answer == "OK" ? club.Told().substr(2) : answer.sentence;
}

class BorderWar : public Campaign {
 public:
  explicit BorderWar(const std::string& settings = "")
      : Campaign({.settings = settings,
                  .toml = ContentOf(MUSTER_SOURCE_DIR "/tests/fixtures/rules/border-war.toml")}) {}

  void ToBattles() { Do("referee", "close-phase"); }
  // The dice are each player's takings, so Ash has the least gold and Damson the most.
  void ToMarket() {
    ToBattles();
    Do("referee", "next-phase", {1, 2, 2, 3});
  }
};

}  // namespace muster::test
