// What the latest entry came to, in a few lines: its dice and result, with the rest folded away.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import { Die, purposeOf } from "../art/dice";
import { EntryCard, EntryLink } from "../chronicle/entry-card";
import { useSize } from "../map/camera";
import { useCampaign } from "../shell/campaign";
import { actorName } from "../ui/text";
import { UndoButton } from "./undo";
import "./outcome.css";

/** More dice than this would push the result out of sight, so they are folded away with the rest. */
const MOST_DICE = 4;

export function Outcome({ entry }: { entry: ShownEntry }) {
  const { seats } = useCampaign().view;
  const [unfolded, setUnfolded] = useState(false);
  const [cut, setCut] = useState(false);
  const words = useRef<HTMLParagraphElement>(null);
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  useLayoutEffect(() => {
    if (words.current) setCut(words.current.scrollHeight > words.current.clientHeight + 2);
  }, [entry, size]);

  const dice = entry.rolls.flatMap((roll) => roll.faces.map((face) => ({ roll, face })));
  const shown = dice.slice(0, dice.length > MOST_DICE ? MOST_DICE - 1 : MOST_DICE);
  const { note, attachments, orders } = entry;
  const hasMore =
    cut || dice.length > shown.length || !!note || attachments.length + orders.length > 0;
  return (
    <div ref={box} class="outcome">
      {unfolded ? (
        <EntryCard entry={entry} />
      ) : (
        <div class="entry">
          <p ref={words} class="outcome-words">
            {shown.length > 0 && (
              <span class="outcome-dice">
                {shown.map(({ roll, face }, index) => (
                  <span key={index} title={purposeOf(roll)}>
                    <Die face={face} sides={roll.sides} />
                  </span>
                ))}
                {dice.length > shown.length && <small>+{dice.length - shown.length} </small>}
              </span>
            )}
            {entry.summary}
          </p>
        </div>
      )}
      <div class="outcome-foot">
        {!unfolded && (
          <p>
            {entry.draft ? <b>In your draft</b> : <EntryLink number={entry.number} />}{" "}
            {actorName(seats, entry.actor)}
          </p>
        )}
        {(hasMore || unfolded) && (
          <button
            type="button"
            class="link"
            aria-expanded={unfolded}
            onClick={() => setUnfolded(!unfolded)}
          >
            {unfolded ? "Fold away" : "Read all"}
          </button>
        )}
        <UndoButton entry={entry} />
      </div>
    </div>
  );
}
