// Giving an order by a button on a piece's card.
import { useEffect, useRef, useState } from "preact/hooks";
import { isUnanswered } from "../api/retry";
import { useOpenForm } from "../forms/form-dialog";
import { fillForm, orderOf } from "../forms/offers";
import { submit } from "../forms/submit";
import { mustBeRead } from "../forms/choice-details";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import type { Press } from "./taps";

/** A second tap on a card within this time is a slip of the finger. */
const DOUBLE_TAP_MS = 800;
/** The entry that caused a refusal may arrive just after it, so it is left this long to be read. */
const REFUSAL_MS = 3000;

export function usePress(seat: string) {
  const campaign = useCampaign();
  const openForm = useOpenForm();
  const action = useAction();
  const [resting, setResting] = useState(false);
  const pressedAt = useRef(-Infinity);
  const { refusal, clear } = action;
  const seen = campaign.view.entry;

  // A refusal goes at the reader's next press of any button, or once play has moved on.
  const refusedAt = useRef(seen);
  useEffect(() => {
    if (!refusal) return;
    const timer = seen === refusedAt.current ? undefined : setTimeout(clear, REFUSAL_MS);
    const onClick = ({ target }: MouseEvent) => {
      const button = (target as Element).closest("button");
      if (button && button.ariaDisabled !== "true") clear();
    };
    addEventListener("click", onClick, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("click", onClick, true);
    };
  }, [refusal, seen, clear]);

  const press = ({ form, choice, values }: Press) => {
    if (action.busy || performance.now() - pressedAt.current < DOUBLE_TAP_MS) return;
    pressedAt.current = performance.now();
    refusedAt.current = seen;
    setResting(true);
    setTimeout(() => setResting(false), DOUBLE_TAP_MS + 20);
    const input = { verb: form.verb, seat, values };
    action.run(async (send) => {
      // With no connection, the order goes to the outbox on what the page was last told of it.
      const filled = !campaign.live
        ? form
        : await fillForm(campaign, input).catch((error) => {
            if (isUnanswered(error)) return form;
            throw error;
          });
      if (mustBeRead(filled, choice)) openForm({ ...input, form, lastSeen: seen });
      else await submit(send, campaign.campaign, seen, { order: orderOf(campaign, input) });
    });
  };
  return { press, busy: action.busy || resting, refusal };
}
