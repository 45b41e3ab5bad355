// What kind of thing an entry is.
import type { ShownEntry } from "@muster/log_pb";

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
