// What the report of a game leaves out of sight, so that it is quick to fill in on a phone.
import { type Field, FieldType, type Form, FormRole } from "@muster/form_pb";
import type { Values } from "./values";

/** `main` stops at a first field that is still blank, since the others' choices follow from it. */
export function sortFields(
  form: Form | undefined,
  values: Values,
): { main: Field[]; rare: Field[] } {
  const fields = form?.fields ?? [];
  if (form?.role !== FormRole.REPORT_GAME) return { main: fields, rare: [] };
  if (form.unavailable) return { main: [], rare: [] };
  const [first] = fields;
  if (first?.required && !values[first.key]) return { main: [first], rare: [] };
  const isRare = ({ type, required }: Field) => !required && type !== FieldType.NUMBER;
  return { main: fields.filter((field) => !isRare(field)), rare: fields.filter(isRare) };
}
