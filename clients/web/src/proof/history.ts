// What this browser has seen of each campaign's log, and whether the server's log still extends it.
// Local storage is apart for each server, and is kept through signing out.
import { bytesToHex } from "@noble/hashes/utils";
import { keysStarting, readStored, writeStored } from "../shell/storage";
import { type Fingerprint, fingerprintOf, followChain, isSame, type ListHashes } from "./chain";

/** Both ends of a log. */
interface Ends {
  /** The inner hash of entry 1, which tells one campaign from another. */
  first: string;
  latest: Fingerprint;
}

export interface Seen extends Ends {
  name: string;
  /** The last entry when this history was first seen, or accepted. */
  since: number;
  /** The server's log, while it does not extend `latest`. */
  changedTo?: Ends;
  /** Where each history that the user gave up had reached. It is the only evidence of them. */
  givenUp: Fingerprint[];
  /** Another campaign had this name before, and the user has yet to acknowledge that. */
  hasNamesake?: boolean;
}

const PREFIX = "seen/";
const listeners = new Set<() => void>();

export function readSeen(campaign: string): Seen | undefined {
  try {
    const seen = JSON.parse(readStored(PREFIX + campaign) ?? "") as Seen;
    return /^[0-9a-f]{64}$/.test(seen.latest.hash) ? seen : undefined;
  } catch {
    return undefined;
  }
}

function writeSeen(campaign: string, seen: Seen) {
  writeStored(PREFIX + campaign, JSON.stringify(seen));
  for (const listener of listeners) listener();
}

/** Calls `listener` when this tab or another may have changed what is remembered. Returns a function that stops it. */
export function onSeenChanged(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

async function readEnds(list: ListHashes): Promise<Ends> {
  const { innerHashes, head } = await list({ pageSize: 1 });
  return { first: bytesToHex(innerHashes[0] ?? new Uint8Array()), latest: fingerprintOf(head) };
}

async function firstSight(name: string, list: ListHashes): Promise<Seen> {
  const namesakes = keysStarting(PREFIX)
    .flatMap((key) => readSeen(key.slice(PREFIX.length)) ?? [])
    .filter((seen) => seen.name === name)
    .sort((a, b) => b.latest.entry - a.latest.entry);
  const ends = await readEnds(list);
  // It was deleted and imported again, which gives it a new id.
  const same = namesakes.find(({ first }) => first === ends.first);
  if (same) return broughtUpToDate(same, list);
  return {
    ...ends,
    name,
    since: ends.latest.entry,
    givenUp: [],
    hasNamesake: namesakes.length > 0,
  };
}

/** Another tab may have seen a later head than this one has, so the verdict rests on the head that comes with the hashes. */
async function broughtUpToDate(seen: Seen, list: ListHashes): Promise<Seen> {
  const { head, leadsThere } = await followChain(list, seen.latest);
  return leadsThere
    ? { ...seen, latest: head, changedTo: undefined }
    : { ...seen, changedTo: await readEnds(list) };
}

/**
 * Checks the entries that are new to this browser, and remembers the outcome. `head` is what the page
 * shows. The fingerprint moves on only if the log extends it, so a change is found again at each check.
 */
export async function checkHistory(
  { id, name }: { id: string; name: string },
  head: Fingerprint,
  list: ListHashes,
) {
  for (;;) {
    const before = readSeen(id);
    if (before && !before.changedTo && before.name === name && isSame(before.latest, head)) return;
    const after = await (before
      ? broughtUpToDate({ ...before, name }, list)
      : firstSight(name, list));
    // Otherwise another tab has checked or accepted something meanwhile, which must not be undone.
    if (JSON.stringify(readSeen(id)) === JSON.stringify(before)) return writeSeen(id, after);
  }
}

/** Trusts the changed history from now on. `seen` is what the user was shown. */
export function acceptChange(campaign: string, { changedTo, ...seen }: Seen) {
  if (!changedTo) return;
  const givenUp = [...seen.givenUp, seen.latest];
  writeSeen(campaign, { ...seen, ...changedTo, since: changedTo.latest.entry, givenUp });
}

export function acknowledgeNamesake(campaign: string) {
  const seen = readSeen(campaign);
  if (seen) writeSeen(campaign, { ...seen, hasNamesake: false });
}

/** What was found, and what can cause it. Nothing if the history has not changed. */
export function describeChange({ first, latest, changedTo }: Seen) {
  if (!changedTo) return undefined;
  if (changedTo.first !== first)
    return {
      found: "Not even its first entry is the one that you saw.",
      cause:
        "The server was set up afresh and a campaign of the same name was made, or the whole history was rewritten.",
    };
  if (changedTo.latest.entry < latest.entry)
    return {
      found: `You saw it reach #${latest.entry}, but it now ends at #${changedTo.latest.entry}.`,
      cause: "An older backup or archive was restored, or entries were removed.",
    };
  return {
    found: `Its entries up to #${latest.entry} are not those that you saw.`,
    cause: "History was rewritten, or an older backup was restored and played on.",
  };
}
