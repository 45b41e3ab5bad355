// Working out the server's rolls again, and revealing the seed that is in use.
import { useState } from "preact/hooks";
import { allPages } from "../api/client";
import { Die } from "../art/dice";
import { href } from "../shell/address";
import { type Campaign, useCampaign } from "../shell/campaign";
import { Refused, Section } from "../ui/components";
import { useAction, useQuery } from "../ui/hooks";
import { useFirstFew } from "../ui/long-list";
import { counted, grouped, seatName } from "../ui/text";
import { turnWord } from "../view/turns";
import { fingerprintOf } from "./chain";
import { DiceChecker, diceName, type DiceVerdict, type LoggedRoll } from "./dice";
import { Meaning, Outcome } from "./parts";
import { useHistory } from "./use-history";

const LISTED_AT_FIRST = 10;

async function checkDice(
  { api, campaign }: Campaign,
  signal: AbortSignal,
  onProgress: (read: bigint) => void,
) {
  const head = fingerprintOf((await api.ledger.getHead({ campaign }, { signal })).head);
  const request = { campaign, withVoid: true, withStoredBytes: true, through: BigInt(head.entry) };
  const checker = new DiceChecker();
  await allPages(
    (page) => api.ledger.listEntries({ ...request, ...page }, { signal }),
    ({ entries }) => {
      for (const entry of entries) checker.add(entry);
      onProgress(entries.at(-1)?.number ?? 0n);
      return [];
    },
  );
  return { verdict: checker.verdict(head), through: head.entry };
}

const entryLink = (entry: bigint) => <a href={href("chronicle", entry)}>#{String(entry)}</a>;

function VerifiedRolls({ rolls }: { rolls: LoggedRoll[] }) {
  const { seats } = useCampaign().view;
  const { shown, more } = useFirstFew(rolls.toReversed(), LISTED_AT_FIRST);
  return (
    <details>
      <summary>The rolls that were worked out</summary>
      <ul class="proof-rolls">
        {shown.map(({ entry, roll }, index) => (
          <li key={index}>
            {entryLink(entry)}
            <span>
              {diceName(roll)}
              {roll.seat && ` for ${seatName(seats, roll.seat)}`}
            </span>
            {roll.faces.map((face, at) => (
              <Die key={at} face={face} sides={roll.sides} />
            ))}
          </li>
        ))}
      </ul>
      {more}
    </details>
  );
}

function Unchecked({ verdict: { current, secret, withheld, typed } }: { verdict: DiceVerdict }) {
  const { view, about } = useCampaign();
  const until = (when: string) =>
    about.closed ? "The campaign was closed without revealing it." : `It is revealed ${when}.`;
  const atTheEnd = until("when the campaign is closed as finished");
  const nextTurn = `as the next ${turnWord(view).toLowerCase()} begins, or when a referee chooses`;
  const reasons = [
    current > 0 &&
      `${counted(current, "roll uses", "rolls use")} the latest seed. ${until(nextTurn)}`,
    secret > 0 &&
      `${counted(secret, "secret roll uses", "secret rolls use")} a seed that is kept for secrets. ${atTheEnd}`,
    withheld > 0 &&
      `${counted(withheld, "roll uses", "rolls use")} a seed from before the campaign was restored or copied. The original may still be rolling with it, so it stays secret until the original is closed as finished.`,
    typed > 0 &&
      `${counted(typed, "roll was", "rolls were")} made with real dice and typed in. No seed can ever vouch for real dice.`,
  ].filter(Boolean);
  if (reasons.length === 0) return null;
  return (
    <>
      <h3>Not checked</h3>
      <ul class="proof-reasons">
        {reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
    </>
  );
}

function Verdict({ verdict, through }: { verdict: DiceVerdict; through: number }) {
  const changed = useHistory() === "changed";
  const { faults, verified, seeds } = verdict;
  const { shown, more } = useFirstFew(faults, LISTED_AT_FIRST);
  const agreeing = `${counted(verified.length, "roll follows", "rolls follow")} from ${counted(seeds, "seed")} that the server promised beforehand`;
  return (
    <>
      {faults.length > 0 ? (
        <Outcome passed={false}>
          This device found {counted(faults.length, "fault")}. Show this page to the organiser.
        </Outcome>
      ) : changed ? (
        <Outcome passed={false}>
          These are not the seeds and rolls of the history that you saw. In the new one, {agreeing}.
        </Outcome>
      ) : verified.length > 0 ? (
        <Outcome passed>
          Worked out on this device, up to #{through}: {agreeing}.
        </Outcome>
      ) : (
        <p>Up to #{through}, there is no roll that can be checked.</p>
      )}
      {shown.map(({ entry, sentence }, index) => (
        <p key={index} class="refusal">
          {entryLink(entry)} {sentence}
        </p>
      ))}
      {more}
      <Unchecked verdict={verdict} />
      {verified.length > 0 && <VerifiedRolls rolls={verified} />}
    </>
  );
}

export function DiceSection() {
  const open = useCampaign();
  const { campaign, referee, about } = open;
  const changed = useHistory() === "changed";
  const [presses, setPresses] = useState(0);
  const [read, setRead] = useState(0n);
  const check = useQuery(
    async (signal) => (presses > 0 ? checkDice(open, signal, setRead) : undefined),
    [presses, changed],
  );
  const start = () => {
    setRead(0n);
    setPresses((count) => count + 1);
  };
  const reveal = useAction();
  const busy = presses > 0 && check.loading;
  return (
    <Section title="Dice">
      <p>
        The server makes its rolls from a secret number, the seed. It promises each seed before it
        rolls, and reveals it afterwards. This check reads the whole log, and makes every roll
        again.
      </p>
      <div class="row">
        <button type="button" class="primary" aria-disabled={busy} onClick={() => busy || start()}>
          Check the dice
        </button>
        {referee && !about.closed && (
          <button
            type="button"
            aria-disabled={reveal.busy}
            onClick={() => reveal.run((send) => send("rotateSeeds", { campaign }).then(start))}
          >
            Reveal the seed now
          </button>
        )}
      </div>
      {referee && !about.closed && (
        <p class="quiet">
          Revealing lets everyone check the latest public rolls. A new seed takes over, no secret is
          shown, and the chronicle says that you did it.
        </p>
      )}
      <Refused refusal={reveal.refusal ?? check.refusal} />
      <div class="stack" role="status">
        {busy ? (
          <p class="quiet">Reading the ledger… {read > 0n && `${grouped(read)} entries so far.`}</p>
        ) : (
          check.data && <Verdict {...check.data} />
        )}
      </div>
      <Meaning
        proves={
          "that the rolls shown to you come from a seed that was fixed before they were made" +
          (about.seesEverything ? ", and that they are the rolls in the stored log." : ".")
        }
        leaves={
          "that nobody knew the seed: whoever runs the server can read it. " +
          (about.seesEverything
            ? "It says nothing of real dice."
            : "It says nothing of real dice, or of rolls that are secret from you.")
        }
      />
    </Section>
  );
}
