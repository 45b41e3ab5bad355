// Entries for a component, kept up to date.
import { useRef, useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import { useCampaign } from "../shell/campaign";
import { type Query, useQuery } from "../ui/hooks";
import { type LatestEntries, type Listing, readEarlier, readLatest } from "./latest-entries";
import { type LogReader, readerOf } from "./log-reader";

export interface Entries extends Query<ShownEntry[]> {
  /** Adds earlier entries. Unset if there are none. */
  more?: () => void;
}

/** The latest entries of a listing, newest first. `name` must change whenever the listing does. */
export function useEntries(name: string, listing: Listing): Entries {
  const campaign = useCampaign();
  const { head, live } = campaign;
  const reader = readerOf(campaign);
  const [asked, setAsked] = useState({ name, stretches: 1 });
  if (asked.name !== name) setAsked({ name, stretches: 1 });
  const stretches = asked.name === name ? asked.stretches : 1;
  const kept = useRef<{
    name: string;
    reader: LogReader;
    stretches: number;
    list: LatestEntries;
  }>();
  const query = useQuery(
    async (signal) => {
      const before =
        kept.current?.name === name && kept.current.reader === reader ? kept.current : undefined;
      let list = await readLatest(reader, listing, head, before?.list, signal);
      for (let read = before?.stretches ?? 1; read < stretches && list.pageToken; read++)
        list = await readEarlier(reader, listing, list, signal);
      if (!signal.aborted) kept.current = { name, reader, stretches, list };
      return list;
    },
    [name, reader, head, live, stretches],
  );
  const more = () => setAsked({ name, stretches: stretches + 1 });
  return { ...query, data: query.data?.entries, more: query.data?.pageToken ? more : undefined };
}

/** One entry, or none for the number 0. */
export function useEntry(number: bigint): Query<ShownEntry> {
  const reader = readerOf(useCampaign());
  const query = useQuery(
    async (signal) => (number > 0n ? reader.entry(number, signal) : undefined),
    [reader, number],
  );
  const data = reader.known(number) ?? (query.data?.number === number ? query.data : undefined);
  return { ...query, data };
}
