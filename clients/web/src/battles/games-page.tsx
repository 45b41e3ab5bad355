// The Battles page in open play, where there may be hundreds of games and a challenge for each player.
import { useState } from "preact/hooks";
import { TableRole } from "@muster/view_pb";
import { useCampaign } from "../shell/campaign";
import { Page, Section } from "../ui/components";
import { SearchBox } from "../ui/long-list";
import { matches, seatName } from "../ui/text";
import { peopleBySeat } from "../view/people";
import { rowsOf, tableOf, type ViewRow } from "../view/rows";
import { BattleSheet } from "./battle-sheet";
import { Challenges } from "./challenges";
import { GameActions } from "./game-actions";
import { GameList } from "./game-list";
import { gamesOf, hasResult, howToPlay, isSettled, sidesOf } from "./games";

const GAMES_AT_FIRST = 20;
/** More of a player's own open games than this are only listed. */
const MOST_SHEETS = 4;

export function GamesPage({ title }: { title: string }) {
  const { view, seat, about } = useCampaign();
  const [search, setSearch] = useState("");
  const people = peopleBySeat(view);
  const isFound = (row: ViewRow) =>
    !search ||
    matches(search, ...sidesOf(row).flatMap((id) => [seatName(view.seats, id), people.get(id)]));
  const isMine = (row: ViewRow) => sidesOf(row).includes(seat);
  const all = gamesOf(view);
  const sheets = all.filter((game) => !isSettled(game) && isMine(game)).slice(0, MOST_SHEETS);
  const found = all.filter((game) => !sheets.includes(game) && isFound(game));
  const challenges = rowsOf(tableOf(view, TableRole.CHALLENGES))
    .filter(isFound)
    .sort((a, b) => Number(isMine(b)) - Number(isMine(a)));
  const list = (heading: string, games: ViewRow[]) =>
    games.length > 0 && (
      <Section title={heading}>
        <GameList games={games} atFirst={GAMES_AT_FIRST} />
      </Section>
    );
  const open = found.filter((game) => !isSettled(game));
  return (
    <Page title={title} lead={howToPlay(about)}>
      <div class="section">
        <GameActions />
        {sheets.map((game) => (
          <BattleSheet key={game.key} battle={game} />
        ))}
        {all.length > GAMES_AT_FIRST && (
          <SearchBox title="Find a player's games" value={search} onSearch={setSearch} />
        )}
        {found.length + challenges.length === 0 && (search || sheets.length === 0) && (
          <p class="empty">{search ? "No game has such a player." : "No game has been played."}</p>
        )}
      </div>
      <div class="columns">
        {challenges.length + open.length > 0 && (
          <div>
            {challenges.length > 0 && (
              <Section title="Challenges">
                <Challenges challenges={challenges} />
              </Section>
            )}
            {list(about.closed ? "Left unfinished" : "To play or confirm", open)}
          </div>
        )}
        <div>
          {list("Played", found.filter(hasResult))}
          {list(
            "Ended with no result",
            found.filter((game) => isSettled(game) && !hasResult(game)),
          )}
        </div>
      </div>
    </Page>
  );
}
