// Reading a table of standings, of players or of teams.
import { ColumnRole, type Table } from "@muster/view_pb";
import { cellText } from "../ui/text";
import { rowsOf, type ViewRow } from "../view/rows";

/** The index of the column that it is ranked by, or -1. */
export const scoreIndex = ({ columns }: Table) =>
  columns.findIndex(({ role }) => role === ColumnRole.SCORE);

export const scoreOf = (table: Table, row: ViewRow) => cellText(row.cells[scoreIndex(table)]);

/** The first three, or nobody while all are level. */
export function leadersOf(table: Table | undefined): ViewRow[] {
  const rows = rowsOf(table);
  const level = rows.every((row) => row.id(ColumnRole.RANK) === rows[0]?.id(ColumnRole.RANK));
  return level ? [] : rows.slice(0, 3);
}

/** The row with this key, and one on each side of it, as far as they lie beyond the first `shown`. */
export function rowsAround<T extends { key: string }>(rows: T[], key: string, shown: number): T[] {
  const index = rows.findIndex((row) => row.key === key);
  return index < shown ? [] : rows.slice(Math.max(shown, index - 1), index + 2);
}

export function ordinal(rank: string): string {
  const ending = /(?<!1)[123]$/.exec(rank)?.[0];
  return rank && rank + (["st", "nd", "rd"][Number(ending) - 1] ?? "th");
}
