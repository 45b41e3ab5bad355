// A moment of a campaign, as an address names it: `now`, `turn-3` or `entry-14`.
import type { Moment } from "@muster/log_pb";
import type { View } from "@muster/view_pb";
import { turnWord } from "../view/turns";

export type When = Moment["kind"];

export const NOW: When = { case: undefined };
export const BEGINNING: When = { case: "entry", value: 1n };

export function parseWhen(word: string): When | undefined {
  if (word === "now") return NOW;
  const [, kind, digits] = /^(turn|entry)-(\d{1,9})$/.exec(word) ?? [];
  if (!digits) return undefined;
  return kind === "turn"
    ? { case: "turn", value: Number(digits) }
    : { case: "entry", value: BigInt(digits) };
}

/** "the end of turn 3". */
export function describeWhen(view: View, when: When): string {
  if (when.case === "turn") return `the end of ${turnWord(view).toLowerCase()} ${when.value}`;
  if (!when.case) return "now";
  return when.value === BEGINNING.value ? "the beginning" : `just after entry ${when.value}`;
}

export const spellWhen = (when: When) => (when.case ? `${when.case}-${when.value}` : "now");
