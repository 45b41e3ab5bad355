// One entry of the log, as a paragraph of the chronicle.
import { useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import { Shield } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Attachments } from "./attachments";
import { EntryRolls } from "./entry-rolls";
import { isVoid, wasEdited } from "./log";
import { OrderText } from "./order-text";
import { useEntry } from "./use-entries";
import { actorName, moment } from "../ui/text";

/** A summary of more letters than this is cut to a few lines until it is asked for. */
const LONG_SUMMARY = 450;
const DICE_IN_A_WHOLE_ENTRY = 12;

export function EntryLink({ number }: { number: bigint }) {
  return <a href={href("chronicle", number)}>#{String(number)}</a>;
}

interface Props {
  entry: ShownEntry;
  /** Show all its words, its pictures and more of its dice. */
  whole?: boolean;
}

export function EntryCard({ entry, whole = false }: Props) {
  const { seats } = useCampaign().view;
  const { number, actor, voided, note } = entry;
  const standIn = useEntry(voided?.standsAs ?? 0n).data;
  const edited = !!standIn && wasEdited(entry, standIn);
  const struck = isVoid(entry) || edited;
  const words = entry.hidden ? "Something was done in secret." : entry.summary;
  const [unclipped, setUnclipped] = useState(false);
  const long = !whole && words.length > LONG_SUMMARY;
  return (
    <div
      class={`entry${struck ? " void" : ""}${entry.record || entry.hidden ? " aside" : ""}`}
      data-entry={entry.draft ? undefined : String(number)}
    >
      <p class="entry-head">
        {actor?.seat && <Shield arms={armsOf(seats, actor.seat)} />}
        {entry.draft ? <b>In your draft</b> : <EntryLink number={number} />}
        <span>{actorName(seats, actor)}</span>
        <span>{moment(entry.time)}</span>
        {entry.inserted && <span class="tag">Inserted later</span>}
      </p>
      <p class={long && !unclipped ? "entry-words clipped" : "entry-words"}>
        {struck ? <s>{words}</s> : words}
      </p>
      {long && (
        <button
          type="button"
          class="link"
          aria-expanded={unclipped}
          onClick={() => setUnclipped(!unclipped)}
        >
          {unclipped ? "Show less" : "Read it all"}
        </button>
      )}
      {entry.orders.length > 0 && (
        <ol class="entry-orders" aria-label="Sealed orders that it sent">
          {entry.orders.map((order, index) => (
            <li key={index}>
              <OrderText order={order} />
              {(order.actor?.member !== actor?.member || order.actor?.bot !== actor?.bot) && (
                <span class="quiet"> ({actorName(seats, order.actor)})</span>
              )}
              {order.note && <blockquote>{order.note}</blockquote>}
            </li>
          ))}
        </ol>
      )}
      <EntryRolls {...entry} most={whole ? DICE_IN_A_WHOLE_ENTRY : undefined} />
      {note && !words.includes(note) && <blockquote>{note}</blockquote>}
      <Attachments entry={number} sender={actor} files={entry.attachments} pictures={whole} />
      {voided && !struck && (
        <p class="entry-carried">
          Carried over by <EntryLink number={voided.entry} />, and stands as{" "}
          <EntryLink number={voided.standsAs} />
          {standIn && standIn.summary !== entry.summary && ", with another outcome"}
        </p>
      )}
      {voided && struck && (
        <p class="entry-void">
          {edited ? "Amended" : "Void"} by <EntryLink number={voided.entry} />
          {edited && (
            <>
              , and now reads as <EntryLink number={voided.standsAs} />
            </>
          )}
          {voided.reason && `: ${voided.reason}`}
        </p>
      )}
    </div>
  );
}
