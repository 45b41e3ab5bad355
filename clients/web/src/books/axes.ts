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

/** At most `most` of the turns from 0 to `last`, evenly spread, and always the last. */
export function sampleTurns(last: number, most: number): number[] {
  const step = Math.ceil((last + 1) / most);
  return Array.from(
    { length: Math.floor(last / step) + 1 },
    (_, index) => (last % step) + index * step,
  );
}
