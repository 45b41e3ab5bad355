// Text files that were not saved as UTF-8, through every command that reads one.
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

struct SavedName {
  const char* encoding;
  const char* bytes;
  const char* name;

  friend void PrintTo(const SavedName& saved, std::ostream* out) { *out << saved.encoding; }
};

class Encodings : public Club, public ::testing::WithParamInterface<SavedName> {
 protected:
  // The name goes between `before` and `after`, on line 2.
  void Save(const std::string& file, const std::string& before, const std::string& after) {
    Overwrite(folder_ / file, before + GetParam().bytes + after);
  }

  // It is refused as it stands, and then works with --encoding.
  std::string RunOnceNamed(const std::string& line) {
    ExpectFailure(organiser_, line, 1,
                  AllOf(HasSubstr("line 2 is not UTF-8 text"), HasSubstr("ambiguous"),
                        HasSubstr("--encoding")));
    ExpectFailure(organiser_, line + " --encoding klingon", 2,
                  HasSubstr("there is no encoding called \"klingon\""));
    return organiser_.Run(line + " --encoding " + GetParam().encoding);
  }
};

TEST_P(Encodings, ARosterAScriptAndATurnSheetKeepTheirLetters) {
  StartCampaign("--with casualties");
  const auto named = HasSubstr(GetParam().name);
  Save("list.csv", "name,models,points\n", ",10,2000\n");
  RunOnceNamed("muster roster import reikland list.csv --yes");
  EXPECT_THAT(ben_.Run("muster roster show reikland "), named);

  Save("turn.csv", "verb,dice,note\nbegin-turn,3 4 1 1 6 1,", "\n");
  EXPECT_THAT(organiser_.Try("muster do --file turn.csv --json").out,
              HasSubstr(R"("reason":"AMBIGUOUS_ENCODING")"));
  EXPECT_THAT(RunOnceNamed("muster do --file turn.csv"), named);

  Save("orders.txt", "# Orders\npass --as chaos --note '", "'\n");
  EXPECT_THAT(RunOnceNamed("muster do --file orders.txt"), named);
}

TEST_P(Encodings, TablesAndSettingsFilesKeepTheirLetters) {
  StartCampaign();
  Save("seats.csv", "id,name\nempire,", "\nchaos,Chaos\n");
  RunOnceNamed("muster new Table --preset storm-of-chaos --table seats.csv");
  EXPECT_THAT(organiser_.Run("muster settings"), HasSubstr(GetParam().name));

  Save("war.toml", "system = 'storm'\nseats = [{ id = 'empire', name = '",
       "' }, { id = 'chaos', name = 'Chaos' }]\n");
  RunOnceNamed("muster new File --file war.toml");
  EXPECT_THAT(organiser_.Run("muster settings"), HasSubstr(GetParam().name));
}

TEST_P(Encodings, AScenariosFileIsDecodedBeforeItIsSent) {
  StartCampaign();
  BeginTurn();
  ada_.Run("muster do move army=swords-of-chaos to=praag --dice 4");
  Save("pass.toml", "system = 'ambush'\n# ", "\n");
  const std::string line = "muster scenario new praag --file pass.toml";
  ExpectFailure(organiser_, line, 1, HasSubstr("pass.toml: line 2 is not UTF-8 text"));
  // The file is now read, so the refusal is of the battle, which has not happened.
  ExpectFailure(organiser_, line + " --encoding " + GetParam().encoding, 1,
                AllOf(HasSubstr("battle"), Not(HasSubstr("UTF-8"))));
}

INSTANTIATE_TEST_SUITE_P(CodePages, Encodings,
                         ::testing::Values(SavedName{"windows-1250", "\xA3owcy", "Łowcy"},
                                           SavedName{"windows-1252", "Bretonnie \xE9",
                                                     "Bretonnie é"}));

}  // namespace
}  // namespace muster::e2e
