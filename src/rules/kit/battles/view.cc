// The battles table, the battle sheets, and who owes a report.

#include "absl/strings/str_join.h"
#include "rules/kit/battles/players.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/common/member_names.h"
#include "rules/kit/hooks/casualty_rules.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

constexpr char kReportItem[] = "report";

bool IsOverdue(const GameView& game, const Battle& battle) {
  return battle.due && !battle.decided() && IsPast(game, battle.due);
}

std::string StatusOf(const Battle& battle) {
  if (battle.decided()) return "decided";
  if (battle.reports.empty()) return battle.carried_in > 0 ? "carried" : "to-play";
  return std::ranges::any_of(battle.reports, &Report::contested) ? "contested" : "reported";
}

v1::Cell SidesCell(const GameView& game, const std::vector<Side>& sides) {
  std::vector<std::string> ids(sides.size());
  std::ranges::transform(sides, ids.begin(), &Side::seat);
  return ListCell(ids, Capitalised(SidesInWords(game, sides)));
}

v1::Cell WinnerCell(const GameView& game, const std::vector<Side>& sides,
                    const std::string& winner) {
  if (winner.empty()) return WordCell(kDraw);
  const std::vector<std::string> team = TeamOf(sides, winner);
  if (team.size() == 1) return SeatCell(game, winner);
  return ListCell(team, Capitalised(TeamInWords(game, sides, winner)));
}

v1::Cell DueCell(const GameView& game, const Battle& battle) {
  if (!battle.due) return {};
  const std::string day = absl::FormatTime("%Y-%m-%d", *battle.due, absl::UTCTimeZone());
  return IdCell(day, IsOverdue(game, battle) ? day + " (overdue)" : "");
}

void RenderBattles(const GameView& game, const State& state, v1::View& view) {
  std::vector<Column> columns = {column::kId,
                                 column::kTurn,
                                 column::kAt,
                                 {"sides", v1::COLUMN_ROLE_SIDES},
                                 NumberColumn("games"),
                                 column::kStatus,
                                 {"winner", v1::COLUMN_ROLE_WINNER},
                                 "basis",
                                 {"due", v1::COLUMN_ROLE_DUE}};
  const bool games = AreGames(game);
  if (games) {
    columns[1].title = "Round";
    columns[2].title = "Stake";
    columns.push_back(column::kDetail);
  }
  Table table(view, "battles", games ? "Games" : "Battles", columns, v1::TABLE_ROLE_BATTLES);
  table.Timed("due");
  for (const PastBattle& battle : state.past.items()) {
    v1::Row& row = table.Add(
        battle.id, {TextCell(battle.id),
                    NumberCell(battle.turn),
                    PlaceCell(game, battle.place),
                    SidesCell(game, battle.sides),
                    NumberCell(battle.games),
                    WordCell("settled"),
                    battle.is_void() ? v1::Cell() : WinnerCell(game, battle.sides, battle.winner),
                    WordCell(EnumId(battle.basis)),
                    {}});
    if (games) *row.add_cells() = TextCell(MarginInWords(game, battle.grade, battle.scores));
    row.set_state(v1::ROW_STATE_SETTLED);
  }
  for (const Battle& battle : state.open) {
    v1::Row& row = table.Add(
        battle.id,
        {TextCell(battle.id), NumberCell(battle.turn), PlaceCell(game, battle.place),
         SidesCell(game, battle.sides), NumberCell(battle.games), WordCell(StatusOf(battle)),
         battle.decided() && battle.basis != pb::BASIS_VOID
             ? WinnerCell(game, battle.sides, battle.Winner())
             : v1::Cell(),
         WordCell(battle.decided() ? EnumId(battle.basis) : ""), DueCell(game, battle)});
    if (games) row.add_cells();
    if (IsOverdue(game, battle)) row.set_state(v1::ROW_STATE_OVERDUE);
  }
}

void AddGameToSheet(const GameView& game, const Battle& battle, const std::string& item,
                    const std::string& heading, const Result& result, BattleSheet& sheet) {
  sheet.push_back(
      {"", item, Capitalised(heading + ResultInWords(game, battle, PublicPartOf(result)))});
  for (const auto& [seat, fallen] : result.fallen) {
    std::vector<std::string> items;
    for (const Fallen& some : fallen) {
      items.push_back(game.hooks().casualty_rules->InWords(some));
    }
    sheet.push_back(
        {seat, item + "-fallen", Capitalised(heading) + Listed(items), std::nullopt, Only(seat)});
  }
}

std::string HeadingOf(const GameView& game, const Battle& battle, const Report& report) {
  if (!IsNumbered(battle, report)) return "";
  const Result& result = report.result;
  return absl::StrCat(
      "game ", result.game_number, ", by ",
      result.author.empty() ? game.NameOf(report.seat) : MemberName(game, result.author), ": ");
}

BattleSheet SheetOf(const GameView& game, const Battle& battle) {
  BattleSheet sheet;
  game.hooks().battle_rules->AddToBattleSheet(game, battle, sheet);
  for (const Module* module : game.hooks().modules) module->AddToBattleSheet(game, battle, sheet);
  for (const Volunteer& volunteer : battle.volunteers) {
    sheet.push_back({volunteer.seat, "volunteer", MemberName(game, volunteer.player)});
  }
  for (const auto& [seat, games] : battle.games_proposed) {
    sheet.push_back({seat, "games", "Asks for " + Count(games, "game")});
  }
  for (const Result& result : battle.counted) {
    AddGameToSheet(game, battle, absl::StrCat("game-", result.game_number), "", result, sheet);
  }
  for (const Report& report : battle.reports) {
    AddGameToSheet(game, battle, kReportItem, HeadingOf(game, battle, report), report.result,
                   sheet);
  }
  return sheet;
}

void RenderSheets(const GameView& game, const State& state, v1::View& view) {
  Table table(view, "sheets", "Battle sheets",
              {column::kBattle,
               column::kSeat,
               {"item", v1::COLUMN_ROLE_NAME},
               column::kPoints,
               column::kDetail},
              v1::TABLE_ROLE_BATTLE_SHEETS);
  if (!AreGames(game)) table.Headline();
  for (const Battle& battle : state.open) {
    // A key counts only the lines of its own seat and item, so a secret line moves no other's.
    std::map<std::string, int> seen;
    for (const SheetLine& line : SheetOf(game, battle)) {
      const std::string key = absl::StrCat(battle.id, "/", line.seat, "/", line.item);
      v1::Row& row =
          table.Add(absl::StrCat(key, "/", ++seen[key]),
                    {TextCell(battle.id), SeatCell(game, line.seat),
                     battle.Involves(line.item) ? ArmyCell(game, line.item) : WordCell(line.item),
                     line.points ? NumberCell(*line.points) : v1::Cell(), TextCell(line.detail)},
                    line.audience);
      if (line.seat.empty() && line.item == kReportItem) row.set_state(v1::ROW_STATE_REPORTED);
    }
  }
}

void AwaitBattle(const GameView& game, const Battle& battle, v1::View& view) {
  const auto await = [&](const std::string& seat, const std::string& what,
                         std::initializer_list<const char*> verbs) {
    v1::Waiting& waiting = Await(view, seat, what, verbs);
    ShowDue(game, battle.due, Prefill(waiting, "battle", battle.id));
  };
  if (battle.reports.empty() && game.hooks().battle_rules->TakesReports()) {
    for (const Side& side : battle.sides) {
      await(side.seat,
            "play and report " +
                (AreGames(game) ? "a game against " + OpponentsInWords(game, battle, side.seat)
                                : TitleOf(game, battle)),
            {"report"});
    }
  }
  for (const Report& report : battle.reports) {
    const std::string title = GameTitleOf(game, battle, report);
    if (report.contested) {
      await("", "settle the contested report of " + title, {"accept", "rule"});
      continue;
    }
    for (const Side& side : battle.sides) {
      if (report.agreed.contains(side.seat)) continue;
      const std::string what =
          AreGames(game) ? absl::StrCat(Possessive(game.NameOf(report.seat)), " report of ",
                                        ResultInWords(game, battle, PublicPartOf(report.result)))
                         : "the report of " + title;
      await(side.seat, "confirm or contest " + what, {"confirm", "contest"});
    }
  }
}

void OfferNumberOfGames(const GameView& game, const Battle& battle, v1::View& view) {
  if (battle.begun()) return;
  for (const Side& side : battle.sides) {
    const auto own = battle.games_proposed.find(side.seat);
    std::set<int> offered;
    for (const auto& [seat, games] : battle.games_proposed) {
      if (own == battle.games_proposed.end() || own->second != games) offered.insert(games);
    }
    for (const int games : offered) {
      const std::string what =
          absl::StrCat("agree to play ", TitleOf(game, battle), " as ", Count(games, "game"));
      Prefill(Prefill(AddOffer(view, side.seat, what, {"agree-games"}), "battle", battle.id),
              "games", absl::StrCat(games));
    }
  }
}

}  // namespace

void Battles::RenderWaiting(const GameView& game, v1::View& view) const {
  for (const Battle& battle : open()) {
    if (battle.decided()) continue;
    AwaitBattle(game, battle, view);
    OfferNumberOfGames(game, battle, view);
  }
}

void Battles::Render(const GameView& game, v1::View& view) const {
  RenderBattles(game, state(), view);
  RenderSheets(game, state(), view);
  RenderPlayers(game, view);
  for (const Battle& battle : open()) {
    if (battle.place.empty()) continue;
    v1::Mark& mark = *view.mutable_map()->add_marks();
    mark.set_id(battle.id);
    mark.set_kind("battle");
    mark.set_name(Capitalised(TitleOf(game, battle)));
    mark.set_place(battle.place);
    mark.set_badge(Titled(StatusOf(battle)));
    *mark.mutable_audience() = Everyone();
  }
}

}  // namespace muster::rules::battles
