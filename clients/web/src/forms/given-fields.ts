// Controls for values that a form does not list, as in an amendment for which the server has no form.
import { create } from "@bufbuild/protobuf";
import { type Field, FieldRowSchema, FieldSchema, FieldType } from "@muster/form_pb";
import { groupBy } from "../view/rows";
import type { Values } from "./values";

const ANY_NUMBER = 1_000_000_000n;

function guessed(key: string, example: string): Field {
  if (example === "true") return create(FieldSchema, { key, type: FieldType.FLAG });
  const type = /^\d+$/.test(example) ? FieldType.NUMBER : FieldType.TEXT;
  return create(FieldSchema, { key, type, max: ANY_NUMBER });
}

/** A field as it would be in another row. */
const moved = (field: Field, from: string, to: string): Field => ({
  ...field,
  key: to + field.key.slice(from.length),
  rows: field.rows.map((row) => ({
    ...row,
    fields: row.fields.map((inner) => moved(inner, from, to)),
  })),
});

const under = (prefix: string, values: Values): [string, string][] =>
  Object.entries(values)
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, value]) => [key.slice(prefix.length), value]);

/** A list with a row for each that is given, and a blank one. Any new row is like the list's last. */
function withRows(list: Field, given: Values, values: Values): Field {
  const stem = `${list.key}.`;
  const numbers = under(stem, values).map(([key, value]) => (value ? parseInt(key) || 0 : -1));
  const length = Math.max(...numbers, -1) + 2;
  const last = list.rows.length - 1;
  // Rows share their columns, whichever of them gave a value for each.
  const examples = under(stem, given).map(([key, value]) => [key.replace(/^\d+\./, ""), value]);
  const rows = Array.from({ length: Math.max(length, last + 1) }, (_, row) => {
    const prefix = `${stem}${row}.`;
    const fields =
      list.rows[row]?.fields ??
      list.rows[last]?.fields.map((field) => moved(field, `${stem}${last}.`, prefix)) ??
      [];
    const own = under(prefix, given);
    const ofRow = (last < 0 ? examples : own).map(([key, value]) => [prefix + key, value]);
    return create(FieldRowSchema, {
      fields: withGiven(fields, Object.fromEntries(ofRow) as Values, values, prefix),
    });
  });
  return {
    ...list,
    rows,
    max: last >= 0 && list.max >= length - 1 ? list.max : BigInt(rows.length),
  };
}

/** `fields`, and a field for each of `given` that they lack. `values` says how many rows a list has now. */
export function withGiven(fields: Field[], given: Values, values: Values, prefix = ""): Field[] {
  const entries = under(prefix, given).filter(([, value]) => value);
  const added = [...groupBy(entries, ([key]) => prefix + key.split(".")[0])]
    .filter(([key]) => !fields.some((field) => field.key === key))
    .flatMap(([key, alike]) =>
      key in given
        ? [guessed(key, given[key] ?? "")]
        : alike.some(([inner]) => /^[^.]+\.\d+\./.test(inner))
          ? [create(FieldSchema, { key, type: FieldType.GROUP })]
          : alike.map(([inner, value]) => guessed(prefix + inner, value)),
    );
  return [...fields, ...added].map((field) =>
    field.type === FieldType.GROUP ? withRows(field, given, values) : field,
  );
}
