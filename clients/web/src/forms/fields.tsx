// A form's fields, drawn from the server's description of them.
import type { Refusal } from "@muster/error_pb";
import { type Field, FieldRole, FieldType } from "@muster/form_pb";
import { Icon } from "../art/icons";
import { useCampaign } from "../shell/campaign";
import { Refused } from "../ui/components";
import { grouped, sentence, titled } from "../ui/text";
import { detailsOf } from "./choice-details";
import { ChoiceSearch } from "./choice-search";
import { type Values, withoutRow } from "./values";

export interface Filling {
  values: Values;
  onChange: (values: Values) => void;
  /** Shown beside the field that it names. */
  refusal?: Refusal;
}

type FieldProps = Filling & { field: Field; inRow?: boolean };

/** More choices than this go in a menu, or in open play are searched. */
const MOST_CARDS = 8;
/** A limit this high is the server's own guard, and not worth showing. */
const NO_LIMIT = 1_000_000n;

const nameOf = (field: Field) => titled(field.key.split(".").at(-1) ?? "");
/** Help is written for every client, with values in backquotes. */
export const plain = (help: string) => help.replaceAll("`", "");
/** "The army." under "Army" explains nothing. */
const explains = (field: Field) =>
  field.help.toLowerCase() !== `the ${nameOf(field).toLowerCase()}.`;

function Cards({ field, values, onChange }: FieldProps) {
  const radio = (value: string, disabled = false) => (
    <input
      type="radio"
      name={field.key}
      value={value}
      checked={(values[field.key] ?? "") === value}
      disabled={disabled}
      onChange={() => onChange({ ...values, [field.key]: value })}
    />
  );
  return (
    <div class="choices">
      {!field.required && field.type !== FieldType.FLAG && (
        <label class="choice">
          {radio("")}
          <span>Leave it out</span>
        </label>
      )}
      {field.choices.map((choice) => (
        <label key={choice.value} class={choice.unavailable ? "choice barred" : "choice"}>
          {radio(choice.value, !!choice.unavailable)}
          <span>
            {field.type === FieldType.FLAG
              ? choice.value === "true"
                ? "Yes"
                : "No"
              : choice.label}
            <small>
              {choice.unavailable ? sentence(choice.unavailable.sentence) : detailsOf(choice)}
            </small>
          </span>
        </label>
      ))}
      {field.choices.length === 0 && <p class="quiet">Nothing to choose from yet.</p>}
    </div>
  );
}

function Control({ field, values, onChange, refusal }: FieldProps) {
  const value = values[field.key] ?? "";
  const set = (next: string) => onChange({ ...values, [field.key]: next });
  const faulty = refusal?.field === field.key;
  const shared = {
    id: `field-${field.key}`,
    name: field.key,
    "aria-invalid": faulty,
    "aria-describedby": faulty ? "field-refusal" : undefined,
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
  return (
    <select {...shared} value={value} onChange={(event) => set(event.currentTarget.value)}>
      <option value="">{field.required ? "Choose…" : "Leave it out"}</option>
      {field.choices.map((choice) => (
        <option key={choice.value} value={choice.value} disabled={!!choice.unavailable}>
          {[choice.label, choice.unavailable?.sentence ?? detailsOf(choice)]
            .filter(Boolean)
            .join(": ")}
        </option>
      ))}
    </select>
  );
}

function Group(props: FieldProps) {
  const { field, values, onChange } = props;
  const given = (row: number) =>
    Object.entries(values).some(([key, value]) => value && key.startsWith(`${field.key}.${row}.`));
  const columns = field.rows[0]?.fields.filter(explains) ?? [];
  return (
    <>
      {field.rows.slice(0, Number(field.max)).map((row, index) => (
        <div
          key={index}
          class="group-row"
          role="group"
          aria-label={`${nameOf(field)}, row ${index + 1}`}
        >
          {row.fields.map((inner) => (
            <FieldView key={inner.key} {...props} field={inner} inRow />
          ))}
          <button
            type="button"
            class="icon-button"
            aria-label={`Remove row ${index + 1}`}
            disabled={!given(index) && index === field.rows.length - 1}
            onClick={() => onChange(withoutRow(values, field.key, index))}
          >
            <Icon name="close" />
          </button>
        </div>
      ))}
      {columns.length > 2 && (
        <details class="field-help">
          <summary>What goes in each box</summary>
          {columns.map((column) => (
            <p key={column.key}>
              <b>{nameOf(column)}:</b> {plain(column.help)}
            </p>
          ))}
        </details>
      )}
    </>
  );
}

export function FieldView(props: FieldProps) {
  const { field, values, onChange, refusal, inRow } = props;
  const { openPlay } = useCampaign().view;
  const refused = refusal?.field === field.key && <Refused refusal={refusal} id="field-refusal" />;
  const ranged = field.type === FieldType.NUMBER && field.max < NO_LIMIT && field.max >= field.min;
  const help = !inRow && (ranged || explains(field)) && (
    <p class="field-help">
      {plain(field.help)} {ranged && `From ${grouped(field.min)} to ${grouped(field.max)}.`}
    </p>
  );
  const cards =
    !inRow &&
    field.choices.length <= MOST_CARDS &&
    (field.type === FieldType.CHOICE ||
      (field.type === FieldType.FLAG &&
        field.choices.length > 0 &&
        (field.required || field.choices.some(detailsOf))));
  const name = openPlay && field.role === FieldRole.BATTLE ? "Game" : nameOf(field);
  const searched = openPlay && !inRow && !cards && field.type === FieldType.CHOICE;
  const choose = (value: string) => onChange({ ...values, [field.key]: value });
  if (cards || searched || field.type === FieldType.GROUP) {
    return (
      <fieldset class="field">
        <legend class="field-name">{name}</legend>
        {help}
        {searched ? (
          <ChoiceSearch
            field={field}
            name={name}
            value={values[field.key] ?? ""}
            onChoose={choose}
          />
        ) : cards ? (
          <Cards {...props} />
        ) : (
          <Group {...props} />
        )}
        {refused}
      </fieldset>
    );
  }
  return (
    <div
      class={field.type === FieldType.FLAG ? "field flag" : "field"}
      data-number={field.type === FieldType.NUMBER || undefined}
      title={inRow ? plain(field.help) : undefined}
    >
      <label class="field-name" for={`field-${field.key}`}>
        {name}
      </label>
      {help}
      <Control {...props} />
      {refused}
    </div>
  );
}
