// What has been typed into a form, by field key, and how it meets the server's form.
import { type Field, FieldType, type Form } from "@muster/form_pb";

export type Values = Record<string, string>;

export function argumentsOf(values: Values): { key: string; value: string }[] {
  return Object.entries(values)
    .filter(([, value]) => value.trim() !== "")
    .map(([key, value]) => ({ key, value }));
}

export function valuesOf(fields: { key: string; value: string }[]): Values {
  return Object.fromEntries(fields.map(({ key, value }) => [key, value]));
}

/** Whether anything is filled in of a group's row. */
export const hasRow = (values: Values, group: string, row: number) =>
  argumentsOf(values).some(({ key }) => key.startsWith(`${group}.${row}.`));

/** Takes a row out of a group, and moves the later rows up. */
export function withoutRow(values: Values, group: string, row: number): Values {
  const kept: Values = {};
  for (const [key, value] of Object.entries(values)) {
    const [index, ...rest] = key.startsWith(`${group}.`)
      ? key.slice(group.length + 1).split(".")
      : [];
    if (index === undefined || Number(index) < row) kept[key] = value;
    else if (Number(index) > row) kept[[group, Number(index) - 1, ...rest].join(".")] = value;
  }
  return kept;
}

export const openChoices = (field: Field) => field.choices.filter((choice) => !choice.unavailable);

/** The keys of the choices made after the field at `index`. */
export function laterChoices(form: Form, index: number, values: Values): string[] {
  return form.fields
    .slice(index + 1)
    .filter((field) => field.choices.length > 0 && values[field.key])
    .map(({ key }) => key);
}

export function without(values: Values, keys: string[]): Values {
  return Object.fromEntries(Object.entries(values).filter(([key]) => !keys.includes(key)));
}

/**
 * Makes the first choice that is no choice at all, or drops the first that is no longer offered.
 * Returns `values` itself if there is nothing to do.
 *
 * A choice is dropped only if it, or one before it, is not among those `held`. Otherwise play has taken it
 * away, and it is kept to be refused: dropping it could put another report or offer in its place, unread.
 */
export function settled(form: Form, values: Values, held?: Values): Values {
  let untouched = held !== undefined;
  for (const field of form.fields) {
    if (field.type !== FieldType.CHOICE && field.choices.length === 0) continue;
    const value = values[field.key];
    untouched &&= value === held?.[field.key];
    if (
      value &&
      field.choices.length > 0 &&
      !field.choices.some((choice) => choice.value === value)
    ) {
      return untouched ? values : without(values, [field.key]);
    }
    if (value || !field.required) continue;
    // What follows an unmade choice may be offered only in part, so nothing after it is settled.
    const [only, another] = openChoices(field);
    // Yes to a flag may be consent to a loss, which is never given for anyone.
    const consents = field.type === FieldType.FLAG && only?.value === "true";
    return only && !another && !consents ? { ...values, [field.key]: only.value } : values;
  }
  return values;
}

/**
 * Drops what was given for a field that the form has since left out, such as the grade of what is now
 * a draw. With `among`, only those keys can go. Returns `values` itself if there is none.
 */
export function withoutOmitted(form: Form, values: Values, among?: Set<string>): Values {
  const omitted = Object.keys(values).filter(
    (key) => !key.includes(".") && !hasField(form.fields, key) && (among?.has(key) ?? true),
  );
  return omitted.length > 0 && form.fields.some(holdsValue) ? without(values, omitted) : values;
}

/** With the fields of their rows. */
export const everyField = (fields: Field[]): Field[] =>
  fields.flatMap((field) => [field, ...field.rows.flatMap((row) => everyField(row.fields))]);

export const hasField = (fields: Field[], key: string) =>
  everyField(fields).some((field) => field.key === key);

const holdsValue = (field: Field): boolean =>
  !!field.value || field.rows.some((row) => row.fields.some(holdsValue));

/**
 * The form to draw. The server gives a blank one for values that it cannot read, such as "7x" for a
 * number, and none while it is out of reach. Either would take away the row that is being typed in.
 */
export function formToShow(
  answer: Form | undefined,
  last: Form | undefined,
  values: Values,
): Form | undefined {
  const unread =
    answer?.problem && argumentsOf(values).length > 0 && !answer.fields.some(holdsValue);
  return unread && last ? { ...answer, fields: last.fields } : (answer ?? last);
}
