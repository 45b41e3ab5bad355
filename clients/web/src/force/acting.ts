// The forms that the reader can give about a seat's force.
import { FieldRole, type Form, type FormRole } from "@muster/form_pb";
import { fieldWithRole, isOpen, useForms } from "../forms/offers";
import type { Values } from "../forms/values";
import { useCampaign } from "../shell/campaign";

export interface Acting {
  /** The seat to give the forms for. */
  seat: string;
  /** Those that are open. A player has none for a rival's force. */
  forms: Form[];
  withRole: (role: FormRole) => Form[];
  /** Names the force's seat in a referee's form. */
  prefill: (form: Form) => Values;
}

/** `owner` is empty for the things that are nobody's, which any player may try to claim. */
export function useActing(owner: string): Acting {
  const { seat: own, referee } = useCampaign();
  const seat = referee && owner && owner !== own ? "" : own;
  const listed = useForms(seat).data ?? [];
  const mayAct = referee || owner === own || !owner;
  const forms = listed.filter((form) => mayAct && isOpen(form) && !form.override);
  return {
    seat,
    forms,
    withRole: (role) => forms.filter((form) => form.role === role),
    prefill(form) {
      const field = fieldWithRole(form, FieldRole.SEAT);
      return field && owner ? { [field.key]: owner } : {};
    },
  };
}
