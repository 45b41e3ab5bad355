// A past order's fields in words, with names in place of ids.
import { type Field, FieldType } from "@muster/form_pb";
import { ColumnRole, type View } from "@muster/view_pb";
import { groupBy, rowsOf } from "../view/rows";

interface Argument {
  key: string;
  value: string;
}

const spaced = (id: string) => id.replace(/[-_]/g, " ");

/** The name of a seat, a place or an army. */
export function nameOnMap({ seats, map }: View, id: string): string | undefined {
  const isIt = (each: { id: string }) => each.id === id;
  const found = seats.find(isIt) ?? map?.places.find(isIt) ?? map?.marks.find(isIt);
  return found && (found.name || id);
}

function nameInTables(view: View, id: string): string | undefined {
  return view.tables
    .filter(({ rows }) => rows.some(({ key }) => key === id))
    .flatMap(rowsOf)
    .filter(({ key }) => key === id)
    .map((row) => row.text(ColumnRole.NAME))
    .find((name) => name && name !== id);
}

function valueWords(view: View, field: Field | undefined, value: string): string {
  if (field?.type === FieldType.TEXT || /^-?\d+$/.test(value)) return value;
  // What is no longer in the game has no name left but its id.
  const label = field?.choices.find((choice) => choice.value === value)?.label;
  return nameOnMap(view, value) ?? nameInTables(view, value) ?? (label || spaced(value));
}

/** "army Wolves, to 0304, partners (seat the South; seat the East)". */
export function fieldWords(view: View, fields: Field[], given: Argument[]): string {
  const step = (key: string, index: number) => key.split(".")[index] ?? "";
  return [...groupBy(given, ({ key }) => step(key, 0))]
    .map(([name, parts]) => {
      const field = fields.find(({ key }) => key.split(".").at(-1) === name);
      const { key = "", value = "" } = parts[0] ?? {};
      if (key !== name) {
        const rows = [...groupBy(parts, (part) => step(part.key, 1)).values()].map((row) =>
          fieldWords(
            view,
            field?.rows[0]?.fields ?? [],
            row.map((part) => ({ ...part, key: part.key.split(".").slice(2).join(".") })),
          ),
        );
        return `${spaced(name)} (${rows.join("; ")})`;
      }
      if (field?.type !== FieldType.TEXT && ["true", "false"].includes(value))
        return `${spaced(name)} ${value === "true" ? "yes" : "no"}`;
      return `${spaced(name)} ${valueWords(view, field, value)}`.trim();
    })
    .join(", ");
}
