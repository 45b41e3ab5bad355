// Ending a campaign for good: as finished, or because play goes on elsewhere.
import { useState } from "preact/hooks";
import { Closing } from "@muster/campaign_service_pb";
import { DialogButton } from "../ui/dialog-button";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { Labelled, Refused, Section } from "../ui/components";

const WAYS = [
  {
    closing: Closing.FINISHED,
    title: "It is finished",
    what: "Every member can then read every secret and dice seed, which gives away those of any copy still in play.",
  },
  {
    closing: Closing.MOVED,
    title: "It has moved",
    what: "Play goes on in a copy elsewhere. Nothing is revealed.",
  },
];

function ClosingForm({ onDone }: { onDone: () => void }) {
  const { campaign } = useCampaign();
  const [closing, setClosing] = useState<Closing>();
  const [reason, setReason] = useState("");
  const action = useAction();
  const close = (event: SubmitEvent) => {
    event.preventDefault();
    action.run((send) => send("closeCampaign", { campaign, closing, reason }).then(onDone));
  };
  return (
    <form class="stack" onSubmit={close}>
      <p class="notice">
        Closing cannot be undone, and nothing in the campaign changes afterwards.
      </p>
      <div class="stack" role="radiogroup" aria-label="Why it closes">
        {WAYS.map((way) => (
          <label key={way.closing} class="choice">
            <input
              type="radio"
              name="closing"
              required
              checked={closing === way.closing}
              onChange={() => setClosing(way.closing)}
            />
            <span>
              <b>{way.title}</b>
              <small>{way.what}</small>
            </span>
          </label>
        ))}
      </div>
      <Labelled title="Reason, which everyone can read">
        <input value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
      </Labelled>
      <div class="dialog-foot">
        <Refused refusal={action.refusal} />
        <button class="primary" aria-disabled={action.busy}>
          Close it for good
        </button>
      </div>
    </form>
  );
}

export function CloseCampaign() {
  return (
    <Section title="Closing">
      <div class="row">
        <DialogButton label="Close the campaign">
          {(close) => <ClosingForm onDone={close} />}
        </DialogButton>
      </div>
    </Section>
  );
}
