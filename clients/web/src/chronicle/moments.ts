// The two moments to compare, to see what an entry changed.
import type { ShownEntry } from "@muster/log_pb";
import type { LogReader } from "./log-reader";

/** The entry in which an amendment decided the old tip again, if that can be traced from what stands. */
async function replacementOfTip(
  reader: LogReader,
  amendment: bigint,
  tip: bigint,
  signal?: AbortSignal,
) {
  const { voided } = await reader.entry(tip, signal);
  let number = voided?.entry === amendment ? voided.standsAs : 0n;
  while (number > amendment) {
    const { replaces } = await reader.entry(number, signal);
    if (replaces === tip) return number;
    number = replaces;
  }
  return undefined;
}

/** The entries to view for the game just before an entry and just after it; none if it changes no game. */
export async function momentsAround(
  reader: LogReader,
  { number, parent, record }: ShownEntry,
  signal?: AbortSignal,
): Promise<[before: bigint, after: bigint] | undefined> {
  const kind = record?.kind;
  if (!kind) return parent > 0n ? [parent, number] : undefined;
  if (kind.case === "rewound") return [kind.value.from, kind.value.to];
  if (kind.case !== "amended") return undefined;
  // An amendment's replacements and insertions follow it in one unbroken run, which may be very long.
  const nearItsEnd = await replacementOfTip(reader, number, kind.value.from, signal);
  let tip = nearItsEnd ?? kind.value.to;
  for await (const later of reader.each({ after: nearItsEnd ?? number, withVoid: true }, signal)) {
    if (later.record?.kind.case === "disputeReopened") continue;
    if ((later.replaces === 0n && !later.inserted) || later.parent !== tip) break;
    tip = later.number;
  }
  return [kind.value.from, tip];
}
