// The rows of the table of battles. In open play they are games, which are fought at no place.
import { ColumnRole, RowState, TableRole, type View } from "@muster/view_pb";
import { rowsOf, tableOf, type ViewRow } from "../view/rows";

export const sidesOf = (game: ViewRow) => game.values(ColumnRole.SIDES);
export const isSettled = (game: ViewRow) => game.state === RowState.SETTLED;
export const hasResult = (game: ViewRow) => isSettled(game) && !!game.id(ColumnRole.WINNER);

export const howToPlay = ({ closed }: { closed: boolean }) =>
  closed ? undefined : "Play it on the table. One side reports, and the other confirms.";

/** Newest first. With a seat, only those that it is in. */
export function gamesOf(view: View, seat?: string): ViewRow[] {
  return rowsOf(tableOf(view, TableRole.BATTLES))
    .filter((game) => seat === undefined || sidesOf(game).includes(seat))
    .reverse();
}

/** Empty for a draw, and for a game with no result. */
export function winnersOf(game: ViewRow): string[] {
  const named = [game.id(ColumnRole.WINNER), ...game.values(ColumnRole.WINNER)];
  return sidesOf(game).filter((side) => named.includes(side));
}

export function outcomeFor(game: ViewRow, seat: string): "won" | "drawn" | "lost" | undefined {
  if (!hasResult(game)) return undefined;
  const winners = winnersOf(game);
  if (winners.length === 0) return "drawn";
  return winners.includes(seat) ? "won" : "lost";
}

/** Those with whom a seat has a game to play, and then those that it played last. */
export function likelyOpponents(view: View, seat: string): string[] {
  return [...new Set(gamesOf(view, seat).flatMap(sidesOf))].filter((side) => side !== seat);
}
