// The actions of a club's own rules, which are the main thing that its players do.
import { type Form, FormRole } from "@muster/form_pb";
import { detailsOf } from "../forms/choice-details";
import { plain } from "../forms/fields";
import { useOpenForm } from "../forms/form-dialog";
import { isOpen, useForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { owedBy } from "./waiting";

export const isAction = ({ role }: Form) => role === FormRole.ACTION;

export function ActionCards({ forms, seat }: { forms: Form[]; seat: string }) {
  const openForm = useOpenForm();
  return (
    <ul class="verbs actions">
      {forms.map((form) => (
        <li key={form.verb}>
          <button
            type="button"
            aria-describedby={`terms-${form.verb} help-${form.verb}`}
            onClick={() => openForm({ form, seat })}
          >
            {form.title}
          </button>
          <b id={`terms-${form.verb}`}>{detailsOf(form)}</b>
          <span id={`help-${form.verb}`}>{plain(form.help)}</span>
        </li>
      ))}
    </ul>
  );
}

/** The reader's open actions, but for those that have a button under what they owe. */
export function useOpenActions(): Form[] {
  const campaign = useCampaign();
  const owed = owedBy(campaign).flatMap(({ verbs }) => verbs);
  return (useForms(campaign.seat).data ?? []).filter(
    (form) => !campaign.about.closed && isAction(form) && isOpen(form) && !owed.includes(form.verb),
  );
}
