// The whole log, and what can be picked out of it.
import type { ShownEntry } from "@muster/log_pb";
import { Role } from "@muster/member_pb";
import { folded } from "../ui/text";

export interface LogFilter {
  search: string;
  /** A turn's number, or empty for all. */
  turn: string;
  /** A seat, `referee`, or empty for all. */
  seat: string;
  /** A member's id, or empty for all. */
  member: string;
  only: "" | "standing" | "dice" | "points" | "corrections";
}

export const EVERYTHING: LogFilter = { search: "", turn: "", seat: "", member: "", only: "" };

export function isCorrection({ record, verb }: ShownEntry): boolean {
  return (
    record?.kind.case === "rewound" ||
    record?.kind.case === "amended" ||
    verb === "adjust" ||
    verb === "change-settings"
  );
}

/** A command of the present timeline that the reader may see. */
export const isInPlay = ({ record, voided, hidden }: ShownEntry) => !record && !voided && !hidden;

/** Its command no longer stands. One that an amendment carried over does, under another number. */
export const isVoid = ({ voided }: ShownEntry) => !!voided && voided.standsAs === 0n;

/** The entry in which a carried command now stands. */
export const standInFor = ({ voided }: ShownEntry, log: ShownEntry[]) =>
  voided?.standsAs ? log.find(({ number }) => number === voided.standsAs) : undefined;

/** Its command, its sealed orders or the faces of its dice are not those of the entry that stands for it. */
export function wasEdited(entry: ShownEntry, standIn: ShownEntry): boolean {
  const given = (each: ShownEntry) =>
    JSON.stringify([each, ...each.orders].map(({ verb, arguments: fields }) => [verb, fields]));
  const faces = new Map(standIn.rolls.map((roll) => [roll.label, roll.faces.join()]));
  return (
    given(entry) !== given(standIn) ||
    entry.rolls.some(
      ({ label, faces: were }) => faces.has(label) && faces.get(label) !== were.join(),
    )
  );
}

/** New seeds follow the start of each turn, and would hide it. */
export const isNews = ({ hidden, summary, record }: ShownEntry) =>
  !hidden && !!summary && record?.kind.case !== "seeded";

const KINDS: Record<LogFilter["only"], (entry: ShownEntry) => boolean> = {
  "": () => true,
  standing: (entry) => !entry.voided,
  dice: (entry) => entry.rolls.length > 0,
  points: (entry) => entry.events.some(({ postings }) => postings.length > 0),
  corrections: (entry) => isCorrection(entry) || isVoid(entry) || entry.inserted,
};

export function filterLog(
  entries: ShownEntry[],
  { search, turn, seat, member, only }: LogFilter,
): ShownEntry[] {
  const words = folded(search).split(/\s+/).filter(Boolean);
  const mentions = (entry: ShownEntry) => {
    const text = folded(
      [entry.summary, entry.note, entry.verb, entry.actor?.name, entry.voided?.reason ?? ""].join(
        " ",
      ),
    );
    return words.every((word) => word === `#${entry.number}` || text.includes(word));
  };
  const by = ({ actor }: ShownEntry) =>
    actor?.seat || (actor?.role === Role.REFEREE ? "referee" : "");
  return entries.filter(
    (entry) =>
      (!turn || entry.turn === Number(turn)) &&
      (!seat || by(entry) === seat) &&
      (!member || entry.actor?.member === member) &&
      KINDS[only](entry) &&
      (words.length === 0 || mentions(entry)),
  );
}

/** The entries to view for the game just before an entry and just after it; none if it changes no game. */
export function momentsAround(
  entry: ShownEntry,
  log: ShownEntry[],
): [before: bigint, after: bigint] | undefined {
  const kind = entry.record?.kind;
  if (!kind) return entry.parent > 0n ? [entry.parent, entry.number] : undefined;
  if (kind.case === "rewound") return [kind.value.from, kind.value.to];
  if (kind.case !== "amended") return undefined;
  // An amendment's replacements and insertions follow it in one unbroken run.
  let tip = kind.value.to;
  for (const later of log.filter(({ number }) => number > entry.number)) {
    if (later.record?.kind.case === "disputeReopened") continue;
    if ((later.replaces === 0n && !later.inserted) || later.parent !== tip) break;
    tip = later.number;
  }
  return [kind.value.from, tip];
}
