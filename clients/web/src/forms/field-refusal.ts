// A form's refusal, put in terms of the controls that are drawn.
import type { Refusal } from "@muster/error_pb";
import { type Field, FieldType } from "@muster/form_pb";
import { labelOf } from "../ui/text";
import { everyField, hasRow, type Values } from "./values";

/** The first field of a row that is blank, though a later row is not. */
function gapIn(fields: Field[], values: Values): Field | undefined {
  for (const { key, rows } of fields) {
    const given = rows.map((_, row) => hasRow(values, key, row));
    const blank = given.indexOf(false);
    if (blank >= 0 && given.includes(true, blank)) return rows[blank]?.fields[0];
  }
  return undefined;
}

export function inTermsOf(
  fields: Field[],
  values: Values,
  refusal: Refusal | undefined,
): Refusal | undefined {
  if (!refusal) return undefined;
  const all = everyField(fields);
  const gap = refusal.reason === "BAD_KEY" && !refusal.field && gapIn(all, values);
  if (gap)
    return { ...refusal, field: gap.key, sentence: "fill in this row, or remove it", hint: "" };
  const field = all.find(({ key }) => key === refusal.field);
  // The server would name the ids that it does know.
  if (refusal.reason === "UNKNOWN_NAME" && field?.type === FieldType.CHOICE && values[field.key]) {
    const sentence = `what was chosen for “${labelOf(field.key)}” is no longer there`;
    return { ...refusal, sentence, hint: "" };
  }
  return refusal;
}
