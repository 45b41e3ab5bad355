// Where unsettled writes outlast the page. IndexedDB, since they may hold photographs.
import { clear, createStore, del, keys, promisifyRequest, set } from "idb-keyval";
import { hashOf } from "../shell/tokens";
import type { Kind } from "./writes";

export interface StoredWrite {
  /** Its request id. */
  id: string;
  kind: Kind;
  request: object;
  /** When it was given, in milliseconds since 1970. */
  given: number;
}

/** One token's writes. No method fails: storage may be full, or switched off. */
export interface OutboxStorage {
  /** Oldest first; nothing if they cannot be read. */
  list(): Promise<StoredWrite[] | undefined>;
  /** Says whether it was stored. */
  add(write: StoredWrite): Promise<boolean>;
  remove(id: string): Promise<void>;
}

const TIMEOUT_MS = 5000;
const store = createStore("muster", "outbox");

async function attempt<T>(step: () => Promise<T>): Promise<T | undefined> {
  try {
    return await Promise.race([
      step(),
      new Promise<undefined>((resolve) => setTimeout(resolve, TIMEOUT_MS)),
    ]);
  } catch {
    return undefined;
  }
}

/** Keyed by the token's hash, so that no other token finds them. */
export function storageFor(token: string): OutboxStorage {
  const owner = hashOf(token);
  const read = () =>
    store("readonly", (writes) =>
      promisifyRequest<StoredWrite[]>(writes.getAll(IDBKeyRange.bound([owner], [owner, []]))),
    );
  return {
    list: async () => (await attempt(read))?.sort((a, b) => a.given - b.given),
    add: async (write) =>
      !!(await attempt(() => set([owner, write.id], write, store).then(() => true))),
    remove: (id) => attempt(() => del([owner, id], store)),
  };
}

/** Of every token. */
export const countStoredWrites = async () => (await attempt(() => keys(store)))?.length ?? 0;
export const eraseStoredWrites = () => attempt(() => clear(store));
