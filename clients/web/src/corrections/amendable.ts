// Which keys an amendment can set.
import { type Field, FieldType } from "@muster/form_pb";
import type { Values } from "../forms/values";

/**
 * Every field of a blank form, with a row for each that the command has and one more, and then any
 * key of the command that the form lacks.
 */
export function amendableFields(blank: Field[], values: Values): Map<string, Field | undefined> {
  const fields = new Map<string, Field | undefined>();
  const add = (field: Field, prefix: string) => {
    const key = prefix + (field.key.split(".").at(-1) ?? "");
    if (field.type !== FieldType.GROUP) return void fields.set(key, field);
    const given = Object.keys(values).filter((each) => each.startsWith(`${key}.`) && values[each]);
    const rows = Math.max(0, ...given.map((each) => parseInt(each.slice(key.length + 1)) + 1));
    for (let row = 0; row <= rows; row++) {
      for (const inner of field.rows[0]?.fields ?? []) add(inner, `${key}.${row}.`);
    }
  };
  for (const field of blank) add(field, "");
  for (const key of Object.keys(values)) if (!fields.has(key)) fields.set(key, undefined);
  return fields;
}
