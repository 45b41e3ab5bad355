// Starting a form from the server's defaults, such as the roster that it will replace.
import { useEffect, useRef } from "preact/hooks";
import { FieldType, type Form } from "@muster/form_pb";
import type { FormInput } from "./offers";
import { argumentsOf, type Values, valuesOf, without } from "./values";

/**
 * Fills in the defaults, unless that would lose something typed. If the first field is a choice, they are
 * filled in once for each value of it. `form` is the server's answer to `input`, and is unset while that is
 * on its way.
 */
export function useDefaults(
  form: Form | undefined,
  { seat, values = {} }: FormInput,
  setValues: (change: (now: Values) => Values) => void,
) {
  const last = useRef({ subject: "", filled: "[]" });
  useEffect(() => {
    if (!form) return;
    const first = form.fields[0]?.type === FieldType.CHOICE ? form.fields[0] : undefined;
    const subject = `${seat}/${first?.value}`;
    if ((first && !first.value) || subject === last.current.subject) return;
    const restOf = (all: Values) => JSON.stringify(argumentsOf(without(all, [first?.key ?? ""])));
    const defaults = valuesOf([...(form.defaults?.arguments ?? []), ...(first ? [first] : [])]);
    const untouched = [last.current.filled, "[]"].includes(restOf(values));
    last.current.subject = subject;
    if (!untouched || restOf(defaults) === restOf(values)) return;
    last.current.filled = restOf(defaults);
    setValues((now) => (now === values ? defaults : now));
  }, [form, seat, values, setValues]);
}
