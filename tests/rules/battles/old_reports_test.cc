// A report that an earlier release stored has no game or author, and can still be answered.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "formats/archive.h"
#include "muster/ledger.h"
#include "rules/rulebook.h"
#include "store/memory/memory_store.h"
#include "support/requests.h"

namespace muster::test {
namespace {

// Two of its three games have counted, a win for each side. The Empire has reported a draw.
class AnOldReport : public testing::Test {
 protected:
  Session Import() const {
    std::ifstream file(MUSTER_SOURCE_DIR "/tests/frozen/format-1/team-mates.muster");
    const std::string archive(std::istreambuf_iterator<char>(file), {});
    const auto imported = Required(ledger_.Import("owner", {}, Required(ReadArchive(archive))));
    return Required(ledger_.Open("owner", imported.campaign().id()));
  }

  Session Player(const std::string& seat) const {
    v1::InviteRequest request;
    request.set_role(v1::ROLE_PLAYER);
    request.set_seat(seat);
    return Required(ledger_.Open(Required(referee_.Invite(request)).token(), ""));
  }

  // What came of it, or the reason for its refusal.
  static std::string Give(const Session& player, const std::string& line) {
    v1::SubmitRequest request;
    *request.add_submissions()->mutable_order() = OrderFrom("player", line);
    const absl::StatusOr<v1::SubmitResponse> reply = player.Submit(request);
    return reply.ok() ? reply->entries(0).summary() : AnswerOf(reply.status()).reason;
  }

  MemoryStore store_;
  Ledger ledger_{store_, rules::BuiltIn(), {.owner_token = "owner"}};
  Session referee_ = Import();
};

TEST_F(AnOldReport, IsConfirmedAsBefore) {
  EXPECT_THAT(Give(Player("chaos"), "confirm battle=altdorf"),
              testing::HasSubstr("Game 3 of 3 counts. The battle at Altdorf is drawn."));
}

TEST_F(AnOldReport, IsReplacedByAnyoneOfItsSeatWhoNamesItsGame) {
  const Session empire = Player("empire");
  EXPECT_EQ(Give(empire, "report battle=altdorf winner=empire"), "GAME_NEEDED");
  EXPECT_THAT(Give(empire, "report battle=altdorf game=3 winner=empire"),
              testing::HasSubstr("in place of the earlier report"));
  EXPECT_THAT(Give(Player("chaos"), "confirm battle=altdorf"),
              testing::HasSubstr("The Empire wins the battle at Altdorf."));
}

}  // namespace
}  // namespace muster::test
