// The orders that one tap can give about a row of a table, read from the server's forms.
import { type Choice, FieldType, type Form } from "@muster/form_pb";

/** A form whose first field can name the row. `options` are the choices of its only other field, if it has one. */
export interface Tap {
  verb: string;
  title: string;
  values: Record<string, string>;
  open: boolean;
  options?: { key: string; choices: Choice[] };
}

/** By the key of the row that they are about. */
export function tapsOf(forms: Form[]): Map<string, Tap[]> {
  const taps = new Map<string, Tap[]>();
  for (const { verb, title, override, unavailable, fields } of forms) {
    const [subject, other] = fields;
    if (
      !subject?.required ||
      override ||
      fields.length > 2 ||
      fields.some(({ type }) => type !== FieldType.CHOICE)
    )
      continue;
    for (const choice of subject.choices) {
      const tap = {
        verb,
        title,
        values: { [subject.key]: choice.value },
        open: !unavailable && !choice.unavailable,
        options: other && { key: other.key, choices: other.choices },
      };
      taps.set(choice.value, [...(taps.get(choice.value) ?? []), tap]);
    }
  }
  return taps;
}
