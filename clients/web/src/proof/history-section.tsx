// What this browser has found of the history, and accepting one that has changed.
import { useCampaign } from "../shell/campaign";
import { Section } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { acceptChange, describeChange, type Seen } from "./history";
import { FingerprintText, Meaning, Outcome } from "./parts";
import { useHistory, useSeen } from "./use-history";

function AcceptButton({ seen }: { seen: Seen }) {
  const { campaign } = useCampaign();
  return (
    <DialogButton label="Accept the new history…" title="Accept the new history?">
      {(close) => (
        <div class="stack">
          <p>
            The warning will end, and this browser will check against the history as it now stands.
            Accept only if you know why it changed. Your old fingerprint stays on this page.
          </p>
          <div class="dialog-foot">
            <button type="button" onClick={close}>
              Keep the warning
            </button>
            <button type="button" class="primary" onClick={() => acceptChange(campaign, seen)}>
              Accept it
            </button>
          </div>
        </div>
      )}
    </DialogButton>
  );
}

function Finding({ seen }: { seen: Seen }) {
  const unchecked = useHistory() === "unchecked";
  const { latest, since, changedTo } = seen;
  const change = describeChange(seen);
  if (change && changedTo)
    return (
      <>
        <Outcome passed={false}>
          {change.found} {change.cause}
        </Outcome>
        <p>No rewind or amendment does this. Ask the organiser what happened.</p>
        <p>
          You saw, at #{latest.entry}: <FingerprintText hash={latest.hash} />
        </p>
        <p>
          The server now has, at #{changedTo.latest.entry}:{" "}
          <FingerprintText hash={changedTo.latest.hash} />
        </p>
        <div class="row">
          <AcceptButton seen={seen} />
        </div>
      </>
    );
  return (
    <>
      {unchecked ? (
        <p>This browser has yet to check today's log against the fingerprint that it saw.</p>
      ) : latest.entry === since ? (
        <p>This browser has noted the fingerprint, and will warn you if the history changes.</p>
      ) : (
        <Outcome passed>
          The log has only been added to since this browser saw it at #{since}.
        </Outcome>
      )}
      <p>
        Fingerprint at #{latest.entry}: <FingerprintText hash={latest.hash} />
      </p>
    </>
  );
}

export function HistorySection() {
  const seen = useSeen();
  return (
    <Section title="History">
      {seen ? <Finding seen={seen} /> : <p>This browser has yet to note the fingerprint.</p>}
      {seen?.givenUp.map(({ entry, hash }, index) => (
        <p key={index} class="quiet">
          You accepted a changed history. The one before it had reached #{entry}:{" "}
          <FingerprintText hash={hash} />
        </p>
      ))}
      <Meaning
        proves="that no entry has been changed or removed since this browser first saw it."
        leaves="anything about the time before that, or that other members are shown the same log. A poster can show both."
      />
    </Section>
  );
}
