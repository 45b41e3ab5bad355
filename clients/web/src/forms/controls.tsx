// The control for one value, wherever it is drawn: under its label, or in a table's cell.
import type { Refusal } from "@muster/error_pb";
import { type Choice, type Field, FieldType } from "@muster/form_pb";
import { labelOf, withLabels } from "../ui/text";
import { Menu, WrappingText } from "../ui/wrapping";
import { detailsOf } from "./choice-details";
import type { Values } from "./values";

export interface Filling {
  values: Values;
  onChange: (values: Values) => void;
  /** Shown beside the field that it names. */
  refusal?: Refusal;
}

export type FieldProps = Filling & { field: Field };

/** The id of the refusal that is shown beside a field. */
export const FIELD_REFUSAL = "field-refusal";

/** Help is written for every client, with values in backquotes. */
export const plain = (help: string) => help.replaceAll("`", "");

/** "The army." under "Army" explains nothing. */
export const explains = ({ help, key }: Field) =>
  !!help && help.toLowerCase() !== `the ${labelOf(key).toLowerCase()}.`;

const optionText = (choice: Choice) =>
  [choice.label, choice.unavailable ? withLabels(choice.unavailable.sentence) : detailsOf(choice)]
    .filter(Boolean)
    .join(": ");

/** In a cell it has no label beside it, and little room. */
export function Control({
  field,
  values,
  onChange,
  refusal,
  inCell,
}: FieldProps & { inCell?: boolean }) {
  const value = values[field.key] ?? "";
  const set = (next: string) => onChange({ ...values, [field.key]: next });
  const faulty = refusal?.field === field.key;
  const shared = {
    id: `field-${field.key}`,
    name: field.key,
    "aria-label": inCell ? labelOf(field.key) : undefined,
    "aria-invalid": faulty,
    "aria-describedby": faulty ? FIELD_REFUSAL : undefined,
  };
  if (field.type === FieldType.FLAG) {
    return (
      <input
        {...shared}
        type="checkbox"
        checked={value === "true"}
        onChange={(event) =>
          set(event.currentTarget.checked ? "true" : field.required ? "false" : "")
        }
      />
    );
  }
  if (field.type === FieldType.TEXT && inCell)
    return <WrappingText {...shared} autocomplete="off" value={value} onText={set} />;
  if (field.type !== FieldType.CHOICE) {
    const numeric = field.type === FieldType.NUMBER && field.min >= 0n;
    return (
      <input
        {...shared}
        inputMode={numeric ? "numeric" : "text"}
        autocomplete="off"
        value={value}
        onInput={(event) => set(event.currentTarget.value)}
      />
    );
  }
  const blank = field.required ? "Choose…" : "Leave it out";
  const chosen = field.choices.find((choice) => choice.value === value);
  const words = inCell ? (chosen?.label ?? "") : chosen ? optionText(chosen) : blank;
  return (
    <Menu
      {...shared}
      chosen={words}
      value={value}
      onChange={(event) => set(event.currentTarget.value)}
    >
      <option value="">{blank}</option>
      {field.choices.map((choice) => (
        <option key={choice.value} value={choice.value} disabled={!!choice.unavailable}>
          {optionText(choice)}
        </option>
      ))}
    </Menu>
  );
}
