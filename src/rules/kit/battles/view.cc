// The battles table, the battle sheets, and who owes a report.

#include "absl/strings/str_join.h"
#include "base/words.h"
#include "rules/kit/battles/infirmary.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/drawing.h"

namespace muster::rules::battles {
namespace {

std::string StatusOf(const Battle& battle) {
  if (battle.decided()) return "decided";
  if (!battle.report) return battle.carried_in > 0 ? "carried" : "to-play";
  return battle.report->contested ? "contested" : "reported";
}

v1::Cell SidesCell(const Scene& scene, const std::vector<Side>& sides) {
  std::vector<std::string> ids;
  std::vector<std::string> names;
  for (const Side& side : sides) {
    ids.push_back(side.seat);
    if (TeamOf(sides, side.seat).front() == side.seat) {
      names.push_back(TeamInWords(scene, sides, side.seat));
    }
  }
  return IdCell(absl::StrJoin(ids, " "), Capitalised(absl::StrJoin(names, " v ")));
}

v1::Cell WinnerCell(const Scene& scene, const std::vector<Side>& sides, const std::string& winner) {
  if (winner.empty()) return WordCell(kDraw);
  const std::vector<std::string> team = TeamOf(sides, winner);
  if (team.size() == 1) return SeatCell(scene, winner);
  return IdCell(absl::StrJoin(team, " "), Capitalised(TeamInWords(scene, sides, winner)));
}

v1::Cell DueCell(const Scene& scene, const Battle& battle) {
  if (!battle.due) return {};
  const std::string day = absl::FormatTime("%Y-%m-%d", *battle.due, absl::UTCTimeZone());
  return IdCell(day, !battle.decided() && IsPast(scene, battle.due) ? day + " (overdue)" : "");
}

void DrawBattles(const Scene& scene, const State& state, v1::View& view) {
  Table table(view, "battles", "Battles",
              {"id", "turn", "at", "sides", "games", "status", "winner", "basis", "due"});
  table.Timed("due");
  for (const PastBattle& battle : state.past.items()) {
    table.Add(battle.id, {TextCell(battle.id),
                          NumberCell(battle.turn),
                          PlaceCell(scene, battle.place),
                          SidesCell(scene, battle.sides),
                          NumberCell(battle.games),
                          WordCell("settled"),
                          WinnerCell(scene, battle.sides, battle.winner),
                          WordCell(EnumId(battle.basis)),
                          {}});
  }
  for (const Battle& battle : state.open) {
    table.Add(battle.id,
              {TextCell(battle.id), NumberCell(battle.turn), PlaceCell(scene, battle.place),
               SidesCell(scene, battle.sides), NumberCell(battle.games), WordCell(StatusOf(battle)),
               battle.decided() ? WinnerCell(scene, battle.sides, battle.Winner()) : v1::Cell(),
               WordCell(battle.decided() ? EnumId(battle.basis) : ""), DueCell(scene, battle)});
  }
}

void BriefOnGame(const Scene& scene, const Battle& battle, const std::string& item,
                 const Result& game, Sheet& sheet) {
  sheet.push_back({"", item, Capitalised(ResultInWords(scene, battle, PublicPartOf(game)))});
  for (const auto& [seat, fallen] : game.fallen) {
    std::vector<std::string> items;
    for (const Fallen& some : fallen) {
      items.push_back(scene.parts().Find<Infirmary>()->InWords(some));
    }
    sheet.push_back({seat, item + "-fallen", Listed(items), std::nullopt, Only(seat)});
  }
}

Sheet SheetOf(const Scene& scene, const Battle& battle) {
  Sheet sheet;
  scene.host().Brief(scene, battle, sheet);
  for (const Module* module : scene.parts().modules()) module->Brief(scene, battle, sheet);
  for (const Volunteer& volunteer : battle.volunteers) {
    sheet.push_back({volunteer.seat, "volunteer", volunteer.player});
  }
  for (const auto& [seat, games] : battle.games_proposed) {
    sheet.push_back({seat, "games", "Asks for " + Count(games, "game")});
  }
  for (size_t game = 0; game < battle.counted.size(); ++game) {
    BriefOnGame(scene, battle, absl::StrCat("game-", game + 1), battle.counted[game], sheet);
  }
  if (battle.report) BriefOnGame(scene, battle, "report", battle.report->result, sheet);
  return sheet;
}

void DrawSheets(const Scene& scene, const State& state, v1::View& view) {
  Table table(view, "sheets", "Battle sheets", {"battle", "seat", "item", "points", "detail"});
  table.Headline();
  for (const Battle& battle : state.open) {
    // A key counts only the lines of its own seat and item, so a secret line moves no other's.
    std::map<std::string, int> seen;
    for (const SheetLine& line : SheetOf(scene, battle)) {
      const std::string key = absl::StrCat(battle.id, "/", line.seat, "/", line.item);
      table.Add(absl::StrCat(key, "/", ++seen[key]),
                {TextCell(battle.id), SeatCell(scene, line.seat),
                 battle.Involves(line.item) ? ArmyCell(scene, line.item) : WordCell(line.item),
                 line.points ? NumberCell(*line.points) : v1::Cell(), TextCell(line.detail)},
                line.audience);
    }
  }
}

void AwaitBattle(const Scene& scene, const Battle& battle, v1::View& view) {
  const std::string title = absl::StrCat(TitleOf(scene, battle), " (", battle.id, ")");
  const auto await = [&](const std::string& seat, const std::string& what,
                         std::initializer_list<const char*> verbs) {
    ShowDue(scene, battle.due, Await(view, seat, what + title, verbs));
  };
  if (battle.report && battle.report->contested) {
    return await("", "settle the contested report of ", {"accept", "rule"});
  }
  for (const Side& side : battle.sides) {
    if (!battle.report) {
      await(side.seat, "play and report ", {"report"});
    } else if (!battle.report->agreed.contains(side.seat)) {
      await(side.seat, "confirm or contest the report of ", {"confirm", "contest"});
    }
  }
}

}  // namespace

void Battles::DrawWaiting(const Scene& scene, v1::View& view) const {
  for (const Battle& battle : open()) {
    if (!battle.decided()) AwaitBattle(scene, battle, view);
  }
}

void Battles::Draw(const Scene& scene, v1::View& view) const {
  DrawBattles(scene, state(), view);
  DrawSheets(scene, state(), view);
  for (const Battle& battle : open()) {
    v1::Mark& mark = *view.mutable_map()->add_marks();
    mark.set_id(battle.id);
    mark.set_kind("battle");
    mark.set_name(Capitalised(TitleOf(scene, battle)));
    mark.set_place(battle.place);
    mark.set_badge(Titled(StatusOf(battle)));
    *mark.mutable_audience() = Everyone();
  }
}

}  // namespace muster::rules::battles
