// The tables, the map and who is awaited.

#include <algorithm>
#include <map>

#include "rules/club/games.h"
#include "rules/club/scripted/choices.h"
#include "rules/club/scripted/hooks.h"
#include "rules/club/standings.h"
#include "rules/club/things.h"
#include "rules/club/value_writer.h"
#include "rules/kit/view/builders.h"

namespace muster::rules::club {
namespace {

using Cells = std::vector<v1::Cell>;

const Column kTeam("team", v1::COLUMN_ROLE_TEAM);

Column PlayerColumn() {
  Column column = column::kSeat;
  column.title = "Player";
  return column;
}

v1::Cell TeamCell(const std::string& team) { return IdCell(IdFrom(team), Capitalised(team)); }

// Whether a measure of the ranking needs a column besides those that every table of standings has.
bool HasOwnColumn(const std::string& criterion) {
  return criterion != "points" && criterion != "won" && criterion != "played" &&
         criterion != "head-to-head";
}

std::string TitleOfCriterion(const GameView& game, const std::string& criterion) {
  if (const pb::Currency* currency = FindRow(SettingsOf(game).currencies(), criterion))
    return NameOfRow(*currency);
  if (const Property* counter = CatalogueOf(game).seat.Find(criterion)) return counter->name;
  if (const Kind* kind = CatalogueOf(game).FindKind(criterion)) return kind->plural;
  if (const pb::Computed* computed = FindRow(SettingsOf(game).computed(), criterion))
    return NameOfRow(*computed);
  return criterion == "opponents-points" ? "opponents' points" : NameOrId("", criterion);
}

// `who` are the columns that say whose row it is.
std::vector<Column> StandingsColumns(const GameView& game, const std::vector<Column>& who) {
  std::vector<Column> columns = {{"rank", v1::COLUMN_ROLE_RANK}};
  columns.insert(columns.end(), who.begin(), who.end());
  for (const char* key : {"played", "won", "drawn", "lost"}) columns.push_back(NumberColumn(key));
  columns.emplace_back("points", v1::COLUMN_ROLE_SCORE);
  for (const std::string& criterion : SettingsOf(game).ranking()) {
    const std::string measure = MeasureOf(criterion);
    if (HasOwnColumn(measure))
      columns.push_back(OwnColumn(measure, TitleOfCriterion(game, measure), /*is_number=*/true));
  }
  return columns;
}

void AddStanding(const GameView& game, const std::string& key, const Standing& row, Cells cells,
                 Table& table) {
  cells.insert(cells.begin(), NumberCell(row.rank));
  const Record& record = row.record;
  for (const int64_t number :
       {record.played(), record.won, record.drawn, record.lost, record.points})
    cells.push_back(NumberCell(number));
  for (int i = 0; i < SettingsOf(game).ranking_size(); ++i) {
    if (HasOwnColumn(MeasureOf(SettingsOf(game).ranking(i))))
      cells.push_back(NumberCell(row.values[i]));
  }
  table.AddRow(key, cells);
}

void RenderStandings(const GameView& game, v1::View& view) {
  constexpr int kMostInSummary = 30;
  const Standings teams = TeamStandings(game);
  std::vector<Column> who = {PlayerColumn()};
  if (!teams.empty()) who.push_back(kTeam);
  Table players(view, "standings", "Standings", StandingsColumns(game, who),
                v1::TABLE_ROLE_STANDINGS);
  if (game.settings().seats_size() <= kMostInSummary) players.Headline();
  for (const Standing& row : PlayerStandings(game)) {
    Cells cells = {IdCell(row.key, Capitalised(row.name))};
    if (!teams.empty()) cells.push_back(TeamCell(TeamOfSeat(game, row.key)));
    AddStanding(game, row.key, row, std::move(cells), players);
  }
  if (teams.empty()) return;
  Table table(view, "teams", "Teams", StandingsColumns(game, {{"team", v1::COLUMN_ROLE_NAME}}),
              v1::TABLE_ROLE_TEAM_STANDINGS);
  table.Headline();
  for (const Standing& row : teams)
    AddStanding(game, IdFrom(row.name), row, {TeamCell(row.name)}, table);
}

void RenderSeats(const GameView& game, ValueWriter& values, v1::View& view) {
  std::vector<Column> columns = {PlayerColumn(), kTeam, column::kStatus};
  for (const pb::Currency& currency : SettingsOf(game).currencies()) {
    columns.emplace_back(OwnColumn(currency.id(), NameOfRow(currency), /*is_number=*/true))
        .currency = currency.id();
  }
  values.AddColumns(CatalogueOf(game).seat, columns);
  Table table(view, "seats", "Players' purses and counters", columns, v1::TABLE_ROLE_SEATS);
  for (const v1::Seat& seat : game.settings().seats()) {
    Cells cells = {IdCell(seat.id(), Capitalised(seat.name())), TeamCell(seat.team()),
                   WordCell(Club::In(game).IsOut(seat.id()) ? "left" : "")};
    for (const pb::Currency& currency : SettingsOf(game).currencies())
      cells.push_back(NumberCell(game.Balance(CurrencyAccount(currency.id(), seat.id()))));
    values.AddCells(CatalogueOf(game).seat, seat.id(), "", cells);
    table.AddRow(seat.id(), cells);
  }
}

void RenderThings(const GameView& game, ValueWriter& values, v1::View& view) {
  std::map<std::string, v1::Cell> owners = {{"", {}}};
  for (const v1::Seat& seat : game.settings().seats())
    owners[seat.id()] = IdCell(seat.id(), Capitalised(seat.name()));
  std::map<std::string, Table> tables;
  for (const Kind& kind : CatalogueOf(game).kinds) {
    std::vector<Column> columns = {
        column::kId, {"owner", v1::COLUMN_ROLE_SEAT}, {"inside", v1::COLUMN_ROLE_THING}};
    if (kind.is_piece) columns.push_back(column::kAt);
    values.AddColumns(kind, columns);
    tables.try_emplace(kind.id, view, kind.id, Capitalised(kind.plural), columns,
                       v1::TABLE_ROLE_THINGS);
  }
  for (const auto& [id, thing] : StateOf(game).things) {
    const Kind* kind = CatalogueOf(game).FindKind(thing.kind);
    if (kind == nullptr) continue;
    Cells cells = {ThingCell(game, id), owners[thing.owner], ThingCell(game, thing.inside)};
    if (kind->is_piece) cells.push_back(ThingCell(game, thing.at));
    values.AddCells(*kind, thing.owner, id, cells);
    tables.at(kind->id).AddRow(id, cells, AudienceOf(kind->sight, thing.owner));
  }
}

void RenderChallenges(const GameView& game, v1::View& view) {
  Table table(view, "challenges", "Challenges",
              {column::kId, {"sides", v1::COLUMN_ROLE_SIDES}, {"stake", v1::COLUMN_ROLE_THING}},
              v1::TABLE_ROLE_CHALLENGES);
  for (const auto& [id, challenge] : StateOf(game).challenges) {
    const std::string sides =
        absl::StrCat(game.NameOf(challenge.seat), " v ", game.NameOf(challenge.opponent));
    table.Add(id, {TextCell(id),
                   ListCell(std::vector{challenge.seat, challenge.opponent}, Capitalised(sides)),
                   ThingCell(game, challenge.stake)});
  }
}

void RenderDecksAndRounds(const GameView& game, v1::View& view) {
  if (!SettingsOf(game).decks().empty()) {
    Table table(view, "decks", "Decks", {column::kId, NumberColumn("cards"), NumberColumn("left")});
    for (const pb::Deck& deck : SettingsOf(game).decks()) {
      table.Add(deck.id(),
                {IdCell(deck.id(), Capitalised(NameOfRow(deck))), NumberCell(SizeOf(deck)),
                 NumberCell(SizeOf(deck) - StateOf(game).decks.Get(deck.id()).cards_out)});
    }
  }
  if (SettingsOf(game).rounds().empty()) return;
  Table table(view, "rounds", "Rounds",
              {{"round", v1::COLUMN_ROLE_TURN},
               "name",
               {"starts", v1::COLUMN_TYPE_DATE},
               {"ends", v1::COLUMN_TYPE_DATE}});
  for (int number = 1; const pb::Round& round : SettingsOf(game).rounds()) {
    table.Add(absl::StrCat(number), {NumberCell(number), TextCell(round.name()),
                                     TextCell(round.starts()), TextCell(round.ends())});
    ++number;
  }
}

void RenderMap(const GameView& game, v1::Map& map) {
  for (const auto& [id, place] : CatalogueOf(game).places) {
    v1::Place& shown = *map.add_places();
    shown.set_id(id);
    shown.set_name(ThingName(game, id));
    shown.set_kind(place.terrain);
    shown.set_owner(game.map().OwnerOf(id));
    if (SettingsOf(game).columns() > 0) {
      shown.mutable_hex()->set_column(place.x);
      shown.mutable_hex()->set_row(place.y);
    } else {
      shown.set_x(place.x);
      shown.set_y(place.y);
    }
    for (const auto& item : StateOf(game).contents.WithPrefix(PairKey(id, ""))) {
      if (const std::string inside = SecondOf(item.first); !IsSecret(inside))
        shown.add_notes(ThingName(game, inside));
    }
  }
  for (const auto& item : StateOf(game).pieces) {
    const std::string id = SecondOf(item.first);
    v1::Mark& mark = *map.add_marks();
    mark.set_id(id);
    mark.set_kind("army");
    mark.set_name(ThingName(game, id));
    mark.set_place(ThingCalled(game, id).at);
    mark.set_seat(ThingCalled(game, id).owner);
    *mark.mutable_audience() = AudienceOfThing(game, id);
  }
  for (const pb::Route& route : SettingsOf(game).routes()) {
    v1::Link& link = *map.add_links();
    link.set_from(route.from());
    link.set_to(route.to());
    if (route.difficulty() != 0) link.set_badge(absl::StrCat(route.difficulty()));
  }
}

}  // namespace

void Club::Render(const GameView& game, v1::View& view) const {
  view.set_turn_title(RoundTitle(game));
  view.set_open_play(true);
  if (FindRow(settings().phases(), state().phase) != nullptr) view.set_phase(state().phase);
  RenderStandings(game, view);
  ValueWriter values(game, view);
  RenderSeats(game, values, view);
  RenderThings(game, values, view);
  values.Finish();
  RenderChallenges(game, view);
  RenderDecksAndRounds(game, view);
  RenderMap(game, *view.mutable_map());
}

void Club::RenderWaiting(const GameView& game, v1::View& view) const {
  for (const auto& [id, challenge] : state().challenges) {
    Prefill(Await(view, challenge.opponent,
                  absl::StrCat(
                      "answer ", Possessive(game.NameOf(challenge.seat)), " challenge",
                      challenge.stake.empty() ? "" : " for " + ThingName(game, challenge.stake)),
                  {"accept-challenge", "decline-challenge"}),
            "challenge", id);
  }
  AwaitChoices(game, view);
  AwaitGoes(game, view);
  AwaitByTheRules(game, view).IgnoreError();  // The whole view tells of a failure.
  // What the rules ask of the referee comes before moving on.
  if (std::ranges::count(view.waiting(), "", &v1::Waiting::seat) == 0)
    AwaitNextPhaseOrRound(game, view);
}

std::vector<v1::Balance> Club::Holdings(const GameView& game) const {
  std::vector<v1::Balance> holdings;
  for (const v1::Seat& seat : game.settings().seats()) {
    for (const pb::Currency& currency : settings().currencies()) {
      holdings.push_back(HoldingOf(
          CurrencyAccount(currency.id(), seat.id()),
          Capitalised(absl::StrCat(Possessive(seat.name()), " ", NameOfRow(currency))), seat.id()));
    }
  }
  return holdings;
}

}  // namespace muster::rules::club
