// What a game calls its turns.
import { ColumnRole, TableRole, type View } from "@muster/view_pb";
import { columnOf, tableOf } from "./rows";

/** "Turn", or "Round". */
export function turnWord(view: View): string {
  return columnOf(tableOf(view, TableRole.BATTLES), ColumnRole.TURN)?.title ?? "Turn";
}

export function turnName(view: View, turn = view.turn): string {
  if (turn === view.turn && view.turnTitle) return view.turnTitle;
  const word = turnWord(view);
  return turn > 0 ? `${word} ${turn}` : `Before the first ${word.toLowerCase()}`;
}
