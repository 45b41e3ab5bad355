// The orders that one tap can give about a row of a table, read from the server's forms.
import { type Choice, FieldType, type Form } from "@muster/form_pb";
import type { Values } from "../forms/values";
import { groupBy } from "../view/rows";

/** One button. `choice` is the row, as `form` offers it. */
export interface Press {
  form: Form;
  choice: Choice;
  values: Values;
  open: boolean;
}

/** A form whose first field can name the row. `options` are the choices that its only other field has for that row. */
export interface Tap extends Press {
  options?: (Press & { option: Choice })[];
}

const isTappable = ({ override, fields }: Form) =>
  !override &&
  !!fields[0]?.required &&
  fields.length <= 2 &&
  fields.every(({ type }) => type === FieldType.CHOICE);

function pressesOf(form: Form, given: Values): Press[] {
  const { key = "", choices = [] } = form.fields[0] ?? {};
  return choices.map((choice) => ({
    form,
    choice,
    values: { [key]: choice.value, ...given },
    open: !form.unavailable && !choice.unavailable,
  }));
}

/**
 * By the key of the row that they are about. `fill` gives a form with some values. Rows are many and
 * options few, so it is asked which rows each option suits.
 */
export async function tapsOf(
  forms: Form[],
  rows: string[],
  fill: (form: Form, values: Values) => Promise<Form>,
): Promise<Map<string, Tap[]>> {
  const ofForms = forms.filter(isTappable).map(async (form): Promise<Tap[]> => {
    const presses = pressesOf(form, {}).filter(({ choice }) => rows.includes(choice.value));
    const other = form.fields[1];
    if (!other) return presses;
    const options = (presses.some(({ open }) => open) ? other.choices : []).map(async (option) => {
      const values = { [other.key]: option.value };
      return pressesOf(await fill(form, values), values).map((press) => ({ ...press, option }));
    });
    const all = (await Promise.all(options)).flat();
    return presses.map((press) => ({
      ...press,
      options: all.filter(({ choice }) => choice.value === press.choice.value),
    }));
  });
  return groupBy((await Promise.all(ofForms)).flat(), ({ choice }) => choice.value);
}
