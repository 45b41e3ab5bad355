// Checking a fingerprint from a poster: by its link, from a photograph, or typed in.
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { useCampaign } from "../shell/campaign";
import { Labelled, Refused, Section } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { Meaning, Outcome } from "./parts";
import {
  type Claim,
  claimOfLink,
  claimOfRoute,
  claimOfText,
  type Finding,
  lookFor,
} from "./poster-fingerprint";
import { readQrCode } from "./read-qr-code";
import { hashesOf, useHistory } from "./use-history";

const ASK = "No rewind or amendment does this. Ask the organiser what happened.";

function Result({ claim, finding }: { claim: Claim; finding: Finding }) {
  const { campaign } = useCampaign();
  const changed = useHistory() === "changed";
  const failure = (words: string) => <Outcome passed={false}>{words}</Outcome>;
  if (finding.kind === "broken")
    return failure(`The server's entries do not lead to its own fingerprint. ${ASK}`);
  if (finding.kind === "matches")
    return (
      <>
        <Outcome passed>
          It matches. Up to #{finding.entry}, today's log is the one that gave this fingerprint.
          {finding.head > finding.entry && " It says nothing of the entries after that."}
        </Outcome>
        {changed && <p>The warning stands: this browser has seen another history.</p>}
      </>
    );
  if (finding.kind === "mistyped")
    return failure(
      `That is nearly the fingerprint at #${finding.entry}, so it was probably copied wrongly. Look again at group ${finding.group}.`,
    );
  if (claim.campaign && claim.campaign !== campaign)
    return failure("It does not match. That code is from the poster of another campaign.");
  if (finding.kind === "beyond")
    return failure(
      `It does not match. It was taken at #${finding.entry}, but the log now ends at #${finding.head}. If it is this campaign's, an older backup was restored or entries were removed. ${ASK}`,
    );
  return failure(
    `It does not match. No entry of today's log has this fingerprint. If it is this campaign's, the history has changed since it was taken. ${ASK}`,
  );
}

/** `route` is what follows `proof` in the address, which a poster's link fills. */
export function PosterSection({ route }: { route: string[] }) {
  const open = useCampaign();
  const changed = useHistory() === "changed";
  // What is to be checked, or what is wrong with it.
  const [given, setGiven] = useState<Claim | string | undefined>(() =>
    route.length > 0
      ? (claimOfRoute(route) ?? "That link is incomplete. Scan the code again, or type it in.")
      : undefined,
  );
  const [typed, setTyped] = useState("");
  const [scanning, setScanning] = useState(false);
  const photograph = useRef<HTMLInputElement>(null);
  const outcome = useRef<HTMLDivElement>(null);
  const outcomeId = useId();
  const claim = typeof given === "object" ? given : undefined;
  const check = useQuery(
    async (signal) => claim && lookFor(claim, hashesOf(open, signal)),
    [claim, changed],
  );
  useEffect(() => {
    if (given && !check.loading) outcome.current?.scrollIntoView({ block: "nearest" });
  }, [given, check.loading]);

  const scan = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    setGiven(undefined);
    setScanning(true);
    const code = await readQrCode(file);
    input.value = "";
    setScanning(false);
    if ("problem" in code) setGiven(code.problem);
    else setGiven(claimOfLink(code.text) ?? "That QR code is not the one on a poster.");
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    setGiven(claimOfText(typed));
  };
  return (
    <Section title="A poster's fingerprint">
      <div ref={outcome} id={outcomeId} class="stack" role="status">
        {scanning || (claim && check.loading) ? (
          <p class="quiet">{scanning ? "Looking for the code…" : "Reading the ledger…"}</p>
        ) : claim ? (
          check.data && <Result claim={claim} finding={check.data} />
        ) : (
          typeof given === "string" && <p class="refusal">{given}</p>
        )}
      </div>
      <Refused refusal={check.refusal} />
      <p>Point your phone's camera at the poster's QR code, or use one of these.</p>
      <div class="row">
        <button type="button" onClick={() => photograph.current?.click()}>
          Read a photograph of the code
        </button>
        <input
          ref={photograph}
          type="file"
          accept="image/*"
          hidden
          onChange={(event) => void scan(event.currentTarget)}
        />
      </div>
      <form class="stack" onSubmit={submit}>
        <Labelled title="Fingerprint (the first four groups are enough)">
          <input
            required
            autocomplete="off"
            autocapitalize="off"
            autocorrect="off"
            spellcheck={false}
            aria-describedby={outcomeId}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Labelled>
        <div class="row">
          <button class="primary">Check the fingerprint</button>
        </div>
      </form>
      <Meaning
        proves="that nothing up to that entry has been changed or removed since the poster was printed, and that you have the same log as whoever printed it. Another member's fingerprint serves too."
        leaves="anything about later entries, or that what was entered is true."
      />
    </Section>
  );
}
