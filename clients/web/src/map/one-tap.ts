// Which orders may be given by a tap, without their form being opened.
import type { Choice, Form } from "@muster/form_pb";
import { mustBeRead, needsReading } from "../forms/choice-details";
import { prefersRealDice } from "../forms/order-form";
import type { Campaign } from "../shell/campaign";

/** A ring with a warning sign opens the form. */
export const isFlagged = (choice: Choice) => needsReading(choice) || !!choice.warning;

/** `form` is filled in with the tapped `choice`. */
export function needsForm({ campaign }: Campaign, form: Form, choice: Choice): boolean {
  return (
    !!form.problem ||
    isFlagged(choice) ||
    mustBeRead(form, choice) ||
    (form.realDice && prefersRealDice(campaign))
  );
}
