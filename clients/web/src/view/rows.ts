// Reading a view's tables by column key.
import type { Cell, Table, View } from "@muster/view_pb";
import { cellText } from "../ui/text";

export interface KeyedRow {
  key: string;
  /** A cell's value for programs; empty if there is no such column. */
  id(column: string): string;
  /** A cell's value for people. */
  text(column: string): string;
}

export function tableOf(view: View, key: string): Table | undefined {
  return view.tables.find((table) => table.key === key);
}

export function rowsOf(table: Table | undefined): KeyedRow[] {
  if (!table) return [];
  return table.rows.map(({ key, cells }) => {
    const cell = (column: string): Cell | undefined => cells[table.columns.findIndex((each) => each.key === column)];
    return { key, id: (column) => String(cell(column)?.value.value ?? ""), text: (column) => cellText(cell(column)) };
  });
}

/** The table with only the rows that `keep` accepts. */
export function where(table: Table, keep: (row: KeyedRow) => boolean): Table {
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
