// Which of a list's fields get a column, and what is said of the rest.
import { type Field, FieldType } from "@muster/form_pb";
import { labelOf } from "../ui/text";
import type { Values } from "./values";

/** A phone has room for this many, or for one more if that must be filled in. */
const COLUMNS = 3;

/** What a field has in common with those above and below it: `points` of `losses.0.points`. */
export const columnOf = ({ key }: Field) => key.slice(key.lastIndexOf(".") + 1);

/** One field for each that any row has, in the rows' own order. */
export function fieldsOfRows({ rows }: Field): Field[] {
  const all: Field[] = [];
  for (const { fields } of rows.toReversed()) {
    let after = -1;
    for (const field of fields) {
      const known = all.findIndex((other) => columnOf(other) === columnOf(field));
      if (known < 0) all.splice(after + 1, 0, field);
      after = known < 0 ? after + 1 : known;
    }
  }
  return all;
}

/** The fields as far as the last that is required, and then numbers while there is room. */
export function columnsOf(list: Field): Field[] {
  const fields = fieldsOfRows(list).filter(({ type }) => type !== FieldType.GROUP);
  if (fields.length <= COLUMNS) return fields;
  const needed = fields.slice(0, Math.max(1, fields.findLastIndex(({ required }) => required) + 1));
  if (needed.length > COLUMNS + 1)
    return needed.filter(({ required }) => required).slice(0, COLUMNS + 1);
  const numbers = fields.slice(needed.length).filter(({ type }) => type === FieldType.NUMBER);
  return [...needed, ...numbers.slice(0, Math.max(0, COLUMNS - needed.length))];
}

/** What is filled in of a field, in a few words: "Wounds: 3", "Cavalry". Empty if nothing is. */
export function summaryOf(field: Field, values: Values): string {
  const value = values[field.key]?.trim() ?? "";
  if (field.type === FieldType.FLAG) return value === "true" ? labelOf(field.key) : "";
  const words =
    field.type === FieldType.GROUP
      ? field.rows
          .map(({ fields: [first] }) => first && wordsFor(first, values))
          .filter(Boolean)
          .join(", ")
      : wordsFor(field, values);
  return words && `${labelOf(field.key)}: ${words}`;
}

function wordsFor({ key, choices }: Field, values: Values): string {
  const value = values[key]?.trim() ?? "";
  return choices.find((choice) => choice.value === value)?.label ?? value;
}
