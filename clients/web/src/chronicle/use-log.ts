// Reading the log once, and then only what is new.
import type { ShownEntry } from "@muster/log_pb";
import { allPages, type Api } from "../api/client";
import { useCampaign } from "../shell/campaign";
import { type Query, useQuery } from "../ui/hooks";

const kept = new WeakMap<Api, { revision: number; entries: ShownEntry[] }>();

/** Every entry, void ones too, oldest first. */
export function useLog(): Query<ShownEntry[]> {
  const { api, campaign, head, revision, live } = useCampaign();
  return useQuery(
    async (signal) => {
      const before = kept.get(api);
      const known = before?.revision === revision ? before.entries : [];
      const request = { campaign, withVoid: true, after: known.at(-1)?.number };
      const entries = known.concat(
        await allPages(
          (page) => api.ledger.listEntries({ ...request, ...page }, { signal }),
          (page) => page.entries,
        ),
      );
      kept.set(api, { revision, entries });
      return entries;
    },
    [head, revision, live],
  );
}
