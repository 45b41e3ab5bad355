// What this browser remembers of the open campaign, for components.
import { useLayoutEffect, useState } from "preact/hooks";
import { type Campaign, useCampaign } from "../shell/campaign";
import { type Query, useQuery } from "../ui/hooks";
import { fingerprintOf, isSame, type ListHashes } from "./chain";
import { checkHistory, onSeenChanged, readSeen, type Seen } from "./history";

export const hashesOf =
  ({ api, campaign }: Campaign, signal: AbortSignal): ListHashes =>
  (request) =>
    api.ledger.listHashes({ campaign, ...request }, { signal });

/** Nothing until the first check has ended. */
export function useSeen(): Seen | undefined {
  const { campaign } = useCampaign();
  const [, setChanges] = useState(0);
  useLayoutEffect(() => onSeenChanged(() => setChanges((count) => count + 1)), []);
  return readSeen(campaign);
}

/** How the log that the page shows stands to the one that this browser saw. */
export function useHistory(): "unchanged" | "changed" | "unchecked" {
  const seen = useSeen();
  const head = fingerprintOf(useCampaign().about.head);
  if (seen?.changedTo) return "changed";
  return seen && isSame(seen.latest, head) ? "unchanged" : "unchecked";
}

/** Checks the history whenever the log moves on, the connection comes back or a change is accepted. */
export function useHistoryCheck(): Query<void> {
  const open = useCampaign();
  const changed = useHistory() === "changed";
  const head = fingerprintOf(open.about.head);
  const name = open.about.campaign?.name ?? "";
  return useQuery(
    (signal) => checkHistory({ id: open.campaign, name }, head, hashesOf(open, signal)),
    [open.campaign, name, head.hash, open.live, changed],
  );
}
