// A playing referee's way to see every secret for one turn.
import { useState } from "preact/hooks";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { Labelled, Refused } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";

export function UnsealButton() {
  const { campaign } = useCampaign();
  const [reason, setReason] = useState("");
  const action = useAction();
  const unseal = (close: () => void) => (event: SubmitEvent) => {
    event.preventDefault();
    action.run((send) => send("unseal", { campaign, reason }).then(close));
  };
  return (
    <DialogButton label="Unseal">
      {(close) => (
        <form class="stack" onSubmit={unseal(close)}>
          <p class="quiet">
            You will see every secret until the next turn begins. Every member can read that you
            did, and why.
          </p>
          <Labelled title="Reason">
            <input
              required
              value={reason}
              onInput={(event) => setReason(event.currentTarget.value)}
            />
          </Labelled>
          <div class="dialog-foot">
            <Refused refusal={action.refusal} />
            <button class="primary" aria-disabled={action.busy}>
              Unseal
            </button>
          </div>
        </form>
      )}
    </DialogButton>
  );
}
