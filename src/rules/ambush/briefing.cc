// The briefing: what happens only on the table, and the scoring, with this game's own numbers.

#include "absl/strings/str_join.h"
#include "rules/ambush/rules.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

class Briefing {
 public:
  explicit Briefing(v1::View& view)
      : table_(view, "briefing", "Briefing",
               {{"topic", v1::COLUMN_ROLE_TOPIC}, {"rule", v1::COLUMN_ROLE_DETAIL}},
               v1::TABLE_ROLE_BRIEFING) {}

  void Topic(const std::string& topic) {
    topic_ = topic;
    rules_ = 0;
  }

  template <typename... Pieces>
  void Rule(const Pieces&... pieces) {
    table_.Add(absl::StrCat(topic_, "/", ++rules_),
               {WordCell(topic_), TextCell(Capitalised(absl::StrCat(pieces...)))});
  }

 private:
  Table table_;
  std::string topic_;
  int rules_ = 0;
};

void AddArmiesLines(const GameView& game, const Board& board, Briefing& sheet) {
  const pb::Settings& rules = board.rules();
  sheet.Topic("the-armies");
  for (const pb::Army army : {kDefender, kAttacker}) {
    std::vector<std::string> forces;
    for (const std::string& seat : game.Seats()) {
      if (board.force(seat).army == army) forces.push_back(game.NameOf(seat));
    }
    const Morale morale = board.MoraleOf(army);
    // A campaign's side may share its name with a seat here, even one of the other army.
    const std::string who =
        rules.has_origin()
            ? absl::StrCat(army == kDefender ? "The defending" : "The attacking",
                           " army fights for ", board.NameOf(army),
                           ", and is played from the seats of ")
            : board.NameOf(army) + (army == kDefender ? " defends, with " : " attacks, with ");
    sheet.Rule(who, Listed(forces), ". It breaks on losing ", morale.breaks_at, " of its ",
               Count(morale.units, "unit"), ", and withdraws on losing ",
               Count(board.WithdrawsAt(army), "general"), ".");
  }
  sheet.Rule("A force has a general and up to ", Count(rules.force_points(), "point"),
             ", within the minimums and maximums for ", Grouped(rules.list_points()),
             ". No force breaks alone.");
  sheet.Topic("allies");
  sheet.Rule("A character orders only his own force, and his spells and items help only his own.");
  sheet.Rule("Units of allied forces may support each other in combat, but never form a brigade.");
}

void AddColumnLines(const pb::Settings& rules, Briefing& sheet) {
  sheet.Topic("the-column");
  sheet.Rule("Play along a table of ", rules.table_length_feet(), " by ", rules.table_width_feet(),
             " feet, with terrain that you agree on. It has ", Count(rules.sections(), "section"),
             " of equal length, numbered from 0 at the end that is the defenders' exit.");
  std::vector<std::string> zones;
  std::vector<std::string> screens;
  std::vector<std::string> anchors;  // Every zone but the first, if there is another.
  for (const pb::Zone& zone : rules.zones()) {
    if (!zones.empty() || rules.zones_size() == 1) anchors.push_back(zone.name());
    zones.push_back(zone.wagons() == 0 ? zone.name()
                                       : zone.name() + " with " + Count(zone.wagons(), "wagon"));
    if (zone.outriders() > 0)
      screens.push_back(absl::StrCat(zone.outriders(), " from ", zone.name()));
  }
  sheet.Rule("The defenders set up first, in marching order and at most ",
             Count(rules.abreast(), "unit"), " abreast: ", Listed(zones), ".");
  sheet.Rule("No zone takes more than ", rules.zone_share(), "/", rules.zone_share_of(),
             " of a force's units.");
  if (screens.empty()) return;
  sheet.Topic("outriders");
  sheet.Rule("Single units may ride out, but no machines or monsters: up to ", Listed(screens),
             ".");
  sheet.Rule("Each has two numbered tokens, one a bluff. Put every token within ", rules.token_cm(),
             " cm of a stand in ", Listed(anchors, "or"),
             ". Swap the real ones for their units once the attackers have deployed.");
  sheet.Rule(
      "An outrider keeps parallel to the column, and may make one full move forward a turn.");
  sheet.Rule("When it sees an enemy within ", rules.sight_cm(),
             " cm, or sees another outrider falling back, it moves on initiative straight for the "
             "table's long centre line instead, and then faces as it likes.");
}

void AddAmbushLines(const pb::Settings& rules, Briefing& sheet) {
  sheet.Topic("the-ambush");
  sheet.Rule("Each attacking force picks ", Count(rules.sections_per_force(), "adjacent section"),
             ". There it sets up its general and up to ", Count(rules.brigades(), "brigade"),
             " of at most ", Count(rules.brigade_units(), "unit"),
             ": on the table's edge, or in woods or buildings within ", rules.cover_cm(),
             " cm of it.");
  sheet.Rule(
      "The rest enter by those sections, on a successful order. A character on the table may "
      "give it, with the usual penalties. Or one who is still in reserve is put at the entry "
      "point, and brings a brigade on with him by one order.");
  sheet.Rule("The defenders go first if a real outrider sees an attacker within ", rules.sight_cm(),
             " cm. Otherwise the attackers do.");
  sheet.Topic("wagons");
  sheet.Rule("In its command phase a wagon may roll ", rules.wagon_move_cm(),
             " cm straight for the exit with no order, or instead take up to ",
             Count(rules.wagon_orders(), "order"), " by itself.");
  sheet.Rule(
      "Wagons cross terrain as chariots do, join no brigade, and are never driven back by "
      "shooting. They have no armour and do not fight.");
  sheet.Rule(
      "One hit takes a wagon off the table. A unit that is fighting troops cannot attack one.");
}

std::string GeneralsWorth(int times) {
  if (times == 0) return "nothing";
  return times == 1 ? "the same" : absl::StrCat(times, " times his");
}

void AddScoringLines(const pb::Settings& rules, Briefing& sheet) {
  sheet.Topic("victory-points");
  sheet.Rule("An enemy unit destroyed or character killed scores its points, and a general ",
             GeneralsWorth(rules.general_times()), ".");
  sheet.Rule("An enemy unit of ", rules.crippled_from_stands(),
             " or more stands cut to one scores half its points, rounded up to ",
             rules.crippled_rounding(), ".");
  std::vector<std::string> shares;
  for (const pb::Zone& zone : rules.zones()) {
    shares.push_back(absl::StrCat(zone.escape_percent(), "% from ", zone.name()));
  }
  sheet.Rule("A defending unit that does not fly, and leaves by the exit with ",
             rules.escape_stands(),
             " or more stands, scores a share of its points: ", Listed(shares),
             ". A general stays while any unit of his force is on the table.");
  sheet.Rule("At the end, each wagon taken scores by a D6, from 1 to 6: ",
             absl::StrJoin(rules.plunder(), ", "), ". A wagon that gets away scores nothing.");
  sheet.Rule(
      "The battle ends when an army breaks or withdraws, no defender is left on the table, "
      "or both armies agree. The higher score wins, and equal scores draw.");
}

}  // namespace

void RenderBriefing(const GameView& game, v1::View& view) {
  const Board board(game);
  Briefing sheet(view);
  AddArmiesLines(game, board, sheet);
  AddColumnLines(board.rules(), sheet);
  AddAmbushLines(board.rules(), sheet);
  AddScoringLines(board.rules(), sheet);
}

}  // namespace muster::rules::ambush
