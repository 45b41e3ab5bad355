// The entries about a battle that came with a note or a photograph.
import type { ShownEntry } from "@muster/log_pb";
import { ColumnRole } from "@muster/view_pb";
import { allPages } from "../api/client";
import { EntryCard } from "../chronicle/entry-card";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import type { ViewRow } from "../view/rows";
import { sidesOf } from "./games";

export function BattleNotes({ battle }: { battle: ViewRow }) {
  const { api, campaign, head, view } = useCampaign();
  const turn = Number(battle.id(ColumnRole.TURN));
  const entries = useQuery(
    async (signal) => {
      // In open play one turn may be the whole season, and the sides' own entries are far fewer.
      const parts = view.openPlay
        ? [...sidesOf(battle), "referee"].map((seat) => ({ seat }))
        : Array.from({ length: view.turn - turn + 1 }, (_, later) => ({ turn: turn + later }));
      const read = (part: { seat?: string; turn?: number }): Promise<ShownEntry[]> =>
        allPages(
          (page) => api.ledger.listEntries({ campaign, ...part, ...page }, { signal }),
          (page) => page.entries,
        );
      return (await Promise.all(parts.map(read)))
        .flat()
        .sort((a, b) => Number(a.number - b.number));
    },
    [head, turn, view.turn, battle.key],
  );
  const told = entries.data?.filter(
    (entry) =>
      (entry.note || entry.attachments.length > 0) &&
      entry.arguments.some(({ value }) => value === battle.key),
  );
  return (
    <>
      {told?.map((entry) => (
        <EntryCard key={entry.number} entry={entry} whole />
      ))}
    </>
  );
}
