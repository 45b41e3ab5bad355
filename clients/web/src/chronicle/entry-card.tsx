// One entry of the log, as a paragraph of the chronicle.
import type { ShownEntry } from "@muster/log_pb";
import { Rolls } from "../art/dice";
import { Shield } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Attachments } from "./attachments";
import { isVoid, standInFor, wasEdited } from "./log";
import { OrderText } from "./order-text";
import { actorName, moment } from "../ui/text";

export function EntryLink({ number }: { number: bigint }) {
  return <a href={href("chronicle", number)}>#{String(number)}</a>;
}

interface Props {
  entry: ShownEntry;
  /** Show every roll and picture. */
  whole?: boolean;
  /** Where to find what an amendment made of it. A page that shows no void entry needs none. */
  log?: ShownEntry[];
}

export function EntryCard({ entry, whole = false, log = [] }: Props) {
  const { seats } = useCampaign().view;
  const { number, actor, voided, note } = entry;
  const standIn = standInFor(entry, log);
  const edited = !!standIn && wasEdited(entry, standIn);
  const struck = isVoid(entry) || edited;
  const words = entry.hidden ? "Something was done in secret." : entry.summary;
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
      <p class="entry-words">{struck ? <s>{words}</s> : words}</p>
      {entry.orders.length > 0 && (
        <ol class="entry-orders" aria-label="Sealed orders that it sent">
          {entry.orders.map((order, index) => (
            <li key={index}>
              <OrderText order={order} />
              {order.actor?.member !== actor?.member && (
                <span class="quiet"> ({actorName(seats, order.actor)})</span>
              )}
              {order.note && <blockquote>{order.note}</blockquote>}
            </li>
          ))}
        </ol>
      )}
      <Rolls rolls={entry.rolls} typedBy={entry.typists} most={whole ? undefined : 8} />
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
