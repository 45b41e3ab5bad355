// Ids, numbers and times in words.
import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import type { Refusal } from "@muster/error_pb";
import { type Actor, Role, type Seat } from "@muster/member_pb";
import type { Cell } from "@muster/view_pb";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `build-road` as "Build road". */
export function titled(id: string): string {
  const words = id.replace(/[-_]/g, " ");
  return capitalised(words.replace(/\b[cemv]p\b/g, (points) => points.toUpperCase()));
}

/** A clause from the server as a whole sentence. */
export function sentence(clause: string): string {
  return capitalised(clause) + (/[.?!]$/.test(clause) || !clause ? "" : ".");
}

/** What a field's control is called: `losses.0.points` is "Points". */
export function labelOf(key: string): string {
  return titled(key.split(".").findLast((part) => !/^\d+$/.test(part)) ?? "");
}

/** A field of a row, `fallen.0.cost`, or any key as it is typed, `forced=1`. */
const KEY = /"[^"]*"|(?<![^ (])([a-z_]+(?:\.\d+(?:\.[a-z_]+)?)+|[a-z_]+(?==))(?:=([\w-]*))?/g;

/** A clause from the server, with each field called by its label. What it quotes is a user's own text. */
export function withLabels(clause: string): string {
  return clause
    .replace(/^[a-z_]+(\.\d+\.[a-z_]+)+: /, "")
    .replace(KEY, (whole, key?: string, value?: string) =>
      key ? `“${labelOf(key)}”${value ? ` set to ${value}` : ""}` : whole,
    );
}

type Said = Pick<Refusal, "sentence" | "hint"> & Partial<Pick<Refusal, "hintIsCommand">>;

/** A refusal without the command line's spelling: no `fallen.0.cost=`, and no hint that is a command or a flag. */
export function refusalText({ sentence: clause, hint, hintIsCommand }: Said): string {
  // A refusal that the outbox has kept may be from a server that did not mark its hints.
  const typed = hintIsCommand || /(^| )(musterd? |--[a-z])|\w=/.test(hint);
  return [sentence(withLabels(clause)), hint && !typed && sentence(`try ${withLabels(hint)}`)]
    .filter(Boolean)
    .join(" ");
}

/** An order as it was given: "Move: army north-wolves, to 0304". */
export function orderText(title: string, fields: { key: string; value: string }[]): string {
  const parts = fields.map(({ key, value }) => `${labelOf(key).toLowerCase()} ${value}`);
  return [title, parts.join(", ")].filter(Boolean).join(": ");
}

export function shortened(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

export function grouped(amount: bigint | number): string {
  return amount.toLocaleString("en").replace("-", "−");
}

export function signed(amount: bigint): string {
  return (amount > 0n ? "+" : "") + grouped(amount);
}

export function counted(count: number | bigint, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${Number(count) === 1 ? one : many}`;
}

/** Without case or accents. */
export const folded = (text: string) =>
  text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();

/** Every word of the search is somewhere in the texts. */
export function matches(search: string, ...texts: (string | undefined)[]): boolean {
  const whole = folded(texts.join(" "));
  return folded(search)
    .split(/\s+/)
    .every((word) => whole.includes(word));
}

export function cellText(cell: Cell | undefined): string {
  if (!cell) return "";
  if (cell.label) return cell.label;
  return cell.value.case === "number" ? grouped(cell.value.value) : (cell.value.value ?? "");
}

export function seatName(seats: Seat[], id: string): string {
  return capitalised(seats.find((seat) => seat.id === id)?.name ?? id);
}

/** For a member with no seat. */
export function roleName(role: Role | undefined): string {
  return role === Role.REFEREE ? "Referee" : role === Role.BOT ? "Bot" : "Spectator";
}

type Doer = Pick<Actor, "role" | "seat" | "name"> & Partial<Pick<Actor, "botName">>;

function partPlayed(seats: Seat[], actor: Doer): string {
  if (actor.role === Role.SPECTATOR) return "A spectator";
  if (actor.role === Role.BOT) return "A bot";
  if (actor.role !== Role.REFEREE) return seatName(seats, actor.seat);
  return actor.seat
    ? `Referee, for ${seats.find((seat) => seat.id === actor.seat)?.name ?? actor.seat}`
    : "Referee";
}

/** "Ada (Chaos)", or only the part for a member with no name. */
export function actorName(seats: Seat[], actor: Doer | undefined): string {
  if (!actor) return "";
  const part = partPlayed(seats, actor);
  const who = actor.name && actor.name !== part ? `${actor.name} (${part})` : part;
  return actor.botName ? `${who}, through ${actor.botName}` : who;
}

const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });
const MOMENT = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

export const day = (time: Timestamp) => DAY.format(timestampDate(time));
export const moment = (time: Timestamp | undefined) =>
  time ? MOMENT.format(timestampDate(time)) : "";

export function hex(bytes: Uint8Array | undefined): string {
  return Array.from(bytes ?? [], (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An id from a name, which is none of `taken`. */
export function idFor(name: string, taken: string[]): string {
  const words = name
    .normalize("NFD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  const stem = words?.join("-") ?? "unnamed";
  let id = stem;
  for (let suffix = 2; taken.includes(id); suffix++) id = `${stem}-${suffix}`;
  return id;
}
