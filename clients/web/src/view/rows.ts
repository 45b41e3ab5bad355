// Reading a view's tables by role. Their keys are the game's own, and mean nothing here.
import type { Cell, Column, ColumnRole, RowState, Table, TableRole, View } from "@muster/view_pb";
import { cellText } from "../ui/text";

export interface ViewRow {
  key: string;
  state: RowState;
  cells: Cell[];
  /** A cell's value for programs; empty if there is no such column. */
  id(column: ColumnRole): string;
  /** A cell's value for people. */
  text(column: ColumnRole): string;
  /** The items of a cell that holds a list. */
  values(column: ColumnRole): string[];
}

export const cellId = (cell: Cell | undefined) => String(cell?.value.value ?? "");

export function tableOf(view: View, role: TableRole): Table | undefined {
  return view.tables.find((table) => table.role === role);
}

export function columnOf(table: Table | undefined, role: ColumnRole): Column | undefined {
  return table?.columns.find((column) => column.role === role);
}

export function rowsOf(table: Table | undefined): ViewRow[] {
  if (!table) return [];
  return table.rows.map(({ key, state, cells }) => {
    const cell = (role: ColumnRole) =>
      cells[table.columns.findIndex((column) => column.role === role)];
    return {
      key,
      state,
      cells,
      id: (role) => cellId(cell(role)),
      text: (role) => cellText(cell(role)),
      values: (role) => cell(role)?.values ?? [],
    };
  });
}

/** The table without the columns that `drop` picks. */
export function withoutColumns(
  table: Table,
  drop: (column: Column, index: number) => boolean,
): Table {
  const dropped = table.columns.map(drop);
  const kept = <T>(items: T[]) => items.filter((_, index) => !dropped[index]);
  return {
    ...table,
    columns: kept(table.columns),
    rows: table.rows.map((row) => ({ ...row, cells: kept(row.cells) })),
  };
}

/** The table with only the rows that `keep` accepts. */
export function where(table: Table, keep: (row: ViewRow) => boolean): Table {
  const kept = rowsOf(table).map(keep);
  return { ...table, rows: table.rows.filter((_, index) => kept[index]) };
}

/** Each unbroken run of items with one key. */
export function runsOf<T, Key>(items: T[], keyOf: (item: T) => Key): [Key, T[]][] {
  const runs: [Key, T[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && run[0] === keyOf(item)) run[1].push(item);
    else runs.push([keyOf(item), [item]]);
  }
  return runs;
}

export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
