// What an amendment's preview says becomes of each command.
import {
  type AmendResponse,
  type Consequence,
  Fate,
  type Rewording,
} from "@muster/correction_service_pb";
import { purposeOf } from "../../art/dice";
import { counted, sentence } from "../../ui/text";
import { bySentence, endOf, startOf } from "./rewording";

const FATES: Record<Fate, string> = {
  [Fate.UNSPECIFIED]: "Affected",
  [Fate.CHANGED]: "Turns out otherwise",
  [Fate.DROPPED]: "Dropped",
  [Fate.REFUSED]: "No longer stands",
  [Fate.ACCEPTED]: "Becomes the referee's acceptance",
  [Fate.UNDECIDED]: "Hangs on a roll that was never made",
  [Fate.INSERTED]: "Inserted",
};

function Reworded({ differences }: { differences: Rewording[] }) {
  return (
    <p>
      {differences.map(({ lead, was, now, rest }, index) => (
        <span key={index}>
          {index === 0 && endOf(lead)} {was && <del>{was}</del>} {now && <ins>{now}</ins>}{" "}
          {index === differences.length - 1 ? startOf(rest) : rest}
        </span>
      ))}
    </p>
  );
}

function Words({ item: { fate, before, after, rewordings } }: { item: Consequence }) {
  if (rewordings.length > 0) {
    return (
      <>
        {bySentence(rewordings).map((differences, index) => (
          <Reworded key={index} differences={differences} />
        ))}
      </>
    );
  }
  if (fate === Fate.DROPPED) return <p>{before && <del>{before}</del>}</p>;
  if (fate === Fate.INSERTED) return <p>{after && <ins>{after}</ins>}</p>;
  if (after && after === before) {
    return <p class="quiet">It reads the same, and differs only in its details.</p>;
  }
  return <p class="quiet">{after || before}</p>;
}

function ConsequenceList({ items }: { items: Consequence[] }) {
  return (
    <ul class="consequences">
      {items.map((item, index) => {
        const { entry, fate, refusal, nextRoll } = item;
        return (
          <li key={index}>
            <h4>
              {fate === Fate.INSERTED && "After "}#{String(entry)}{" "}
              <span class={fate === Fate.REFUSED ? "tag alarm" : "tag"}>{FATES[fate]}</span>
            </h4>
            <Words item={item} />
            {refusal && <p class="debit">{sentence(refusal.sentence)}</p>}
            {nextRoll && (
              <p>{`It needs ${nextRoll.count}D${nextRoll.sides} for ${purposeOf(nextRoll)}.`}</p>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** Those that only follow from an earlier one: from a command that is missing, or a roll that is. */
export function knockOns({ consequences, missing }: AmendResponse): Consequence[] {
  const afterFirst = (fate: Fate) => consequences.filter((item) => item.fate === fate).slice(1);
  return [...(missing.length > 0 ? afterFirst(Fate.REFUSED) : []), ...afterFirst(Fate.UNDECIDED)];
}

export function Consequences({ preview }: { preview: AmendResponse }) {
  const folded = new Set(knockOns(preview));
  return (
    <>
      <ConsequenceList items={preview.consequences.filter((item) => !folded.has(item))} />
      {folded.size > 0 && (
        <details>
          <summary>{counted(folded.size, "later command")} may depend on that</summary>
          <ConsequenceList items={[...folded]} />
        </details>
      )}
      {preview.entries
        .filter(({ record }) => record?.kind.case === "disputeReopened")
        .map(({ number, summary }) => (
          <p key={number} class="notice">
            {summary}
          </p>
        ))}
      {preview.stopped && (
        <p>
          If a later command then falls, play stays as it was. The roll is kept, and the next
          preview names what fell.
        </p>
      )}
    </>
  );
}
