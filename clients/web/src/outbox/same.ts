// Whether two requests ask for the same thing, whichever buttons made them.

/** They say when a request was made, and not what it asks for. */
const TIMING = ["lastSeen", "expectedHead"];
/** They go with an order and do not make it another one. */
const EXTRAS = ["note", "reason", "files", "dice", "typedDice"];

const isBlank = (value: unknown) => !value || (Array.isArray(value) && value.length === 0);

/** An order's fields may come in any order, and a flag that is off may be left out. */
function fieldsOf(fields: { key: string; value: string }[]): Record<string, string> {
  return Object.fromEntries(
    fields.filter(({ value }) => value !== "false").map(({ key, value }) => [key, value.trim()]),
  );
}

function equal(a: unknown, b: unknown, ignored: string[]): boolean {
  if (isBlank(a) && isBlank(b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  if (a instanceof Uint8Array && b instanceof Uint8Array)
    return a.length === b.length && a.every((byte, index) => byte === b[index]);
  const keys = [...new Set([...Object.keys(a), ...Object.keys(b)])].filter(
    (key) => !ignored.includes(key),
  );
  return keys.every((key) => {
    const [one, other] = [a, b].map((side) => (side as Record<string, unknown>)[key]);
    if (key !== "arguments") return equal(one, other, ignored);
    const [ours, theirs] = [one, other].map((fields) =>
      fieldsOf((fields ?? []) as Parameters<typeof fieldsOf>[0]),
    );
    return equal(ours, theirs, []);
  });
}

/** They would do the same to the game, though their notes, files or dice may differ. */
export const sameEffect = (a: object, b: object) => equal(a, b, [...TIMING, ...EXTRAS]);

export const sameRequest = (a: object, b: object) => equal(a, b, TIMING);
