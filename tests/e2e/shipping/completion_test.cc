// Completion in real shells at a terminal: keys are typed, and the test sees the words that result.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

std::string SessionOf(const std::string& shell) {
  if (shell == "fish") {
    return "fish --no-config --private --init-command 'muster completion fish | source; "
           "function fish_prompt; echo READY; end'";
  }
  if (shell == "zsh") return "ZDOTDIR=$PWD zsh -d -i";
  return "bash --rcfile bashrc -i";
}

class Completion : public Club, public ::testing::WithParamInterface<std::string> {
 protected:
  Completion() {
    Overwrite(folder_ / "bashrc", "source <(muster completion bash); PS1=READY");
    Overwrite(folder_ / ".zshrc",
              "autoload compinit; compinit -u; bindkey -e\n"
              "source <(muster completion zsh); PS1=READY");
  }

  // The words after `muster` once the keys are typed, with | after each. The line is then made the
  // arguments of a command that writes them down and ends the shell.
  std::string Typing(const Person& person, const std::string& keys) const {
    constexpr char kLineStart[] = "\x01";
    const auto shell =
        person.Start("exec env " + SessionOf(GetParam()), Process::Wiring::kTerminal);
    EXPECT_TRUE(shell->Await("READY")) << shell->so_far();
    shell->Type(
        absl::StrCat("muster ", keys, kLineStart, "exec sh -c 'printf \"%s|\" \"$@\" >words' \r"));
    shell->Finish();
    std::string words = ContentOf(folder_ / "words");
    std::filesystem::remove(folder_ / "words");
    return words;
  }
};

TEST_P(Completion, CompletesCommandsOptionsAndFilesWithNoLogin) {
  Overwrite(folder_ / "orders one.txt", "");
  EXPECT_EQ(Typing(ada_, "disp\tcom\t--att\tord\t"), "dispute|comment|--attach|orders one.txt|");
  EXPECT_EQ(Typing(ada_, "--json expo\t--format hl\t--format=js\t"),
            "--json|export|--format|hledger|--format=jsonl|");
}

TEST_P(Completion, CompletesVerbsKeysArmiesAndPlacesFromTheServer) {
  StartCampaign("--with reserves");
  BeginTurn();
  const std::string move = "do|move|army=swords-of-chaos|to=middle-mountains|";
  // Middenheim is on the map too, but out of this army's reach.
  EXPECT_EQ(Typing(ada_, "do mo\tar\tsw\tto=mid\t"), move);
  EXPECT_EQ(Typing(organiser_, "do mo\tar\tsw\tto=mid\t--as ch\t"), move + "--as|chaos|");
  EXPECT_EQ(Typing(ben_, "statement reserve:ch\t--campaign wi\t"),
            "statement|reserve:chaos|--campaign|winter-war|");
  EXPECT_EQ(Typing(organiser_, "new x --preset st\t--with weather,res\t"),
            "new|x|--preset|storm-of-chaos|--with|weather,reserves|");
  EXPECT_EQ(Typing(ben_, "template terr\t"), "template|territories|");
}

TEST_P(Completion, CompletesBattles) {
  StartCampaign();
  MarchOnMiddenheim();
  EXPECT_EQ(Typing(ada_, "scenario list \t"), "scenario|list|middenheim-turn-1|");
}

TEST_P(Completion, LeavesTheLineAloneWhenTheServerIsAway) {
  StartCampaign();
  StopServer();
  EXPECT_EQ(Typing(ada_, "table arm\t"), "table|arm|");
}

TEST_P(Completion, MembersTextStaysText) {
  const std::string text = "a $(touch run) `touch run`; b's \"c\" !! * \\d:e";
  Overwrite(folder_ / "text", text);
  StartCampaign();
  organiser_.Run("muster invite spectator --name \"$(<text)\"");
  EXPECT_EQ(Typing(organiser_, "revoke spec\t"), "revoke|spectator|");

  // The server's values are ids, but the config file's are whatever stands in it.
  std::string login = absl::StrCat("\n[[login]]\nlink = 'muster://", address_, "/");
  for (const char byte : text) absl::StrAppend(&login, "%", absl::Hex(byte));
  Overwrite(ben_.config_file(), ContentOf(ben_.config_file()) + login + "#token'\n");
  for (const char* keys : {"use a\t", "use 'a\t", "use \"a\t"}) {
    EXPECT_EQ(Typing(ben_, keys), "use|" + text + "|") << keys;
  }
  EXPECT_FALSE(std::filesystem::exists(folder_ / "run"));
}

INSTANTIATE_TEST_SUITE_P(In, Completion, ::testing::Values("bash", "zsh", "fish"),
                         [](const auto& shell) { return shell.param; });

}  // namespace
}  // namespace muster::e2e
