#include "formats/bulletin.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "formats/bulletin_markdown.h"
#include "formats/news_text.h"
#include "muster/books.h"
#include "text/english.h"

namespace muster {
namespace bulletin {
namespace {

using Lines = std::vector<std::string>;
using markdown::Plain;

std::string CellText(const v1::Cell& cell) {
  if (!cell.label().empty()) return Plain(cell.label());
  return cell.has_number() ? Grouped(cell.number()) : Plain(cell.text());
}

std::string SeatInBold(const v1::View& view, const std::string& id) {
  const std::string players = PlayersInBrackets(view, id);
  return absl::StrCat("**", Plain(SeatTitle(view, id)), "**", players.empty() ? "" : " ",
                      Plain(players));
}

Lines FactLines(const BulletinData& data) {
  Lines lines;
  if (data.view.has_ended()) lines.push_back("- **" + Plain(data.view.ending()) + "**");
  if (data.campaign.closed()) lines.emplace_back("- The campaign is closed.");
  for (const v1::Fact& fact : data.view.facts()) {
    // An account's balance is listed under Totals.
    const auto repeats = [&](const v1::Balance& each) {
      return absl::EqualsIgnoreCase(each.title(), fact.title());
    };
    if (std::ranges::any_of(data.closing, repeats)) continue;
    lines.push_back(absl::StrCat("- ", Plain(fact.title()), ": ", CellText(fact.value())));
  }
  return lines;
}

Lines EntryLines(const BulletinData& data) {
  Lines lines;
  int voided = 0;
  int secret = 0;
  for (const v1::ShownEntry& entry : data.entries) {
    if (entry.has_voided()) {
      ++voided;
    } else if (entry.hidden()) {
      ++secret;
    } else if (const std::string text = Plain(NewsText(entry)); !text.empty()) {
      lines.push_back(absl::StrCat("- `#", entry.number(), "` ", text));
    }
  }
  std::vector<std::string> left_out;
  if (secret > 0) left_out.push_back(Count(secret, "secret entry", "secret entries"));
  if (voided > 0) left_out.push_back(Count(voided, "void entry", "void entries"));
  if (!left_out.empty()) lines.push_back("- Not shown: " + Listed(left_out) + ".");
  return lines;
}

std::string HoldingText(const v1::Balance& balance, const v1::Seat& seat) {
  if (balance.unit() == v1::UNIT_CURRENCY) {
    const std::string whose = Capitalised(Possessive(seat.name())) + " ";
    return absl::StrCat(Grouped(balance.amount()), " ",
                        Plain(std::string(absl::StripPrefix(balance.title(), whose))));
  }
  const std::string unit = " " + UnitNameOf(balance);
  return absl::StrCat(Plain(Capitalised(balance.title())), " ", Grouped(balance.amount()),
                      balance.title().ends_with(unit) ? "" : unit);
}

Lines Totals(const BulletinData& data) {
  Lines lines;
  for (const v1::Seat& seat : data.view.seats()) {
    std::vector<std::string> holdings;
    for (const v1::Balance& now : data.closing) {
      if (now.seat() != seat.id()) continue;
      const auto before = std::ranges::find(data.opening, now.account(), &v1::Balance::account);
      const int64_t change = now.amount() - (before == data.opening.end() ? 0 : before->amount());
      if (now.amount() == 0 && change == 0 && now.account().starts_with("army:")) continue;
      std::string& holding = holdings.emplace_back(HoldingText(now, seat));
      if (change != 0 && data.view.turn() > 0) absl::StrAppend(&holding, " (", Signed(change), ")");
    }
    if (holdings.empty()) continue;
    lines.push_back(
        absl::StrCat("- ", SeatInBold(data.view, seat.id()), ": ", absl::StrJoin(holdings, "; ")));
  }
  return lines;
}

// A table that gives ranks, as far as a reader will look.
Lines Ranking(const v1::View& view, v1::TableRole role, v1::ColumnRole who) {
  constexpr int kMostListed = 20;
  const auto table = std::ranges::find(view.tables(), role, &v1::Table::role);
  if (table == view.tables().end()) return {};
  Lines lines;
  for (const v1::Row& row : table->rows()) {
    const v1::Cell& rank = CellOf(*table, row, v1::COLUMN_ROLE_RANK);
    if (!rank.has_number() || std::ssize(lines) == kMostListed) break;
    const std::string name = who == v1::COLUMN_ROLE_SEAT
                                 ? SeatInBold(view, row.key())
                                 : absl::StrCat("**", CellText(CellOf(*table, row, who)), "**");
    lines.push_back(
        absl::StrCat("- ", Ordinal(rank.number()), ": ", name, ", ",
                     Count(CellOf(*table, row, v1::COLUMN_ROLE_SCORE).number(), "point")));
  }
  return lines;
}

// Every game with battles has this table, and a battle stays in it once it has a winner.
Lines Battles(const v1::View& view) {
  const auto table = std::ranges::find(view.tables(), v1::TABLE_ROLE_BATTLES, &v1::Table::role);
  if (table == view.tables().end()) return {};
  Lines lines;
  for (const v1::Row& row : table->rows()) {
    const auto cell = [&](v1::ColumnRole role) { return CellText(CellOf(*table, row, role)); };
    if (!cell(v1::COLUMN_ROLE_WINNER).empty()) continue;
    std::string line = "- " + cell(v1::COLUMN_ROLE_SIDES);
    if (!cell(v1::COLUMN_ROLE_PLACE).empty())
      absl::StrAppend(&line, view.open_play() ? " for " : " at ", cell(v1::COLUMN_ROLE_PLACE));
    absl::StrAppend(&line, ": ", cell(v1::COLUMN_ROLE_STATUS));
    if (!cell(v1::COLUMN_ROLE_DUE).empty())
      absl::StrAppend(&line, ", due ", cell(v1::COLUMN_ROLE_DUE));
    lines.push_back(line);
  }
  return lines;
}

std::string BattlesHeading(const BulletinData& data) {
  const auto table =
      std::ranges::find(data.view.tables(), v1::TABLE_ROLE_BATTLES, &v1::Table::role);
  if (table == data.view.tables().end()) return "";
  return table->title() + (data.is_present ? " to play" : " left to play");
}

Lines WaitingLines(const BulletinData& data) {
  if (!data.is_present || data.campaign.closed()) return {};
  Lines lines;
  for (const v1::Waiting& waiting : data.view.waiting()) {
    std::string line =
        absl::StrCat("- ", SeatInBold(data.view, waiting.seat()), ", to ", Plain(waiting.what()));
    if (waiting.has_due()) {
      absl::StrAppend(
          &line, waiting.overdue() ? " (overdue since " : " (due ",
          absl::FormatTime("%Y-%m-%d %H:%M UTC)", absl::FromUnixSeconds(waiting.due().seconds()),
                           absl::UTCTimeZone()));
    }
    lines.push_back(line);
  }
  return lines;
}

std::string Title(const BulletinData& data) {
  if (!data.view.turn_title().empty()) {
    return absl::StrCat(Plain(data.campaign.campaign().name()), ": ",
                        Plain(data.view.turn_title()));
  }
  const int turn = data.view.turn();
  return absl::StrCat(Plain(data.campaign.campaign().name()), ": ",
                      turn == 0 ? "before the first turn" : absl::StrCat("turn ", turn));
}

std::string Fingerprint(const v1::Head& head) {
  return absl::StrCat("Fingerprint at entry ", head.number(), ": `",
                      absl::BytesToHexString(head.hash()), "`");
}

}  // namespace
}  // namespace bulletin

std::vector<std::string> WriteBulletin(const BulletinData& data) {
  return markdown::Messages(
      bulletin::Title(data),
      {{"", bulletin::FactLines(data)},
       {"What happened", bulletin::EntryLines(data)},
       {"Standings", bulletin::Ranking(data.view, v1::TABLE_ROLE_STANDINGS, v1::COLUMN_ROLE_SEAT)},
       {"Teams", bulletin::Ranking(data.view, v1::TABLE_ROLE_TEAM_STANDINGS, v1::COLUMN_ROLE_NAME)},
       {"Totals", bulletin::Totals(data)},
       {bulletin::BattlesHeading(data), bulletin::Battles(data.view)},
       {"Waiting on", bulletin::WaitingLines(data)},
       {"", {bulletin::Fingerprint(data.campaign.head())}}});
}

}  // namespace muster
