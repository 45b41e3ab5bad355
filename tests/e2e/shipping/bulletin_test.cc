// `muster bulletin`, read as a forum would render it.
#include <regex>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

using ::testing::ContainsRegex;

class Bulletin : public Club {
 protected:
  std::string Html(const std::string& options = "") const {
    return organiser_.Run("muster bulletin " + options +
                          " | cmark-gfm --unsafe -e autolink -e strikethrough -e table");
  }

  std::string Rendered(const std::string& options = "") const {
    static const std::regex tag("<[^>]*>");
    return absl::StrReplaceAll(std::regex_replace(Html(options), tag, ""),
                               {{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}});
  }

  // What a spectator reads in the log is in the bulletin of its turn, but for passes, seeds, links
  // and settings, and for an amendment that a later rewind went back past.
  void ExpectEverySentence() const {
    static const std::regex broken_line("\n+…");
    const int turns = std::stoi(organiser_.Run("muster status --json | jq .turn"));
    size_t sentences = 0;
    for (int turn = 0; turn <= turns; ++turn) {
      const std::vector<std::string> told = LinesOf(organiser_.Run(absl::StrCat(
          "muster log --json --as spectator --turn ", turn,
          " | jq -r '.entries as $all | .entries[] | . as $it | select(.record.amended == null or "
          "all($all[]; (.number | tonumber) < ($it.number | tonumber) or .record.rewound == null "
          "or "
          "(.record.rewound.to | tonumber) > ($it.number | tonumber))) "
          "| select(.record | .seeded // .invited // .revoked | not) "
          "| (.events[] | select(.role != \"routine\" and .payload.settings_changed == null) | "
          ".sentence), .note, (select(.record) | .summary)'")));
      if (told.empty()) continue;
      const std::string bulletin =
          std::regex_replace(Rendered(absl::StrCat("--turn ", turn)), broken_line, "");
      for (const std::string& sentence : told) EXPECT_THAT(bulletin, HasSubstr(sentence));
      sentences += told.size();
    }
    EXPECT_GT(sentences, 5);
  }
};

TEST_F(Bulletin, TellsTheTurnTheTotalsTheBattlesAndWhoIsAwaited) {
  StartCampaign("--with reserves");
  MarchOnMiddenheim();
  const std::vector<std::string> head = absl::StrSplit(Trimmed(ben_.Run("muster head")), ' ');
  EXPECT_THAT(
      ben_.Run("muster bulletin"),
      AllOf(
          StartsWith("## Winter War: turn 1\n"),
          ContainsRegex("### What happened\n- `#5` Turn 1 begins\\."),
          // Erengrad's 75 and Karak Kadrin's 125, on top of the opening 1,000.
          ContainsRegex("### Totals\n.*\\*\\*Chaos\\*\\* \\(Ada\\): [^\n]* 1,200 pts \\(\\+200\\)"),
          HasSubstr("### Battles to play\n- Chaos v the Empire at Middenheim: To play"),
          ContainsRegex("### Waiting on\n- \\*\\*Chaos\\*\\* \\(Ada\\), to play and report"),
          HasSubstr(absl::StrCat("Fingerprint at entry ", head[0], ": `", head[1], "`\n"))));
}

TEST_F(Bulletin, AccountsForEveryPublicEventAndCountsVoidEntries) {
  organiser_.Run(absl::StrCat("MUSTER_SERVER=", address_, " MUSTER_TOKEN=", OwnerToken(),
                              " '" MUSTER_SOURCE_DIR "/tools/demo' && muster use demo"));
  ExpectEverySentence();
  EXPECT_THAT(Rendered("--turn 3"),
              AllOf(HasSubstr("1 void entry"), Not(HasSubstr("to Marienburg")),
                    Not(HasSubstr("Waiting on"))));
}

TEST_F(Bulletin, TellsOfCorrectionsThatReachIntoAnEarlierTurn) {
  StartCampaign("--with reserves");
  PlayQuietTurn();
  const int64_t gift =
      EntryIn(organiser_.Run("muster adjust reserve:chaos 50 --reason Gift --yes"));
  BeginTurn();
  organiser_.Run("muster undo --reason 'Too soon' --yes");
  BeginTurn();
  organiser_.Run(absl::StrCat("muster amend ", gift, " amount=70 --reason Miscounted --yes"));
  EXPECT_THAT(Rendered(), AllOf(StartsWith("Winter War: turn 2"), HasSubstr("Too soon"),
                                HasSubstr("Miscounted"), HasSubstr("70 p")));
}

TEST_F(Bulletin, AccountsForRandomPlayOfEveryPreset) {
  const std::vector<std::string> presets =
      LinesOf(organiser_.Run("muster presets --json | jq -r '.presets[].id'"));
  ASSERT_GE(presets.size(), 3);
  for (const std::string& preset : presets) {
    SCOPED_TRACE(preset);
    organiser_.Run(absl::StrCat("p=", preset,
                                "; muster-sim --preset $p --seeds 1-1 --turns 2 --quick --export $p"
                                " && muster import $p --name $p && muster use $p"));
    ExpectEverySentence();
  }
}

TEST_F(Bulletin, IsTheSameForEveryoneAndHoldsNoSecretEvenOnceClosed) {
  StartCampaign("--with casualties");
  BeginTurn();
  ada_.Run(
      "muster do roster army=swords-of-chaos units.0.name=Ogres units.0.models=20 "
      "units.0.points=2000 --note 'Hush now'");
  ASSERT_THAT(organiser_.Run("muster log --json"), AllOf(HasSubstr("Ogres"), HasSubstr("Hush")));
  const auto public_only = AllOf(Not(HasSubstr("Ogres")), Not(HasSubstr("Hush")));
  const std::string opponents = ben_.Run("muster bulletin");
  EXPECT_THAT(opponents, public_only);
  EXPECT_EQ(ada_.Run("muster bulletin"), opponents);
  EXPECT_EQ(organiser_.Run("muster bulletin"), opponents);

  organiser_.Run("muster close --yes");
  EXPECT_THAT(ada_.Run("muster bulletin"),
              AllOf(public_only, HasSubstr("is closed"), Not(HasSubstr("Waiting on"))));
}

TEST_F(Bulletin, NoNameCanPingOrFormat) {
  const std::string name =
      "1. **a** _b_ ~~c~~ ||d|| `e` [f](http://g.example) <b>h</b> www.i.example :j: &amp; \\";
  Overwrite(folder_ / "name", name);
  organiser_.Run(
      "muster new \"$(<name)\" --preset storm-of-chaos --set seats.0.name=\"$(<name)\" "
      "--set seats.1.name='- @everyone <@123>'");
  organiser_.Run("muster do begin-turn --note $'one\\n# two\\n> @here```'");

  static const std::regex own_tags("</?(h2|h3|ul|li|p)>|<code>(#[0-9]+|[0-9a-f]{64})</code>");
  const std::string html = std::regex_replace(Html(), own_tags, "");
  static const std::regex seat_or_comment("(^|\n)<strong>[^<]*</strong>|<!-- message [^>]*>");
  EXPECT_THAT(std::regex_replace(html, seat_or_comment, ""), Not(HasSubstr("<")));
  EXPECT_THAT(Rendered(),
              AllOf(StartsWith(name + ": turn 1\n"), HasSubstr("\n" + name + ": "),
                    HasSubstr("- ＠everyone <＠123>"), HasSubstr("“one # two > ＠here```”")));
  // These mean something to Discord alone.
  EXPECT_THAT(organiser_.Run("muster bulletin"),
              AllOf(Not(HasSubstr("@")), Not(HasSubstr("||")), Not(HasSubstr(" :j"))));
}

TEST_F(Bulletin, SplitsAtTwoThousandCharactersAndLosesNothing) {
  StartCampaign();
  // With no space to break at: characters that count twice, and ones that need an escape.
  std::string note;
  for (int i = 0; i < 1500; ++i) note += "🎲*é";
  Overwrite(folder_ / "note", note);
  organiser_.Run("muster do begin-turn --note \"$(<note)\"");

  const int messages = std::stoi(ben_.Run("muster bulletin --json | jq '.messages | length'"));
  EXPECT_GE(messages, 4);
  std::string whole;
  for (int i = 1; i <= messages; ++i) {
    const std::string message = absl::StrCat("--message ", i);
    const int bytes =
        std::stoi(ben_.Run("muster bulletin " + message + " | iconv -t UTF-16LE | wc -c"));
    EXPECT_LE(bytes / 2 - 1, 2000) << message;
    whole += Rendered(message);
  }
  EXPECT_THAT(absl::StrReplaceAll(whole, {{"\n", ""}, {"…", ""}}), HasSubstr(note));
  EXPECT_THAT(ben_.Run("muster bulletin"),
              HasSubstr(absl::StrCat("\n<!-- message 2 of ", messages, " -->\n")));
}

TEST_F(Bulletin, RefusesATurnOrAMessageThatIsNotThere) {
  StartCampaign();
  EXPECT_THAT(ben_.Run("muster bulletin"), StartsWith("## Winter War: before the first turn\n"));
  ExpectFailure(ben_, "muster bulletin --turn 1", 1, HasSubstr("there has been no turn 1"));
  ExpectFailure(ben_, "muster bulletin --turn=-1", 1, HasSubstr("there has been no turn -1"));
  ExpectFailure(ben_, "muster bulletin --message 2", 1, HasSubstr("this bulletin has 1 message"));
}

}  // namespace
}  // namespace muster::e2e
