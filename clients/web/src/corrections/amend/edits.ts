// The edits of one amendment as the referee has typed them, and as they go to the server.
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { EditSchema } from "@muster/correction_service_pb";
import type { Roll } from "@muster/dice_pb";
import type { ShownEntry } from "@muster/log_pb";
import { argumentsOf, type Values, valuesOf } from "../../forms/values";

export type Edit = MessageInitShape<typeof EditSchema>;

/** A roll whose faces are as they were typed, which may be no number yet. */
export interface TypedRoll {
  roll: Roll;
  faces: string[];
}

interface Common {
  id: number;
  /** The entry to change, or to insert after. */
  number: bigint;
  values: Values;
  /** Real dice for all of the command's rolls. Unset to leave the dice as they are. */
  dice?: TypedRoll[];
}

export interface Change extends Common {
  kind: "change";
  entry: ShownEntry;
  /** One of the sealed orders that the entry sent, from 1, or 0 for the entry's own command. */
  order: number;
  drop: boolean;
}

export interface Insertion extends Common {
  kind: "insertion";
  seat: string;
  /** Empty until one is picked. */
  verb: string;
}

export type TypedEdit = Change | Insertion;

let lastId = 0;

export const commandOf = ({ entry, order }: Pick<Change, "entry" | "order">) =>
  entry.orders[order - 1] ?? entry;

export function newChange(entry: ShownEntry, order = 0): Change {
  const values = valuesOf(commandOf({ entry, order }).arguments);
  return { kind: "change", id: ++lastId, number: entry.number, entry, order, values, drop: false };
}

export function newInsertion(after: bigint, seat = "", verb = "", values: Values = {}): Insertion {
  return { kind: "insertion", id: ++lastId, number: after, seat, verb, values };
}

export const typedRoll = (roll: Roll, faces = roll.faces): TypedRoll => ({
  roll,
  faces: faces.map(String),
});

/** The outermost row of `key` that has gone from the end of its group: `fallen.1` of `fallen.1.unit`. */
function removedRow(key: string, now: Values): string | undefined {
  const given = argumentsOf(now).map((argument) => argument.key);
  for (const { 0: step, 1: row, index = 0 } of key.matchAll(/\.(\d+)(?=\.)/g)) {
    const group = key.slice(0, index + 1);
    const remains = (other: string) =>
      other.startsWith(group) && parseInt(other.slice(group.length)) >= Number(row);
    if (!given.some(remains)) return key.slice(0, index) + step;
  }
  return undefined;
}

/** What turns `was` into `now`. A row is cleared whole, since one with blank fields is still a row. */
export function changesOf(was: Values, now: Values): { key: string; value: string }[] {
  const changes = new Map<string, string>();
  for (const key of Object.keys({ ...was, ...now })) {
    const value = now[key]?.trim() ? now[key] : "";
    if (value !== (was[key] ?? "")) changes.set(removedRow(key, now) ?? key, value);
  }
  return [...changes].map(([key, value]) => ({ key, value }));
}

export function editOf(typed: TypedEdit): Edit {
  const entry = typed.number;
  // The server refuses a face of 0, as it does any other that the die lacks.
  const faceOf = (text: string) => (/^\s*\d{1,6}\s*$/.test(text) ? Number(text) : 0);
  const dice = typed.dice?.flatMap(({ faces }) => faces.map(faceOf)) ?? [];
  if (typed.kind === "insertion") {
    const { verb, seat, values } = typed;
    return { entry, dice, insert: { verb, seat, arguments: argumentsOf(values) } };
  }
  const { order, drop, values } = typed;
  if (drop) return { entry, order, drop };
  return { entry, order, dice, changes: changesOf(valuesOf(commandOf(typed).arguments), values) };
}

const doesSomething = ({ insert, drop, changes, dice }: Edit) =>
  !!(insert?.verb || drop || changes?.length || dice?.length);

/**
 * The whole amendment. An edit that does nothing is left out, unless all are so: the server then says
 * why that is no amendment.
 */
export function editsOf(typed: TypedEdit[], dropped: bigint[]): Edit[] {
  const edits = [
    ...typed
      .filter(({ kind, number }) => kind === "insertion" || !dropped.includes(number))
      .map(editOf),
    ...dropped.map((entry) => ({ entry, drop: true })),
  ];
  return edits.some(doesSomething) ? edits.filter(doesSomething) : edits;
}

/** The edits that are played before `edit`, and so decide what it can be. */
export function editsBefore(edit: TypedEdit, typed: TypedEdit[], dropped: bigint[]): Edit[] {
  // Within an entry: its sealed orders, its own command, and then what is inserted after it.
  const place = (each: TypedEdit) =>
    each.kind === "insertion" ? 2e6 + typed.indexOf(each) : each.order || 1e6;
  const isEarlier = (other: TypedEdit) =>
    other.number === edit.number ? place(other) < place(edit) : other.number < edit.number;
  return editsOf(
    typed.filter(isEarlier),
    dropped.filter((entry) => entry < edit.number + (edit.kind === "insertion" ? 1n : 0n)),
  ).filter(doesSomething);
}

/** For a list of dependencies. */
export const fingerprint = (edits: Edit[]) =>
  JSON.stringify(edits, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value));
