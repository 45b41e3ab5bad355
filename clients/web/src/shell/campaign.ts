// The open campaign, kept up to date from the log.
import { createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import type { GetCampaignResponse } from "@muster/campaign_service_pb";
import type { Refusal } from "@muster/error_pb";
import type { ShownEntry } from "@muster/log_pb";
import { Role } from "@muster/member_pb";
import type { View } from "@muster/view_pb";
import type { Api } from "../api/client";
import { isShutOut, refusalOf } from "../api/refusal";
import { pause } from "../api/retry";
import { followWhileVisible } from "../api/watch";

export interface Campaign {
  api: Api;
  /** The campaign's id, for the `campaign` field of a request. */
  campaign: string;
  about: GetCampaignResponse;
  view: View;
  /** The last entry's number. Whatever is read from the server should depend on it. */
  head: bigint;
  /** Changes when a correction rewrites the past, so that what was read of it is stale. */
  revision: bigint;
  referee: boolean;
  /** The caller's own seat; empty for a spectator or a neutral referee. */
  seat: string;
  /** The latest entries since the page was opened, oldest first. */
  news: ShownEntry[];
  live: boolean;
}

export const CampaignContext = createContext<Campaign | undefined>(undefined);

export function useCampaign(): Campaign {
  const campaign = useContext(CampaignContext);
  if (!campaign) throw new Error("No campaign is open.");
  return campaign;
}

const NEWS_KEPT = 8;

type Snapshot = Pick<Campaign, "about" | "view" | "revision" | "news">;

interface Listener {
  onSnapshot(snapshot: Snapshot): void;
  onLink(up: boolean): void;
  onRefusal(refusal: Refusal): void;
}

/** Reads the campaign, and again after each burst of entries, one read at a time. */
function keepCurrent(api: Api, campaign: string, listener: Listener, signal: AbortSignal) {
  let news: ShownEntry[] = [];
  let revision = 0n;
  let stale = false;
  let reading = false;
  let watching = false;

  const watch = (head: bigint) =>
    followWhileVisible(
      {
        open: (after, signal, onHeader) => api.ledger.watch({ campaign, after }, { signal, onHeader }),
        onEntry(entry) {
          const kind = entry.record?.kind.case;
          if (kind === "rewound" || kind === "amended" || kind === "unsealed" || kind === "closed") {
            revision = entry.number;
            news = [];
          }
          news = [...news, entry].slice(-NEWS_KEPT);
          void refresh();
        },
        onLink: (up) => listener.onLink(up),
        onShutOut: (error) => listener.onRefusal(refusalOf(error)),
      },
      head,
    );

  async function read() {
    const heard = { news, revision };
    // The head is read first, so that the watch repeats what the view has rather than missing it.
    const about = await api.campaigns.getCampaign({ campaign }, { signal });
    const { view } = await api.play.getView({ campaign }, { signal });
    if (!view || signal.aborted) return;
    listener.onSnapshot({ about, view, ...heard });
    if (!watching) signal.addEventListener("abort", watch(about.head?.number ?? 0n));
    watching = true;
  }

  async function refresh() {
    stale = true;
    if (reading) return;
    reading = true;
    while (stale && !signal.aborted) {
      stale = false;
      try {
        await read();
      } catch (error) {
        if (signal.aborted) break;
        if (!watching || isShutOut(error)) listener.onRefusal(refusalOf(error));
        stale = !isShutOut(error);
        await pause(2000, signal);
      }
    }
    reading = false;
  }

  void refresh();
}

export function useLiveCampaign(api: Api, id: string): { campaign?: Campaign; refusal?: Refusal } {
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const [refusal, onRefusal] = useState<Refusal>();
  const [live, onLink] = useState(true);

  useEffect(() => {
    const closing = new AbortController();
    const onSnapshot = (next: Snapshot) => {
      setSnapshot(next);
      onRefusal(undefined);
    };
    keepCurrent(api, id, { onSnapshot, onLink, onRefusal }, closing.signal);
    return () => closing.abort();
  }, [api, id]);

  const campaign = useMemo(
    () =>
      snapshot && {
        ...snapshot,
        api,
        live,
        campaign: snapshot.about.campaign?.id ?? id,
        head: snapshot.about.head?.number ?? 0n,
        referee: snapshot.about.caller?.role === Role.REFEREE,
        seat: snapshot.about.caller?.seat ?? "",
      },
    [snapshot, api, live, id],
  );
  return { campaign, refusal };
}
