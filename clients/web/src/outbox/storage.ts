// Where unsettled writes outlast the page. IndexedDB, since they may hold photographs.
import { createStore, del, promisifyRequest, set } from "idb-keyval";
import { attempt } from "../shell/attempt";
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

const store = createStore("muster", "outbox");

/** Writes are keyed by their token's hash, so that no other token finds them. */
const keysOf = (token: string) => IDBKeyRange.bound([hashOf(token)], [hashOf(token), []]);

export function storageFor(token: string): OutboxStorage {
  const owner = hashOf(token);
  const read = () =>
    store("readonly", (writes) => promisifyRequest<StoredWrite[]>(writes.getAll(keysOf(token))));
  return {
    list: async () => (await attempt(read))?.sort((a, b) => a.given - b.given),
    add: async (write) =>
      !!(await attempt(() => set([owner, write.id], write, store).then(() => true))),
    remove: (id) => attempt(() => del([owner, id], store)),
  };
}

/** For an outbox that must neither take up a token's writes nor add to them. */
export const NO_STORAGE: OutboxStorage = {
  list: () => Promise.resolve([]),
  add: () => Promise.resolve(false),
  remove: () => Promise.resolve(),
};

/** Of one token, or of all. */
export async function countStoredWrites(token?: string): Promise<number> {
  const count = (writes: IDBObjectStore) => writes.count(token && keysOf(token));
  return (await attempt(() => store("readonly", (writes) => promisifyRequest(count(writes))))) ?? 0;
}

/** Of one token, or of all. */
export const eraseStoredWrites = (token?: string) =>
  attempt(() =>
    store("readwrite", (writes) => {
      if (token) writes.delete(keysOf(token));
      else writes.clear();
      return promisifyRequest(writes.transaction);
    }),
  );
