// Giving an action on the map: each field that names a place or a piece is filled in by a tap.
import { useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import type { Choice, Field, Form } from "@muster/form_pb";
import { withoutCommonCost } from "../forms/choice-details";
import { useOpenForm } from "../forms/form-dialog";
import { type FormInput, fillForm, orderOf } from "../forms/offers";
import { submit } from "../forms/submit";
import { openChoices, type Values } from "../forms/values";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { needsForm } from "./one-tap";

export interface Aim {
  /** As filled in so far. */
  form: Form;
  input: FormInput;
  /** The field that the next tap fills. */
  field: Field;
  /** The entry of the view that its choices were read at. */
  seen: bigint;
}

export interface ActionAim {
  aim?: Aim;
  refusal?: Refusal;
  /** Rings the action's places, or opens its form if it begins with something else. */
  start: (form: Form, seat: string, values?: Values) => void;
  choose: (choice: Choice) => void;
  openWhole: () => void;
  stop: () => void;
}

/** The first choice that is still to be made, if the map can make it. */
function fieldToTap({ fields }: Form, values: Values): Field | undefined {
  const next = fields.find(({ key, required }) => required && !values[key]);
  return next && openChoices(next).some(({ place }) => place) ? next : undefined;
}

export function useActionAim(): ActionAim {
  const campaign = useCampaign();
  const openForm = useOpenForm();
  const action = useAction();
  const [aim, setAim] = useState<Aim>();
  const [barredBy, setBarredBy] = useState<Refusal>();

  const show = (next: Aim | undefined) => {
    action.clear();
    setBarredBy(undefined);
    setAim(next);
  };
  /** `tapped` is the choice that has just been made on the map. */
  const advance = (input: FormInput, seen: bigint, tapped?: Choice) =>
    action.run(async (send) => {
      const form = await fillForm(campaign, input);
      const field = fieldToTap(form, input.values ?? {});
      if (field) return show({ form, input, field: withoutCommonCost(field, form), seen });
      const isWhole = form.fields.every(({ value }) => value);
      if (tapped && isWhole && !needsForm(campaign, form, tapped))
        await submit(send, campaign.campaign, seen, { order: orderOf(campaign, input) });
      else openForm({ ...input, form, lastSeen: seen });
      show(undefined);
    });

  return {
    aim,
    refusal: barredBy ?? action.refusal,
    start: ({ verb }, seat, values) => advance({ verb, seat, values }, campaign.view.entry),
    choose(choice) {
      setBarredBy(choice.unavailable);
      if (!aim || choice.unavailable) return;
      const values = { ...aim.input.values, [aim.field.key]: choice.value };
      advance({ ...aim.input, values }, aim.seen, choice);
    },
    openWhole() {
      if (aim) openForm({ ...aim.input, form: aim.form, lastSeen: aim.seen });
      show(undefined);
    },
    stop: () => show(undefined),
  };
}
