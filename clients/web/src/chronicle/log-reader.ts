// Reading as little of the log as a page needs.
import type { ListEntriesRequest } from "@muster/ledger_service_pb";
import type { ShownEntry } from "@muster/log_pb";
import type { Api } from "../api/client";
import type { Campaign } from "../shell/campaign";

/** Which entries the server is to pick out. */
export type Selection = Partial<Omit<ListEntriesRequest, "$typeName" | "$unknown" | "campaign">>;

const LARGEST_PAGE = 200;

/** It remembers the entries that it has read, so it is good only until the past is shown otherwise. */
export class LogReader {
  readonly #read = new Map<bigint, ShownEntry>();

  constructor(
    private readonly ledger: Pick<Api["ledger"], "getEntry" | "listEntries">,
    private readonly campaign: string,
  ) {}

  /** It may be short, or empty, and still not be the last. */
  async page(selection: Selection, signal?: AbortSignal) {
    const page = await this.ledger.listEntries(
      { ...selection, campaign: this.campaign },
      { signal },
    );
    for (const entry of page.entries) this.#read.set(entry.number, entry);
    return page;
  }

  /** Each entry in turn. The pages start small and grow, so that to stop early is cheap. */
  async *each(selection: Selection, signal?: AbortSignal): AsyncGenerator<ShownEntry> {
    let { pageSize = 1, pageToken = "" } = selection;
    do {
      const page = await this.page({ ...selection, pageSize, pageToken }, signal);
      yield* page.entries;
      pageToken = page.nextPageToken;
      pageSize = Math.min(2 * pageSize, LARGEST_PAGE);
    } while (pageToken);
  }

  async find(selection: Selection, isWanted: (entry: ShownEntry) => boolean, signal?: AbortSignal) {
    for await (const entry of this.each(selection, signal)) if (isWanted(entry)) return entry;
    return undefined;
  }

  known(number: bigint): ShownEntry | undefined {
    return this.#read.get(number);
  }

  async entry(number: bigint, signal?: AbortSignal): Promise<ShownEntry> {
    const entry =
      this.known(number) ??
      (await this.ledger.getEntry({ campaign: this.campaign, number }, { signal })).entry;
    if (!entry) throw new Error("the server sent no entry");
    this.#read.set(number, entry);
    return entry;
  }
}

const readers = new WeakMap<Api, { of: string; reader: LogReader }>();

/** The same reader each time, until a correction or the like makes what it has read stale. */
export function readerOf({ api, campaign, revision }: Campaign): LogReader {
  const of = `${campaign} ${revision}`;
  let kept = readers.get(api);
  if (kept?.of !== of)
    readers.set(api, (kept = { of, reader: new LogReader(api.ledger, campaign) }));
  return kept.reader;
}
