// Keeping a form's choices in step with what the server offers, without ever changing one behind a person's back.
import { useEffect, useRef } from "preact/hooks";
import type { Form } from "@muster/form_pb";
import type { FormInput } from "./offers";
import { settled, type Values, without } from "./values";

/** What is still held once a person has edited a form: the edit, and nothing that comes after it. */
export function heldAfterEdit(form: Form, held: Values, before: Values, after: Values): Values {
  const edited = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
  const keys = form.fields.map(({ key }) => key);
  const first = keys.findIndex((key) => edited.some((path) => path.split(".")[0] === key));
  const key = keys[first];
  if (key === undefined) return held;
  return { ...without(held, keys.slice(first + 1)), [key]: after[key] ?? "" };
}

/**
 * `fresh` is the server's answer to `input`, and is unset while that is on its way. `kept` are the values
 * that it has fields for. Call `onEdit` with each edit: only an edit, or another seat, lets a choice go.
 */
export function useChoices(
  fresh: Form | undefined,
  { seat, values = {} }: FormInput,
  kept: Values,
  setValues: (change: (now: Values) => Values) => void,
) {
  const held = useRef({ seat, values }).current;
  if (held.seat !== seat) Object.assign(held, { seat, values: {} });
  const next = fresh ? settled(fresh, kept, held.values) : values;
  const chosen = without(
    next,
    Object.keys(values).filter((key) => values[key]),
  );
  if (fresh) held.values = next === values ? values : { ...held.values, ...chosen };
  useEffect(() => setValues((now) => (now === values ? next : now)), [next, values, setValues]);
  return {
    /** The values are about to change. */
    settling: next !== values,
    onEdit: (form: Form, typed: Values) => {
      held.values = heldAfterEdit(form, held.values, values, typed);
    },
  };
}
