// An order whose destination has a path is laid out beside the map, and given only when it suits.
import { useEffect, useRef } from "preact/hooks";
import { type Field, FieldType } from "@muster/form_pb";
import { Icon } from "../art/icons";
import { warningsOf } from "../forms/choice-details";
import { useOpenForm } from "../forms/form-dialog";
import { plain } from "../forms/fields";
import { Forecast } from "../forms/forecast";
import { submit } from "../forms/submit";
import { orderOf } from "../forms/offers";
import { openChoices } from "../forms/values";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { Labelled, Refused } from "../ui/components";
import { sentence, titled } from "../ui/text";
import type { Plotted } from "./map-orders";

/** A wider range than this is typed in the full form. */
const MOST_STOPS = 9n;

function Option({
  field,
  value,
  onChange,
}: {
  field: Field;
  value: string;
  onChange: (value: string) => void;
}) {
  const title = titled(field.key);
  if (field.type === FieldType.FLAG) {
    return (
      <label class="check" title={plain(field.help)}>
        <input
          type="checkbox"
          checked={value === "true"}
          onChange={(event) => onChange(event.currentTarget.checked ? "true" : "")}
        />
        {title}
      </label>
    );
  }
  if (field.type === FieldType.CHOICE && openChoices(field).length > 1) {
    return (
      <Labelled title={title}>
        <select
          title={plain(field.help)}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          <option value="">As usual</option>
          {openChoices(field).map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </select>
      </Labelled>
    );
  }
  if (
    field.type !== FieldType.NUMBER ||
    field.max <= field.min ||
    field.max - field.min > MOST_STOPS
  )
    return null;
  const stops = Array.from({ length: Number(field.max - field.min) + 1 }, (_, index) =>
    String(Number(field.min) + index),
  );
  return (
    <div class="planner-stops" role="group" aria-label={title} title={plain(field.help)}>
      <span class="field-name">{title}</span>
      {stops.map((stop) => (
        <button
          key={stop}
          type="button"
          aria-pressed={stop === (value || stops[0])}
          onClick={() => onChange(stop)}
        >
          {stop}
        </button>
      ))}
    </div>
  );
}

export function Planner({
  plotted: { input, form, stale, destination, options, set },
  onDone,
}: {
  plotted: Plotted;
  onDone: () => void;
}) {
  const campaign = useCampaign();
  const openForm = useOpenForm();
  const action = useAction();
  const give = () =>
    stale ||
    action.run((send) =>
      submit(send, campaign.campaign, campaign.view.entry, {
        order: orderOf(campaign, input),
      }).then(onDone),
    );
  // The form takes the order over, so that none is left here to be sealed a second time.
  const openWhole = () => {
    openForm({ ...input, form });
    onDone();
  };
  const control = (field: Field) => (
    <Option
      key={field.key}
      field={field}
      value={input.values?.[field.key] ?? ""}
      onChange={(value) => {
        action.clear();
        set(field.key, value);
      }}
    />
  );
  const cautions = [...form.terms.map(sentence), ...warningsOf(form)];
  // On a phone the panel is short, and the cost and any warning must be in sight.
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    top.current?.scrollIntoView({ block: "start" });
  }, [destination?.value, cautions.length]);
  const isNumber = ({ type }: Field) => type === FieldType.NUMBER;
  return (
    <div ref={top} class="planner" role="group" aria-label="The way there">
      <div class="planner-head">
        <p>
          {destination && (
            <>
              To {destination.label}: <b>{destination.cost}</b>
            </>
          )}
        </p>
        <button type="button" class="primary" aria-disabled={action.busy || stale} onClick={give}>
          Seal the {form.title.toLowerCase()}
        </button>
      </div>
      {cautions.map((caution) => (
        <p key={caution} class="planner-caution" role="alert">
          <Icon name="warning" /> {caution}
        </p>
      ))}
      <Refused refusal={action.refusal ?? form.problem} />
      {options.filter(isNumber).map(control)}
      <Forecast input={input} />
      <div class="planner-options">
        {options.filter((field) => !isNumber(field)).map(control)}
        <button type="button" class="link" onClick={openWhole}>
          More options…
        </button>
      </div>
    </div>
  );
}
