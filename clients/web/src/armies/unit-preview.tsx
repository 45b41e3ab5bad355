// One unit of a list that is about to be filed. Its other fields unfold under it.
import { useState } from "preact/hooks";
import type { RosterUnit } from "@muster/file_service_pb";
import { type Field, FieldType } from "@muster/form_pb";
import { Icon } from "../art/icons";
import { Control, type FieldProps, type Filling } from "../forms/controls";
import { FieldView } from "../forms/fields";
import { columnOf, summaryOf } from "../forms/list-columns";
import { Labelled } from "../ui/components";
import { counted, labelOf, sentence } from "../ui/text";

interface Props extends Filling {
  /** As it was read. */
  unit: RosterUnit;
  row: number;
  /** Its row of the server's form; none until that has come. */
  fields: Field[];
  onRemove: () => void;
}

/** These are always in sight, and so are no part of the summary. */
const SHOWN = ["name", "models", "points", "was"];

/** An item with its cost: "Items: Axe (25)". */
function inWords(field: Field, values: Filling["values"]): string {
  if (field.type !== FieldType.GROUP) return summaryOf(field, values);
  const rows = field.rows.map(({ fields }) => fields.map(({ key }) => values[key]).filter(Boolean));
  const words = rows
    .filter((row) => row.length > 0)
    .map(([first, ...rest]) => (rest.length > 0 ? `${first} (${rest.join(", ")})` : first));
  return words.length > 0 ? `${labelOf(field.key)}: ${words.join(", ")}` : "";
}

const wasIn = (fields: Field[]) => fields.find((field) => columnOf(field) === "was");

export const isInDoubt = ({ doubt, otherDoubts }: RosterUnit, fields: Field[]) =>
  !!doubt || otherDoubts.length > 0 || !!wasIn(fields)?.required;

/** Unless it must be said, a unit that matches none is a new one. */
function WhichItWas({ field, values, onChange }: FieldProps) {
  const value = values[field.key] || (field.required ? "" : "new");
  return (
    <Labelled title="Which unit was it before?">
      <Control
        field={{ ...field, required: true }}
        values={{ ...values, [field.key]: value }}
        onChange={onChange}
      />
    </Labelled>
  );
}

export function UnitPreview({ unit, row, fields, onRemove, ...filling }: Props) {
  const { values, onChange } = filling;
  const [open, setOpen] = useState(false);
  const key = (field: string) => `units.${row}.${field}`;
  const name = values[key("name")] || unit.name;
  const doubts = [unit.doubt, ...unit.otherDoubts.map(({ value }) => value)].filter(Boolean);
  const was = wasIn(fields);
  const summary = fields
    .filter((field) => !SHOWN.includes(columnOf(field)))
    .map((field) => inWords(field, values));
  // The dialog's foot shows the refusal, since the field may be out of sight.
  const draw = (field: Field) => (
    <FieldView key={field.key} field={field} values={values} onChange={onChange} inRow />
  );
  return (
    <li aria-label={name} class={isInDoubt(unit, fields) ? "import-doubt" : undefined}>
      <div class="unit-head">
        <b>{name}</b>
        <label>
          Models
          <input
            type="number"
            required
            min={1}
            aria-label={`Models in ${name}`}
            aria-describedby={doubts.length > 0 ? `doubt-${row}` : undefined}
            value={values[key("models")]}
            onInput={(event) => onChange({ ...values, [key("models")]: event.currentTarget.value })}
          />
        </label>
        <button
          type="button"
          class="icon-button"
          aria-label={`Correct ${name}`}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <Icon name="unfold" />
        </button>
      </div>
      <p class="field-help">
        {[counted(Number(values[key("points")]) || 0, "point"), ...summary]
          .filter(Boolean)
          .join(" · ")}
      </p>
      {doubts.length > 0 && <small id={`doubt-${row}`}>{doubts.map(sentence).join(" ")}</small>}
      {was && (open || was.required || was.value) && (
        <WhichItWas field={was} values={values} onChange={onChange} />
      )}
      {open && (
        <div class="row-more">
          {fields.filter((field) => field !== was && columnOf(field) !== "models").map(draw)}
          <button type="button" onClick={onRemove}>
            Leave out {name}
          </button>
        </div>
      )}
    </li>
  );
}
