// The last few entries that are worth showing as news.
import type { ShownEntry } from "@muster/log_pb";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import { isNews } from "./log";

/** How far back to look. */
const RECENT = 12n;

/** Newest first. */
export function useRecentEntries(): ShownEntry[] {
  const { api, campaign, head, live } = useCampaign();
  const recent = useQuery(
    (signal) =>
      api.ledger.listEntries({ campaign, after: head > RECENT ? head - RECENT : 0n }, { signal }),
    [head, live],
  );
  return (recent.data?.entries ?? [])
    .filter((entry) => isNews(entry) && entry.record?.kind.case !== "invited")
    .reverse();
}
