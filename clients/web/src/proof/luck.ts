// How far each seat's dice have strayed from what fair dice give.
import type { DiceTally, RollSource } from "@muster/dice_pb";

/** Fair dice stay within this many standard deviations 19 times in 20. */
export const ORDINARY = 1.96;
/** With fewer, the normal approximation is too rough. */
const FEWEST_TO_JUDGE = 10;

export interface Luck {
  seat: string;
  source: RollSource;
  dice: number;
  /** Standard deviations above what fair dice give. Each die weighs the same, whatever its sides. */
  deviations: number;
}

export const fairAverage = (sides: number) => (sides + 1) / 2;

/** One for each seat and source, over the rolls that stand. */
export function luckOf(tallies: DiceTally[]): Luck[] {
  const sums = new Map<string, Omit<Luck, "deviations"> & { excess: number }>();
  for (const { seat, source, voided, sides, dice, total } of tallies) {
    if (voided || sides < 2) continue;
    const key = `${source} ${seat}`;
    const sum = sums.get(key) ?? { seat, source, dice: 0, excess: 0 };
    sum.dice += Number(dice);
    sum.excess +=
      (Number(total) - Number(dice) * fairAverage(sides)) / Math.sqrt((sides * sides - 1) / 12);
    sums.set(key, sum);
  }
  return [...sums.values()].map(({ excess, ...luck }) => ({
    ...luck,
    deviations: excess / Math.sqrt(luck.dice),
  }));
}

export function judged({ dice, deviations }: Luck): { words: string; unusual: boolean } {
  if (dice < FEWEST_TO_JUDGE) return { words: "too few to judge", unusual: false };
  if (Math.abs(deviations) <= ORDINARY) return { words: "ordinary luck", unusual: false };
  return { words: deviations > 0 ? "unusually high" : "unusually low", unusual: true };
}
