// The end of a list of entries, which grows backwards on request and forwards as play goes on.
import type { ShownEntry } from "@muster/log_pb";
import type { LogReader, Selection } from "./log-reader";

export interface Listing {
  selection: Selection;
  /** How many entries to add at a time. */
  atATime: number;
  /** A test that the server cannot make. */
  keep?: (entry: ShownEntry) => boolean;
}

export interface LatestEntries {
  /** Newest first. */
  entries: ShownEntry[];
  /** The last entry of the log when they were read. */
  head: bigint;
  /** Where the earlier ones start. Empty if there are none. */
  pageToken: string;
}

/** If `keep` accepts few entries, no more than this many pages are fetched to find them. */
const MOST_PAGES = 4;

async function readStretch(
  reader: LogReader,
  { selection, atATime, keep = () => true }: Listing,
  range: Selection,
  signal?: AbortSignal,
) {
  const entries: ShownEntry[] = [];
  let { pageToken = "" } = range;
  let fetched = 0;
  do {
    const page = await reader.page(
      { ...selection, ...range, newestFirst: true, pageSize: atATime, pageToken },
      signal,
    );
    entries.push(...page.entries.filter(keep));
    fetched += page.entries.length;
    pageToken = page.nextPageToken;
  } while (pageToken && entries.length < atATime && fetched < MOST_PAGES * atATime);
  return { entries, pageToken };
}

/** Adds what has been written since `before`. If that is too much to join up with it, it is dropped. */
export async function readLatest(
  reader: LogReader,
  listing: Listing,
  head: bigint,
  before?: LatestEntries,
  signal?: AbortSignal,
): Promise<LatestEntries> {
  if (before && before.head >= head) return before;
  const range = { after: before?.head ?? listing.selection.after, through: head };
  const { entries, pageToken } = await readStretch(reader, listing, range, signal);
  if (!before || pageToken) return { entries, head, pageToken };
  return { entries: [...entries, ...before.entries], head, pageToken: before.pageToken };
}

export async function readEarlier(
  reader: LogReader,
  listing: Listing,
  { entries, head, pageToken }: LatestEntries,
  signal?: AbortSignal,
): Promise<LatestEntries> {
  const earlier = await readStretch(reader, listing, { through: head, pageToken }, signal);
  return { entries: [...entries, ...earlier.entries], head, pageToken: earlier.pageToken };
}
