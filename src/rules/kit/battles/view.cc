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
  if (battle.reports.empty()) return battle.carried_in > 0 ? "carried" : "to-play";
  return std::ranges::any_of(battle.reports, &Report::contested) ? "contested" : "reported";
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
                 const std::string& heading, const Result& game, Sheet& sheet) {
  sheet.push_back(
      {"", item, Capitalised(heading + ResultInWords(scene, battle, PublicPartOf(game)))});
  for (const auto& [seat, fallen] : game.fallen) {
    std::vector<std::string> items;
    for (const Fallen& some : fallen) {
      items.push_back(scene.parts().Find<Infirmary>()->InWords(some));
    }
    sheet.push_back(
        {seat, item + "-fallen", Capitalised(heading) + Listed(items), std::nullopt, Only(seat)});
  }
}

std::string HeadingOf(const Battle& battle, const Report& report) {
  if (!IsNumbered(battle, report)) return "";
  const Result& game = report.result;
  return absl::StrCat("game ", game.game, ", by ", game.author.empty() ? report.seat : game.author,
                      ": ");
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
  for (const Result& game : battle.counted) {
    BriefOnGame(scene, battle, absl::StrCat("game-", game.game), "", game, sheet);
  }
  for (const Report& report : battle.reports) {
    BriefOnGame(scene, battle, "report", HeadingOf(battle, report), report.result, sheet);
  }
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
  const auto await = [&](const std::string& seat, const std::string& what,
                         std::initializer_list<const char*> verbs) {
    ShowDue(scene, battle.due, Await(view, seat, absl::StrCat(what, " (", battle.id, ")"), verbs));
  };
  if (battle.reports.empty()) {
    for (const Side& side : battle.sides) {
      await(side.seat, "play and report " + TitleOf(scene, battle), {"report"});
    }
  }
  for (const Report& report : battle.reports) {
    const std::string title = GameTitleOf(scene, battle, report);
    if (report.contested) {
      await("", "settle the contested report of " + title, {"accept", "rule"});
      continue;
    }
    for (const Side& side : battle.sides) {
      if (report.agreed.contains(side.seat)) continue;
      await(side.seat, "confirm or contest the report of " + title, {"confirm", "contest"});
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
