// A choice's cost and odds, in words.
import type { Choice, Odds } from "@muster/form_pb";

export function oddsText({ needs, successes, outcomes }: Odds): string {
  const percent = `${outcomes > 0 ? Math.round((100 * successes) / outcomes) : 0}%`;
  return needs ? `${needs} (${percent})` : percent;
}

/** A cost too long for a label on the map is a warning, to be read in the form before the order is given. */
export const needsReading = ({ cost }: Choice) => cost.length > 12;

/** It has a path to itself. Other fields' choices may bear the same path. */
export const isDestination = ({ path, value }: Choice) => path.at(-1) === value;

/** The lines of a cost, for where there is little room. */
export const partsOfCost = ({ cost, shortCost }: Choice) =>
  shortCost.length > 0 ? shortCost : [cost];

export function detailsOf({ cost, odds }: Choice): string {
  return [cost, odds && `${odds.needs ? "needs " : ""}${oddsText(odds)}`]
    .filter(Boolean)
    .join(", ");
}
