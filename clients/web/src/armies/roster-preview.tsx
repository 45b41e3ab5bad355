// All that an army list would file, with what its file did not settle. Any of it can be corrected.
import { useRef, useState } from "preact/hooks";
import type { ReadRosterResponse, RosterUnit } from "@muster/file_service_pb";
import { FieldType, type Form } from "@muster/form_pb";
import { pause } from "../api/retry";
import { warningsOf } from "../forms/choice-details";
import { inTermsOf } from "../forms/field-refusal";
import { FieldView } from "../forms/fields";
import { columnOf } from "../forms/list-columns";
import { fillForm, orderOf, TYPING_MS } from "../forms/offers";
import { CatchUpButton, submit, useSeen, warnsOfLoss, wasReplaced } from "../forms/submit";
import { Warnings } from "../forms/terms";
import { useSending } from "../forms/use-sending";
import { formToShow, type Values, valuesOf, withoutRow } from "../forms/values";
import { useCampaign } from "../shell/campaign";
import { Refused } from "../ui/components";
import { ConfirmButton } from "../ui/confirm";
import { useAction, useQuery } from "../ui/hooks";
import { counted, withLabels } from "../ui/text";
import { isInDoubt, UnitPreview } from "./unit-preview";
import "./roster-preview.css";

export interface Filing {
  /** The form whose role is to file a roster. */
  form: Form;
  army: string;
  seat: string;
  onDone: () => void;
}

const rowsOf = (form: Form | undefined) =>
  form?.fields.find(({ type }) => type === FieldType.GROUP)?.rows ?? [];

/** Without the details, and the doubts about them, that the form has no field for. */
function forForm(form: Form, unit: RosterUnit): RosterUnit {
  const taken = rowsOf(form)[0]?.fields.map(columnOf) ?? [];
  const isTaken = ({ key }: { key: string }) => taken.includes(key.split(".")[0] ?? "");
  return {
    ...unit,
    details: unit.details.filter(isTaken),
    otherDoubts: unit.otherDoubts.filter(isTaken),
  };
}

const valuesOfUnits = (units: RosterUnit[]) =>
  valuesOf(
    units.flatMap(({ name, models, points, details }, row) =>
      [
        { key: "name", value: name },
        { key: "models", value: String(models) },
        { key: "points", value: String(points) },
        ...details,
      ].map(({ key, value }) => ({ key: `units.${row}.${key}`, value })),
    ),
  );

export function RosterPreview({
  form,
  army,
  seat,
  read,
  onDone,
}: Filing & { read: ReadRosterResponse }) {
  const open = useCampaign();
  const seen = useSeen();
  const filing = useAction();
  const [units, setUnits] = useState(() => read.units.map((unit) => forForm(form, unit)));
  const [values, setValues] = useState<Values>(() => ({ army, ...valuesOfUnits(units) }));
  const change = (next: Values) => {
    filing.clear();
    setValues(next);
  };

  const input = { verb: form.verb, seat, values };
  const filled = useQuery(
    (signal) => pause(TYPING_MS, signal).then(() => fillForm(open, input, signal)),
    [values, open.view],
  );
  const shown = useRef<Form>();
  shown.current = formToShow(filled.data, shown.current, values);
  const rows = rowsOf(shown.current);

  const file = (agreed: Values = {}) => {
    const order = orderOf(open, { ...input, values: { ...values, ...agreed } });
    filing.run((send) => submit(send, open.campaign, seen.atPress(), { order }).then(onDone));
  };
  const warnings = filled.data ? warningsOf(filled.data) : [];
  const sending = useSending({
    toRead: warnings,
    checking: filled.loading && open.live,
    busy: filing.busy,
    stage: wasReplaced(filing),
    send: file,
  });
  const refusal = inTermsOf(shown.current?.fields ?? [], values, filing.refusal);
  const loss = warnsOfLoss(refusal) ? refusal : undefined;
  const refused = values[`${/^units\.\d+\./.exec(refusal?.field ?? "")?.[0]}name`];

  const sum = (key: string) =>
    units.reduce((total, _, row) => total + (Number(values[`units.${row}.${key}`]) || 0), 0);
  const stated = read.statedPoints;
  const doubts = units.filter((unit, row) => isInDoubt(unit, rows[row]?.fields ?? [])).length;
  // A flag that is required is consent to a loss, which has its own button.
  const options = shown.current?.fields.filter(
    ({ type, required }) => type === FieldType.FLAG && !required,
  );
  return (
    <form class="stack" {...sending.form}>
      {doubts > 0 && <p class="notice">Check the {counted(doubts, "unit")} marked below.</p>}
      <ol class="roster-preview" aria-label="Units in the list">
        {units.map((unit, row) => (
          <UnitPreview
            key={`${row} of ${units.length}`}
            {...{ unit, row, values, refusal }}
            fields={rows[row]?.fields ?? []}
            onChange={change}
            onRemove={() => {
              setUnits(units.toSpliced(row, 1));
              change(withoutRow(values, "units", row));
            }}
          />
        ))}
      </ol>
      {options?.map((field) => (
        <FieldView key={field.key} {...{ field, values }} onChange={change} />
      ))}
      <div class="dialog-foot">
        <Refused
          refusal={
            refusal && refused
              ? { ...refusal, sentence: `${refused}: ${withLabels(refusal.sentence)}` }
              : refusal
          }
        />
        <p role="status">
          {counted(units.length, "unit")}, {counted(sum("models"), "model")},{" "}
          {counted(sum("points"), "point")}.{" "}
          {stated !== undefined && Number(stated) !== sum("points") && (
            <b>The list's own total is {counted(stated, "point")}.</b>
          )}
        </p>
        <Warnings warnings={warnings} />
        {wasReplaced(filing) ? (
          <CatchUpButton action={filing} seen={seen} />
        ) : (
          <button {...sending.button}>File this roster</button>
        )}
        {loss && (
          <ConfirmButton
            class=""
            busy={filing.busy}
            onConfirm={() => file({ [loss.field]: "true" })}
          >
            File it, and lose them
          </ConfirmButton>
        )}
      </div>
    </form>
  );
}
