// The fields of a changed or inserted command, as the server offers them in the amended past.
import { useEffect, useRef } from "preact/hooks";
import type { Form } from "@muster/form_pb";
import { pause } from "../../api/retry";
import { inTermsOf } from "../../forms/field-refusal";
import { FieldView } from "../../forms/fields";
import { withGiven } from "../../forms/given-fields";
import { fillInOrder, TYPING_MS } from "../../forms/offers";
import { warnsOfLoss } from "../../forms/submit";
import { formToShow, hasField, settled, type Values, withoutOmitted } from "../../forms/values";
import { useCampaign } from "../../shell/campaign";
import { Refused } from "../../ui/components";
import { useQuery } from "../../ui/hooks";
import { type Edit, editOf, fingerprint, type TypedEdit } from "./edits";

interface Props {
  edit: TypedEdit;
  /** The edits that are played before it. */
  earlier: Edit[];
  /** Drawn if the server has no form to give, as when an earlier edit waits for a roll. */
  blank?: Form;
  onValues: (values: Values) => void;
}

export function PastFields({ edit, earlier, blank, onValues }: Props) {
  const { api, campaign, view } = useCampaign();
  const { openPlay } = view;
  const { values } = edit;
  const opened = useRef(values).current;
  const filled = useQuery(
    async (signal) => {
      if (values !== opened) await pause(TYPING_MS, signal);
      return fillInOrder(values, async (some) => {
        const asked = { ...editOf({ ...edit, values: some }), dice: [], fillForm: true };
        const request = { campaign, edits: [...earlier, asked], validateOnly: true };
        return (await api.corrections.amend(request, { signal })).form;
      });
    },
    [values, fingerprint(earlier)],
  );
  const lastForm = useRef<Form>();
  lastForm.current = formToShow(filled.data, lastForm.current, values);
  const waiting = filled.loading && !lastForm.current && values === opened;
  const form = lastForm.current ?? (waiting ? undefined : blank);
  const fresh = filled.loading ? undefined : filled.data;

  // A value that no form has shown is one that the server gave, and it stays.
  const shown = useRef(new Set<string>()).current;
  for (const { key } of form?.fields ?? []) shown.add(key);

  // A command that was given is left as it is until the referee changes something.
  useEffect(() => {
    if (!fresh || (edit.kind === "change" && values === opened)) return;
    const kept = openPlay ? withoutOmitted(fresh, values, shown) : values;
    const next = settled(fresh, kept, edit.kind === "change" ? opened : undefined);
    if (next !== values) onValues(next);
  }, [fresh, edit.kind, values, opened, onValues, openPlay, shown]);

  if (waiting) return <p class="quiet">Reading the ledger…</p>;
  // In open play a form leaves out only what does not apply, and the ids that the server gives.
  const fields = withGiven(form?.fields ?? [], openPlay && form ? {} : opened, values);
  const problem = fresh?.problem;
  // The ledger's own commands have no form, and get a plain box for each field.
  const failure = filled.refusal?.reason === "BAD_EDIT" ? undefined : filled.refusal;
  // A field that is only waiting to be filled in is not nagged about.
  const refusal = inTermsOf(
    fields,
    values,
    failure ??
      (problem && (values[problem.field] || warnsOfLoss(problem)) ? problem : fresh?.unavailable),
  );
  const ofField = hasField(fields, refusal?.field ?? "");
  return (
    <>
      {fields.map((field) => (
        <FieldView
          key={field.key}
          {...{ field, values }}
          onChange={onValues}
          refusal={ofField ? refusal : undefined}
        />
      ))}
      {!ofField && <Refused refusal={refusal} />}
    </>
  );
}
