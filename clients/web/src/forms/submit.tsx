// Submitting orders, and the refusals that ask the sender to read something and then confirm.
import { useRef, useState } from "preact/hooks";
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Refusal } from "@muster/error_pb";
import type { SubmissionSchema } from "@muster/play_service_pb";
import { useCampaign } from "../shell/campaign";
import { ConfirmButton } from "../ui/confirm";
import type { Action, Send } from "../ui/hooks";

type Submitted = MessageInitShape<typeof SubmissionSchema>;

/** `lastSeen` is the entry of the view that the giver had before them. */
export function submit(
  send: Send,
  campaign: string,
  lastSeen: bigint,
  ...submissions: Submitted[]
) {
  return send("submit", {
    campaign,
    submissions: submissions.map((submission) => ({ ...submission, lastSeen })),
  });
}

export interface Seen {
  /** The entry to send as `lastSeen`. Call it as the button is pressed. */
  atPress(): bigint;
  /** Moves on to the view that was there at the last press, which its refusal has described. */
  catchUp(): void;
}

/** For a form: what was on the page when it opened, however the page has changed behind it since. */
export function useSeen(opened?: bigint): Seen {
  const { entry } = useCampaign().view;
  const [seen, setSeen] = useState(opened ?? entry);
  const pressed = useRef(entry);
  return {
    atPress() {
      pressed.current = entry;
      return seen;
    },
    catchUp: () => setSeen(pressed.current),
  };
}

/** It says what the order would lose, and its `field` is the flag that agrees to that. */
export const warnsOfLoss = (refusal: Refusal | undefined) => !!refusal?.reason.endsWith("_LOST");

export const wasReplaced = ({ refusal }: Action) => refusal?.reason === "REPLACED";

/** Stands in for a form's button until the giver has read what was replaced. */
export function CatchUpButton({ action, seen }: { action: Action; seen: Seen }) {
  const read = () => {
    seen.catchUp();
    action.clear();
  };
  return (
    <ConfirmButton class="" onConfirm={read}>
      I have read what changed
    </ConfirmButton>
  );
}
