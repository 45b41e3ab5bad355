// The entries about one battle.
import { useRef } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import { ColumnRole } from "@muster/view_pb";
import { type LogReader, readerOf } from "../chronicle/log-reader";
import { useCampaign } from "../shell/campaign";
import { type Query, useQuery } from "../ui/hooks";
import type { ViewRow } from "../view/rows";

const ENTRIES_AT_FIRST = 50;

/** Those that stand, oldest first. */
export function useStory(battle: ViewRow): Query<ShownEntry[]> {
  const campaign = useCampaign();
  const { head, live } = campaign;
  const reader = readerOf(campaign);
  const naming = battle.key;
  const turn = Number(battle.id(ColumnRole.TURN));
  const kept = useRef<{ reader: LogReader; naming: string; head: bigint; entries: ShownEntry[] }>();
  return useQuery(
    async (signal) => {
      const before =
        kept.current?.reader === reader && kept.current.naming === naming
          ? kept.current
          : undefined;
      // The server reads each entry to see what it names, so it is spared the turns before the battle.
      const start =
        before || turn <= 1 ? undefined : await reader.find({ turn }, () => true, signal);
      const after = before?.head ?? (start ? start.number - 1n : 0n);
      const entries = [...(before?.entries ?? [])];
      const selection = { naming, after, through: head, pageSize: ENTRIES_AT_FIRST };
      for await (const entry of reader.each(selection, signal)) entries.push(entry);
      if (!signal.aborted) kept.current = { reader, naming, head, entries };
      return entries;
    },
    [reader, naming, head, live],
  );
}
