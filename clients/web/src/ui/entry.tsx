// One entry of the log, as a paragraph of the chronicle.
import type { ShownEntry } from "@muster/log_pb";
import { Rolls } from "../art/dice";
import { Shield } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Attachments } from "./attachments";
import { actorName, moment } from "./words";

export function EntryLink({ number }: { number: bigint }) {
  return <a href={href("chronicle", number)}>#{String(number)}</a>;
}

/** With `whole`, it shows every roll and picture. */
export function EntryCard({ entry, whole = false }: { entry: ShownEntry; whole?: boolean }) {
  const { seats } = useCampaign().view;
  const { number, actor, voided, note } = entry;
  const words = entry.hidden ? "Something was done in secret." : entry.summary;
  return (
    <div class={`entry${voided ? " void" : ""}${entry.record || entry.hidden ? " aside" : ""}`} data-entry={String(number)}>
      <p class="entry-head">
        {actor?.seat && <Shield arms={armsOf(seats, actor.seat)} />}
        <EntryLink number={number} />
        <span>{actorName(seats, actor)}</span>
        <span>{moment(entry.time)}</span>
      </p>
      <p class="entry-words">{voided ? <s>{words}</s> : words}</p>
      <Rolls rolls={entry.rolls} most={whole ? undefined : 8} />
      {note && !words.includes(note) && <blockquote>{note}</blockquote>}
      <Attachments entry={number} files={entry.attachments} pictures={whole} />
      {voided && (
        <p class="entry-void">
          Void by <EntryLink number={voided.entry} />
          {voided.reason && `: ${voided.reason}`}
        </p>
      )}
    </div>
  );
}
