// Choosing what a chart's axes show.

/** Round steps from 0 that reach `greatest`. */
export function ticksTo(greatest: number, most = 5): number[] {
  const least = Math.max(1, greatest / most);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  return Array.from(
    { length: Math.max(1, Math.ceil(greatest / step)) + 1 },
    (_, index) => index * step,
  );
}

/** Round steps that reach from `least`, or from 0 if that is lower, to `greatest`. */
export function ticksBetween(least: number, greatest: number): number[] {
  if (least >= 0) return ticksTo(greatest);
  const step = ticksTo(Math.max(0, greatest) - least)[1] ?? 1;
  const [first, last] = [Math.floor(least / step), Math.ceil(Math.max(0, greatest) / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** At most `most` of the turns from 0 to `last`, evenly spread, and always the last. */
export function sampleTurns(last: number, most: number): number[] {
  const step = Math.ceil((last + 1) / most);
  return Array.from(
    { length: Math.floor(last / step) + 1 },
    (_, index) => (last % step) + index * step,
  );
}
