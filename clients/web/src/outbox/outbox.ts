// One token's writes, each made exactly once and in the order given. A write is stored before it is
// sent, and keeps its request id until the server has said what became of it.
import { Code, ConnectError } from "@connectrpc/connect";
import type { Refusal } from "@muster/error_pb";
import type { ShownEntry } from "@muster/log_pb";
import type { Api } from "../api/client";
import { leavesOutcomeUnknown, refusalOf } from "../api/refusal";
import { newRequestId, pause } from "../api/retry";
import { sameEffect, sameRequest } from "./same";
import type { OutboxStorage, StoredWrite } from "./storage";
import { type Kind, type ReplyOf, type RequestOf, writeOf } from "./writes";

/**
 * `sending` is a first try that is not yet late, and is not shown. `stopped` is never sent again, but
 * may have arrived. The last four are settled: `made` had arrived before, and `sent` had not.
 */
export type Status = "sending" | "waiting" | "stopped" | "made" | "sent" | "refused" | "unsent";

/** The component that submitted a write, and waits for it. */
export interface Sender {
  /** Aborts when they have gone on to something else. The write goes on without them. */
  signal: AbortSignal;
  /** The write is late, and the outbox shows it from now on. */
  onWaiting(): void;
}

export interface Item extends StoredWrite {
  status: Status;
  stored: boolean;
  /** The server may have had it already. */
  tried: boolean;
  senders: (Sender & { resolve(reply: object): void; reject(error: unknown): void })[];
  /** It was given again while it waited. */
  repeated?: boolean;
  /** Why it was refused, or why the last try failed. */
  refusal?: Refusal;
  entries?: ShownEntry[];
  /** The reply, if no sender was left to take it. */
  reply?: object;
}

const LATE_MS = 8000;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4000;

export const isUnsettled = ({ status }: Item) =>
  status === "sending" || status === "waiting" || status === "stopped";

export class Outbox {
  /** Unsettled writes, and those whose outcome has yet to be read, oldest first. */
  items: Item[] = [];
  readonly #api: Api;
  readonly #storage: OutboxStorage;
  readonly #listeners = new Set<(written: ShownEntry[]) => void>();
  readonly #known = new Set<string>();
  #queue: Promise<unknown> = Promise.resolve();
  #attempt = new AbortController();
  #backoff = new AbortController();
  #running = false;
  #closed = false;

  constructor(api: Api, storage: OutboxStorage) {
    this.#api = api;
    this.#storage = storage;
  }

  /** Calls `listener` at each change, with any entries that were just written. Returns a function that stops it. */
  subscribe(listener: (written: ShownEntry[]) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Resolves once the write is made, however long that takes. A reply that was lost may come empty. */
  send<K extends Kind>(
    kind: K,
    request: RequestOf<K>,
    sender: Sender,
  ): Promise<Partial<ReplyOf<K>>> {
    return new Promise((resolve, reject) => {
      this.#enqueue(async () => {
        await this.#load();
        const item = this.#duplicateOf(kind, request) ?? (await this.#add(kind, request));
        item.senders.push({ ...sender, resolve, reject });
        if (item.status === "waiting") sender.onWaiting();
      }).catch(reject);
    });
  }

  /** Takes up what an earlier page or another tab has left, and tries again at once. */
  resume() {
    void this.#enqueue(() => this.#load());
  }

  /** Gives up a try that began on a connection which has since died. */
  reconnected() {
    if (this.items.some(({ status }) => status === "waiting")) this.#attempt.abort();
    this.resume();
  }

  /** The write is not sent again. */
  stop(item: Item) {
    void this.#enqueue(async () => {
      if (item.status !== "waiting") return;
      item.status = "stopped";
      await this.#storage.remove(item.id);
    });
  }

  dismiss(item: Item) {
    this.items = this.items.filter((other) => other !== item);
    this.#notify();
  }

  /** Nothing more is sent. What is unsettled stays stored for this token. */
  close() {
    this.#closed = true;
    this.#attempt.abort();
    this.#backoff.abort();
  }

  #notify(written: ShownEntry[] = []) {
    for (const listener of this.#listeners) listener(written);
  }

  /** Steps that read or change the storage run one at a time, so that two quick taps find each other. */
  #enqueue(step: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(step).finally(() => {
      this.#notify();
      this.#backoff.abort();
      void this.#run();
    });
    this.#queue = done.catch(() => undefined);
    return done;
  }

  async #load() {
    const stored = await this.#storage.list();
    if (!stored) return;
    for (const write of stored.filter(({ id }) => !this.#known.has(id))) {
      this.#known.add(write.id);
      this.items.push({ ...write, status: "waiting", stored: true, tried: true, senders: [] });
    }
    // Another tab has settled or stopped these. One that was refused there must not be made here.
    for (const item of this.items) {
      if (item.status === "waiting" && item.stored && !stored.some(({ id }) => id === item.id))
        item.status = "stopped";
    }
  }

  /** The unsettled write that `request` repeats, if there is one. Throws if it is too like another to send. */
  #duplicateOf(kind: Kind, request: object): Item | undefined {
    const duplicate = this.items.findLast(
      (item) =>
        item.kind === kind &&
        item.status !== "refused" &&
        item.status !== "unsent" &&
        sameEffect(item.request, request),
    );
    if (!duplicate) return undefined;
    if (!isUnsettled(duplicate))
      throw new Error(
        "that was made already. To do it a second time, first press OK in the outbox",
      );
    if (duplicate.status === "stopped")
      throw new Error(
        "that may have been made already. Wait until the outbox says, or press OK there",
      );
    if (!sameRequest(duplicate.request, request))
      throw new Error(
        "that is in the outbox already, with another note, file or dice. Wait until it is settled",
      );
    // To join it would put this one before those that were given since.
    if (duplicate !== this.items.findLast(isUnsettled))
      throw new Error(
        "that is in the outbox already, ahead of other orders. Wait until it is settled",
      );
    duplicate.repeated ||= duplicate.status === "waiting";
    return duplicate;
  }

  async #add(kind: Kind, request: object): Promise<Item> {
    const write = { id: newRequestId(), kind, request, given: Date.now() };
    this.#known.add(write.id);
    const item: Item = {
      ...write,
      status: "sending",
      stored: await this.#storage.add(write),
      tried: false,
      senders: [],
    };
    this.items.push(item);
    setTimeout(() => this.#markLate(item), LATE_MS);
    return item;
  }

  #markLate(item: Item) {
    if (item.status !== "sending") return;
    item.status = "waiting";
    for (const sender of item.senders) sender.onWaiting();
    this.#notify();
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    for (
      let wait = FIRST_WAIT_MS;
      !this.#closed && this.items.some(needsServer);
      wait = Math.min(2 * wait, LONGEST_WAIT_MS)
    ) {
      this.#backoff = new AbortController();
      if (await this.#settleAll()) continue;
      for (const item of this.items) this.#markLate(item);
      await pause(wait, this.#backoff.signal);
      await this.#enqueue(() => this.#load());
    }
    this.#running = false;
  }

  /** Says whether all were settled. No write overtakes an earlier one that may still be sent. */
  async #settleAll(): Promise<boolean> {
    let all = true;
    for (const item of this.items.filter(needsServer)) {
      if (this.#closed) return false;
      this.#attempt = new AbortController();
      try {
        await this.#settle(item, this.#attempt.signal);
      } catch (error) {
        item.refusal =
          ConnectError.from(error).code === Code.Canceled ? undefined : refusalOf(error);
        if (item.status !== "stopped") return false;
        all = false;
      }
    }
    return all;
  }

  /** Gives an error if the write arrived and was turned down, as an amendment can be after its roll. */
  async #find({ request, id }: Item, signal: AbortSignal) {
    try {
      return await this.#api.ledger.findRequest(
        { campaign: (request as { campaign?: string }).campaign, id },
        { signal },
      );
    } catch (error) {
      if (refusalOf(error).reason !== "AMENDMENT_BLOCKED") throw error;
      return ConnectError.from(error);
    }
  }

  /** Throws while the outcome is unknown. */
  async #settle(item: Item, signal: AbortSignal) {
    const write = writeOf(item.kind);
    const again = item.tried;
    const first = again && !write.startsLog ? await this.#find(item, signal) : undefined;
    if (first instanceof Error) return this.#finish(item, "refused", first);
    if (first?.found && !write.needsReply)
      return this.#finish(item, "made", { entries: first.entries });
    if (item.status === "stopped" && !first?.found)
      return this.#finish(item, "unsent", new Error("it was not sent"));
    item.tried = true;
    let reply: object;
    try {
      reply = await write.call(this.#api, { ...item.request, requestId: item.id }, { signal });
    } catch (error) {
      if (leavesOutcomeUnknown(error, again)) throw error;
      return first?.found
        ? this.#finish(item, "made", { entries: first.entries })
        : this.#finish(item, "refused", ConnectError.from(error));
    }
    return this.#finish(item, first?.found || write.startsLog ? "made" : "sent", reply);
  }

  async #finish(item: Item, status: Status, outcome: Error | { entries?: ShownEntry[] }) {
    const late = item.status !== "sending";
    const present = item.senders.filter(({ signal }) => !signal.aborted);
    const failed = outcome instanceof Error;
    item.status = status;
    item.refusal = status === "refused" ? refusalOf(outcome) : undefined;
    item.entries = failed ? [] : outcome.entries;
    item.reply =
      !failed && present.length === 0 && writeOf(item.kind).needsReply ? outcome : undefined;
    // A form that is still open shows a prompt refusal, and asks for a die however late.
    const told = failed
      ? present.length > 0 && (!late || item.refusal?.reason === "TOO_FEW_DICE")
      : !late && !item.reply;
    if (told) this.items = this.items.filter((other) => other !== item);
    // A sender may leave the page, so the storage is put right first.
    await this.#storage.remove(item.id);
    for (const sender of late || item.reply ? present : item.senders) {
      if (failed) sender.reject(outcome);
      else sender.resolve(outcome);
    }
    this.#notify(item.entries);
  }
}

/** Nothing can be found out about a stopped write that would have started a log. */
function needsServer(item: Item): boolean {
  return isUnsettled(item) && !(item.status === "stopped" && writeOf(item.kind).startsLog);
}
