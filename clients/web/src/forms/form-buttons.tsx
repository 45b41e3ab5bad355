// A button for each of some forms, to go in a row.
import type { Form } from "@muster/form_pb";
import { plain } from "./fields";
import { useOpenForm } from "./form-dialog";
import type { Values } from "./values";

interface Props {
  forms: Form[];
  seat: string;
  /** What a form starts with. */
  prefill?: (form: Form) => Values;
}

export function FormButtons({ forms, seat, prefill }: Props) {
  const openForm = useOpenForm();
  return (
    <>
      {forms.map((form) => (
        <button
          key={form.verb}
          type="button"
          title={plain(form.help)}
          onClick={() => openForm({ form, seat, values: prefill?.(form) })}
        >
          {form.title}
        </button>
      ))}
    </>
  );
}
