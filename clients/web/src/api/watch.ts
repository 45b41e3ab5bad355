// Following the log through dropped connections and restarts.
import type { ShownEntry } from "@muster/log_pb";
import { isAccessDenied } from "./refusal";
import { pause } from "./retry";

export interface Watcher {
  /** Opens the stream after an entry. Its first message comes at once, and it fails if it falls silent. */
  open(
    after: bigint,
    signal: AbortSignal,
  ): AsyncIterable<{ entry?: ShownEntry; draftChanged?: boolean }>;
  onEntry(entry: ShownEntry): void;
  onDraftChanged(): void;
  /** Called with true for each stream that opens, once nothing later can be missed. */
  onConnection(up: boolean): void;
  onAccessDenied(error: unknown): void;
}

const LONGEST_WAIT_MS = 4000;

/** Delivers each entry after `cursor.after` once, in order, until `signal` aborts. */
export async function follow(
  watcher: Watcher,
  cursor: { after: bigint },
  signal: AbortSignal,
  firstWait = 250,
) {
  let wait = firstWait;
  while (!signal.aborted) {
    let open = false;
    try {
      for await (const { entry, draftChanged } of watcher.open(cursor.after, signal)) {
        if (!open) watcher.onConnection(true);
        open = true;
        wait = firstWait;
        if (draftChanged) watcher.onDraftChanged();
        if (!entry || entry.number <= cursor.after) continue;
        cursor.after = entry.number;
        watcher.onEntry(entry);
      }
    } catch (error) {
      if (isAccessDenied(error)) return watcher.onAccessDenied(error);
    }
    if (signal.aborted) return;
    watcher.onConnection(false);
    await pause(wait, signal);
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }
}

/**
 * Follows the log while the tab is visible: a browser has six connections to a host, for all its
 * tabs together. Returns a function that stops it.
 */
export function followWhileVisible(watcher: Watcher, after: bigint): () => void {
  const cursor = { after };
  let current = new AbortController();
  const restart = () => {
    current.abort();
    current = new AbortController();
    if (!document.hidden) void follow(watcher, cursor, current.signal);
  };
  document.addEventListener("visibilitychange", restart);
  // A stream that was open on another network may never notice that it is dead.
  addEventListener("online", restart);
  restart();
  return () => {
    document.removeEventListener("visibilitychange", restart);
    removeEventListener("online", restart);
    current.abort();
  };
}
