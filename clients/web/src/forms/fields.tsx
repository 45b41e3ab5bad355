// A form's fields, drawn from the server's description of them.
import { type Field, FieldRole, FieldType } from "@muster/form_pb";
import { useCampaign } from "../shell/campaign";
import { Refused } from "../ui/components";
import { grouped, labelOf } from "../ui/text";
import { detailsOf } from "./choice-details";
import { ChoiceNotes, ChoiceSearch } from "./choice-search";
import { Control, explains, FIELD_REFUSAL, type FieldProps, plain } from "./controls";
import { ListTable } from "./list-table";

export { plain };

/** More choices than this go in a menu, or in open play are searched. */
const MOST_CARDS = 8;
/** A limit this high is the server's own guard, and not worth showing. */
const NO_LIMIT = 1_000_000n;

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
            <ChoiceNotes choice={choice} />
          </span>
        </label>
      ))}
      {field.choices.length === 0 && <p class="quiet">Nothing to choose from yet.</p>}
    </div>
  );
}

export function FieldView({ inRow, ...props }: FieldProps & { inRow?: boolean }) {
  const { field, values, onChange, refusal } = props;
  const { openPlay } = useCampaign().view;
  const refused = refusal?.field === field.key && <Refused refusal={refusal} id={FIELD_REFUSAL} />;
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
  const name = openPlay && field.role === FieldRole.BATTLE ? "Game" : labelOf(field.key);
  const searched = openPlay && !inRow && !cards && field.type === FieldType.CHOICE;
  const choose = (value: string) => onChange({ ...values, [field.key]: value });
  const drawInRow = (inner: Field) => <FieldView key={inner.key} {...props} field={inner} inRow />;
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
          <ListTable {...props} draw={drawInRow} />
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
