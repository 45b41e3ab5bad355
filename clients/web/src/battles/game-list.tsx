// Games, a line or two each: who met, who won, and by how much.
import { ColumnRole, RowState } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { useFirstFew } from "../ui/long-list";
import { capitalised } from "../ui/text";
import type { ViewRow } from "../view/rows";
import { turnWord } from "../view/turns";
import { hasResult, isSettled, outcomeFor, sidesOf, winnersOf } from "./games";
import "./games.css";

function Game({ game, seat }: { game: ViewRow; seat?: string }) {
  const { view, about } = useCampaign();
  const winners = winnersOf(game);
  const [first = "", ...rest] = sidesOf(game);
  const [left, right] =
    winners.length > 0
      ? [winners, sidesOf(game).filter((side) => !winners.includes(side))]
      : [[first], rest];
  const names = (sides: string[]) =>
    sides.map((side) => <SeatLabel key={side} seats={view.seats} seat={side} />);
  const outcome = seat && outcomeFor(game, seat);
  const notes = [
    view.turn > 1 && `${turnWord(view)} ${game.text(ColumnRole.TURN)}`,
    capitalised(game.text(ColumnRole.DETAIL)),
    game.text(ColumnRole.PLACE) && `${view.openPlay ? "For" : "At"} ${game.text(ColumnRole.PLACE)}`,
    !isSettled(game) && game.text(ColumnRole.STATUS),
    !about.closed && game.text(ColumnRole.DUE) && `Due ${game.text(ColumnRole.DUE)}`,
  ].filter(Boolean);
  return (
    <a class="game" href={href("battles", game.key)} data-game={game.key}>
      <span class={winners.length > 0 ? "game-side winner" : "game-side"}>{names(left)}</span>
      <i>{winners.length > 0 ? "beat" : hasResult(game) ? "drew" : "v"}</i>
      <span class="game-side">{names(right)}</span>
      <small class={game.state === RowState.OVERDUE && !about.closed ? "debit" : "quiet"}>
        {outcome && <b class={outcome}>{capitalised(outcome)}</b>}
        {outcome && notes.length > 0 && " · "}
        {notes.join(" · ")}
      </small>
    </a>
  );
}

interface Props {
  games: ViewRow[];
  atFirst: number;
  /** Each result is also given as this seat's. */
  seat?: string;
}

export function GameList({ games, atFirst, seat }: Props) {
  const { shown, more } = useFirstFew(games, atFirst);
  return (
    <>
      <ul class="games">
        {shown.map((game) => (
          <li key={game.key}>
            <Game game={game} seat={seat} />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
