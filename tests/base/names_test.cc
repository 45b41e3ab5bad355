#include <gtest/gtest.h>

#include "base/name_lookup.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster {
namespace {

std::vector<Named> Places() {
  return {{"praag", "Praag"},
          {"karak-kadrin", "Slayer Keep"},
          {"old-mill", "The Mill"},
          {"new-mill", "The Mill"}};
}

v1::Refusal MissOf(const std::string& typed) {
  return DetailOf(MatchName(typed, Places(), "place").status());
}

TEST(Names, GiveIds) {
  EXPECT_EQ(IdFrom("Vardek Crom's Hörde"), "vardek-croms-horde");
  EXPECT_EQ(IdFrom("  1st / Army -- of_Reikland! "), "1st-army-of-reikland");
  EXPECT_EQ(IdFrom("Войско Кислева"), "воиско-кислева");
  EXPECT_EQ(IdFrom("?!"), "");
  EXPECT_EQ(IdFrom("caf\xC3"), "");
}

TEST(Names, AnIdIsItsOwnId) {
  for (const char* name : {"Straße", "İstanbul", "ﬁrst Ⅷ", "한국", "ǅ"}) {
    EXPECT_EQ(IdFrom(IdFrom(name)), IdFrom(name)) << name;
  }
}

TEST(Names, CollisionsGetASuffix) {
  EXPECT_EQ(FreeId("host", [](const std::string&) { return false; }), "host");
  EXPECT_EQ(FreeId("host", [](const std::string& id) { return id == "host" || id == "host-2"; }),
            "host-3");
}

TEST(Names, MatchWhateverTheCaseAccentsAndSpaces) {
  EXPECT_TRUE(SameName("Karak Kädrin", "karakkadrin"));
  EXPECT_FALSE(SameName("Karak Kadrin", "Karak Kadrin 2"));
  for (const char* typed : {"karak-kadrin", "KARAK KÄDRIN", "slayer_keep"}) {
    EXPECT_EQ(MatchName(typed, Places(), "place").value_or(""), "karak-kadrin");
  }
}

TEST(Names, AMissGetsASuggestion) {
  EXPECT_EQ(MissOf("prag").sentence(), "there is no place called \"prag\"");
  EXPECT_EQ(MissOf("prag").hint(), "praag");
  EXPECT_EQ(MissOf("kadrin").hint(), "karak-kadrin");
  EXPECT_EQ(MissOf("altdorf").hint(), "one of praag, karak-kadrin, old-mill, new-mill");
  EXPECT_EQ(DetailOf(MatchName("foo", {{"army"}, {"to"}}, "field").status()).hint(),
            "one of army, to");
  EXPECT_EQ(MissOf("").reason(), "UNKNOWN_NAME");
  EXPECT_EQ(MissOf("the mill").reason(), "AMBIGUOUS_NAME");
  EXPECT_EQ(MissOf("the mill").hint(), "old-mill or new-mill");
}

TEST(Names, TextThatCouldPoisonALogOrATerminalIsRefused) {
  EXPECT_TRUE(CheckNote("two\r\nlines\twith a tab, and é", "it").ok());
  EXPECT_FALSE(CheckName("two\nlines", "it").ok());
  // Cut short, overlong, a surrogate, an escape, and a right-to-left override with its end.
  for (const char* text : {"caf\xC3", "\xC0\xAF", "\xED\xA0\x80", "\x1B[2J", "\u202E\u202C"}) {
    EXPECT_EQ(DetailOf(CheckNote(text, "it")).reason(), "BAD_TEXT");
  }
  EXPECT_TRUE(CheckName(std::string(limits::kNameBytes, 'a'), "it").ok());
  EXPECT_EQ(DetailOf(CheckName(std::string(limits::kNameBytes + 1, 'a'), "it")).reason(),
            "TOO_LONG");
}

TEST(Names, QuotingMakesAnyBytesSafe) {
  EXPECT_EQ(Quoted("a\x1B\xFF"), "\"a\uFFFD\uFFFD\"");
  EXPECT_EQ(Quoted(std::string(61, 'a')), "\"" + std::string(60, 'a') + "...\"");
  std::string wide;
  for (int i = 0; i < 100; ++i) wide += "€";
  EXPECT_TRUE(CheckNote(Quoted(wide), "it").ok());
}

TEST(NearMisses, AreOfferedOnlyForASlipOfTheFingers) {
  const std::vector<std::string> verbs = {"hold", "move", "rule", "retreat", "fortify"};
  for (const char* other : {"roll", "note", "repeal"})
    EXPECT_EQ(NearMiss(other, verbs), std::nullopt) << other;
  EXPECT_EQ(NearMiss("hlod", verbs), "hold");
  EXPECT_EQ(NearMiss("mve", verbs), "move");
  EXPECT_EQ(NearMiss("retraet", verbs), "retreat");
  EXPECT_EQ(NearMiss("fortfi", verbs), "fortify");
}

}  // namespace
}  // namespace muster
