// A campaign that has not been started, as this browser keeps it for the holder of one token.
import { useLayoutEffect, useReducer } from "preact/hooks";
import { keysStarting, readStored, writeStored } from "../shell/storage";
import { hashOf } from "../shell/tokens";
import { DraftFiles, eraseFilesOf } from "./draft-files";

/** `sent` is set from the press of Start until the server answers, or the draft is changed. */
type Shared = "name" | "preset" | "manner" | "sent";
const SHARED: Shared[] = ["name", "preset", "manner", "sent"];

/** The settings, the maps of other kinds that were set aside, and the organiser's own seat. */
type OfPreset = "text" | "aside" | "plays";
const OF_PRESET: OfPreset[] = ["text", "aside", "plays"];

export type DraftKey = Shared | `${OfPreset}/${string}`;

export class Draft {
  readonly #prefix: string;
  readonly #files = new Map<string, DraftFiles>();
  readonly #listeners = new Set<() => void>();
  readonly #changed = () => this.#listeners.forEach((listener) => listener());

  constructor(readonly owner: string) {
    this.#prefix = `draft/new-campaign/${owner}/`;
  }

  /** Storage is read each time, so a tab never writes over what another has since done. */
  read(key: DraftKey): string | undefined {
    return readStored(this.#prefix + key);
  }

  write(key: DraftKey, value: string | undefined) {
    writeStored(this.#prefix + "sent", undefined);
    writeStored(this.#prefix + key, value);
    this.#changed();
  }

  filesOf(preset: string): DraftFiles {
    const files = this.#files.get(preset) ?? new DraftFiles(this.owner, preset, this.#changed);
    this.#files.set(preset, files);
    return files;
  }

  hasChanged(preset: string): boolean {
    const texts = [this.read(`text/${preset}`), this.read(`aside/${preset}`)];
    return texts.some((text) => text !== undefined) || this.#files.get(preset)?.isEmpty === false;
  }

  get isEmpty(): boolean {
    const files = [...this.#files.values()];
    return keysStarting(this.#prefix).length === 0 && files.every(({ isEmpty }) => isEmpty);
  }

  /** Puts one preset back as the server has it. */
  discard(preset: string) {
    for (const key of OF_PRESET) this.write(`${key}/${preset}`, undefined);
    return this.filesOf(preset).erase();
  }

  /** For when a campaign has been made from `preset`. Work on any other preset stays. */
  finish(preset: string) {
    for (const key of SHARED) this.write(key, undefined);
    return this.discard(preset);
  }

  startAgain() {
    for (const key of keysStarting(this.#prefix)) writeStored(key, undefined);
    for (const files of this.#files.values()) void files.erase();
    void eraseFilesOf(this.owner);
    this.#changed();
  }

  /** Gives the way to stop listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    addEventListener("storage", listener);
    return () => {
      this.#listeners.delete(listener);
      removeEventListener("storage", listener);
    };
  }
}

/** They outlast the page's components, so a file that is being read arrives even after Back. */
const drafts = new Map<string, Draft>();

function draftOf(token: string): Draft {
  const draft = drafts.get(token) ?? new Draft(hashOf(token));
  drafts.set(token, draft);
  return draft;
}

/** The component is drawn again at each change to it. */
export function useDraftOf(token: string): Draft {
  const draft = draftOf(token);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => draft.listen(() => redraw()), [draft]);
  return draft;
}
