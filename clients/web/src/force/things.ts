// A seat's things, gathered from the view's tables: what each holds, and what is known of it.
import { type Column, ColumnRole, type Table, TableRole, type View } from "@muster/view_pb";
import { cellText } from "../ui/text";
import { groupBy, rowsOf, tableOf, type ViewRow } from "../view/rows";

export interface Value {
  name: string;
  text: string;
  secret?: boolean;
}

export interface Thing {
  id: string;
  name: string;
  /** The title of its table: "Units". */
  kind: string;
  values: Value[];
  contents: Thing[];
}

const BY_NAME = new Intl.Collator(undefined, { numeric: true });
const NO_VALUE = [ColumnRole.NAME, ColumnRole.SEAT, ColumnRole.THING];

export const thingTables = (view: View): Table[] =>
  view.tables.filter(({ role }) => role === TableRole.THINGS);

/** The row's cells that are not empty, under the columns that `keep` accepts. */
export function valuesIn(table: Table, row: ViewRow, keep: (column: Column) => boolean): Value[] {
  return table.columns.flatMap((column, index) => {
    const text = cellText(row.cells[index]);
    return text && keep(column) ? [{ name: column.title, text }] : [];
  });
}

/** By thing. The seat's own are under the empty id. */
export function secretsOf(view: View, seat: string): (thing: string) => Value[] {
  const byThing = groupBy(
    rowsOf(tableOf(view, TableRole.SECRET_VALUES)).filter(
      (row) => row.id(ColumnRole.SEAT) === seat,
    ),
    (row) => row.id(ColumnRole.THING),
  );
  return (thing) =>
    byThing.get(thing)?.map((row) => ({
      name: row.text(ColumnRole.NAME),
      text: row.text(ColumnRole.DETAIL),
      secret: true,
    })) ?? [];
}

/** Those that are in no other that can be seen. `seat` is empty for the things that are nobody's. */
export function thingsOf(view: View, seat: string): Thing[] {
  const secrets = secretsOf(view, seat);
  const listed = thingTables(view).flatMap((table) =>
    rowsOf(table)
      .filter((row) => row.id(ColumnRole.SEAT) === seat)
      .sort((a, b) => BY_NAME.compare(a.text(ColumnRole.NAME), b.text(ColumnRole.NAME)))
      .map((row) => {
        const values = valuesIn(table, row, ({ role }) => !NO_VALUE.includes(role));
        const thing: Thing = {
          id: row.key,
          name: row.text(ColumnRole.NAME),
          kind: table.title,
          values: [...values, ...secrets(row.key)],
          contents: [],
        };
        return { thing, inside: row.id(ColumnRole.THING) };
      }),
  );
  const byId = new Map(listed.map(({ thing }) => [thing.id, thing]));
  const outermost: Thing[] = [];
  for (const { thing, inside } of listed) (byId.get(inside)?.contents ?? outermost).push(thing);
  return outermost;
}

/** Its name and values, and those of all that it holds. */
export const wordsOf = ({ name, values, contents }: Thing): string[] => [
  name,
  ...values.map(({ text }) => text),
  ...contents.flatMap(wordsOf),
];
