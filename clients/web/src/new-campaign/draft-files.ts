// The files of one preset's draft: its picture, those being read, and those that were refused.
import { createStore, del, get, set } from "idb-keyval";
import type { Refusal } from "@muster/error_pb";
import type { Findings } from "@muster/file_service_pb";
import type { Upload } from "../api/files";
import { refusalOf } from "../api/refusal";
import { type Picture, pictureOf } from "../map/picture";
import { attempt } from "../shell/attempt";

/** Each picker has one. */
export type Slot = "tables" | "settings" | "rules" | "picture";

/** Files that were picked and are not in the draft. They hold up Start until mended or dismissed. */
export interface Unread {
  names: string[];
  /** Kept, to be read again with a mended one or in another encoding. */
  files?: Upload[];
  findings?: Findings;
  refusal?: Refusal;
}

interface Stored {
  picture?: Upload;
  unread: Partial<Record<Slot, Unread>>;
}

const store = createStore("muster-drafts", "files");

export const eraseFilesOf = (owner: string) =>
  attempt(() => del(IDBKeyRange.bound([owner], [owner, []]) as unknown as IDBValidKey, store));

const interrupted = () =>
  refusalOf(new Error("the page was closed before it had been read. Pick it again"));

export class DraftFiles {
  picture?: Picture;
  readonly unread = new Map<Slot, Unread>();
  /** The names of the files that are being read. */
  readonly reading = new Map<Slot, string[]>();
  /** What an earlier visit left has been fetched. */
  restored = false;
  /** The browser would not store them, so a reload would lose them. */
  unsaved = false;
  readonly #key: IDBValidKey;
  readonly #changed: () => void;
  readonly #restoring: Promise<void>;
  readonly #otherTabs: BroadcastChannel;

  constructor(owner: string, preset: string, changed: () => void) {
    this.#key = [owner, preset];
    this.#changed = changed;
    this.#otherTabs = new BroadcastChannel(`muster-drafts/${owner}/${preset}`);
    this.#otherTabs.onmessage = () => void attempt(() => this.#restore()).then(changed);
    this.#restoring = attempt(() => this.#restore()).then(() => {
      this.restored = true;
      changed();
    });
  }

  get isEmpty(): boolean {
    return !this.picture && this.unread.size === 0 && this.reading.size === 0;
  }

  /**
   * Runs `work`, which gives what it could not take. It calls `wanted` before it changes the draft,
   * since the draft may have been discarded meanwhile.
   */
  async read(
    slot: Slot,
    names: string[],
    work: (wanted: () => boolean) => Promise<Omit<Unread, "names"> | void>,
  ) {
    const wanted = () => this.reading.get(slot) === names;
    this.reading.set(slot, names);
    void this.#save();
    await this.#restoring;
    const held = this.unread.get(slot)?.files;
    const unread = await work(wanted).catch((error) => ({
      files: held,
      refusal: refusalOf(error),
    }));
    if (!wanted()) return;
    this.reading.delete(slot);
    if (unread) this.unread.set(slot, { names, ...unread });
    else this.unread.delete(slot);
    await this.#save();
  }

  dismiss(slot: Slot) {
    this.unread.delete(slot);
    void this.#save();
  }

  setPicture(picture: Picture | undefined) {
    if (this.picture) URL.revokeObjectURL(this.picture.image.src);
    this.picture = picture;
    void this.#save();
  }

  async erase() {
    await this.#restoring;
    this.reading.clear();
    this.unread.clear();
    this.picture = undefined;
    await this.#save();
  }

  async #restore() {
    const { picture, unread = {} } = (await get<Stored>(this.#key, store)) ?? {};
    this.picture = picture && (await pictureOf(picture.name, new Blob([picture.content])));
    this.unread.clear();
    for (const [slot, one] of Object.entries(unread)) this.unread.set(slot as Slot, one);
  }

  async #save() {
    this.#changed();
    await this.#restoring;
    const stored: Stored = {
      picture: this.picture && { name: this.picture.name, content: this.picture.content },
      unread: Object.fromEntries(this.unread),
    };
    for (const [slot, names] of this.reading)
      stored.unread[slot] = { names, files: stored.unread[slot]?.files, refusal: interrupted() };
    const saved = await attempt(() =>
      (this.isEmpty ? del(this.#key, store) : set(this.#key, stored, store)).then(() => true),
    );
    if (saved) this.#otherTabs.postMessage("saved");
    this.unsaved = !saved && !this.isEmpty;
    this.#changed();
  }
}
