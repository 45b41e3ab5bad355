// The fields that a report of an ordinary game does without.
import { type Field, FieldRole, FieldType, type Form, FormRole } from "@muster/form_pb";
import type { Values } from "./values";

/** `opening` are the values that the form was opened with, which stay in sight. */
export function rareFields(form: Form | undefined, opening: Values): Field[] {
  if (form?.role !== FormRole.REPORT_GAME) return [];
  return form.fields.filter(
    ({ key, type, role, required }) =>
      !required &&
      !opening[key] &&
      (type === FieldType.GROUP || type === FieldType.FLAG || role === FieldRole.BATTLE),
  );
}
