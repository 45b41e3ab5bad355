// The open campaign, kept up to date from the log.
import { equals } from "@bufbuild/protobuf";
import { createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import { type GetCampaignResponse, GetCampaignResponseSchema } from "@muster/campaign_service_pb";
import type { Refusal } from "@muster/error_pb";
import type { ShownEntry } from "@muster/log_pb";
import { Role } from "@muster/member_pb";
import { type View, ViewSchema } from "@muster/view_pb";
import type { Api } from "../api/client";
import { HEARTBEAT_SECONDS } from "../api/deadline";
import { awaitsConfirmation, isAccessDenied, refusalOf } from "../api/refusal";
import { pause } from "../api/retry";
import { followWhileVisible } from "../api/watch";
import { useOutbox } from "../outbox/context";
import type { Outbox } from "../outbox/outbox";

export interface Campaign {
  api: Api;
  /** The campaign's id, for the `campaign` field of a request. */
  campaign: string;
  about: GetCampaignResponse;
  view: View;
  /** The last entry's number. Whatever is read from the server should depend on it. */
  head: bigint;
  /** Changes when the past is shown otherwise, as after a correction, so that what was read of it is stale. */
  revision: number;
  referee: boolean;
  /** The caller's own seat; empty for a spectator or a neutral referee. */
  seat: string;
  /** The latest entries since the page was opened, and the orders drafted on it, oldest first. */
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
const READ_AGAIN_MS = 2000;

/** After it, earlier entries are shown otherwise. A hidden record may be the withdrawing of a secret file. */
function revisesPast({ record, hidden, parent }: ShownEntry): boolean {
  return (
    (hidden && parent === 0n) ||
    ["rewound", "amended", "unsealed", "closed", "attachmentWithdrawn", "renamed"].includes(
      record?.kind.case ?? "",
    )
  );
}

type Snapshot = Pick<Campaign, "about" | "view" | "revision" | "news">;

interface Listener {
  onSnapshot(snapshot: Snapshot): void;
  onConnection(up: boolean): void;
  onRefusal(refusal: Refusal): void;
}

function isSame(a: Snapshot, b: Snapshot): boolean {
  return (
    a.news === b.news &&
    equals(GetCampaignResponseSchema, a.about, b.about) &&
    equals(ViewSchema, a.view, b.view)
  );
}

/** A backup has been put in its place, so the log may no longer hold what was heard of it. */
function wasRestored(before: GetCampaignResponse, now: GetCampaignResponse): boolean {
  return (
    (now.head?.number ?? 0n) < (before.head?.number ?? 0n) ||
    (now.membersUnconfirmed && !before.membersUnconfirmed)
  );
}

/** Reads the campaign, and again after each burst of entries, one read at a time. */
function keepCurrent(
  api: Api,
  outbox: Outbox,
  campaign: string,
  listener: Listener,
  signal: AbortSignal,
) {
  let news: ShownEntry[] = [];
  let revision = 0;
  let shown: Snapshot | undefined;
  let stale = false;
  let reading = false;
  let stopWatching: (() => void) | undefined;
  // The page is live while its stream is open and its last read was answered.
  const connection = { watch: true, read: true };

  function setConnection(part: keyof typeof connection, up: boolean) {
    if (up && !connection[part]) outbox.reconnected();
    connection[part] = up;
    listener.onConnection(connection.watch && connection.read);
  }

  function forgetPast() {
    revision++;
    news = [];
  }

  function startAfresh() {
    stopWatching?.();
    stopWatching = undefined;
    forgetPast();
  }

  function hear(entries: ShownEntry[]) {
    news = [...news, ...entries].slice(-NEWS_KEPT);
    void refresh();
  }

  const watch = (head: bigint) =>
    followWhileVisible(
      {
        open: (after, signal) =>
          api.ledger.watch({ campaign, after, heartbeatSeconds: HEARTBEAT_SECONDS }, { signal }),
        onEntry(entry) {
          if (revisesPast(entry)) forgetPast();
          hear([entry]);
        },
        onDraftChanged: () => void refresh(),
        onConnection(up) {
          setConnection("watch", up);
          // A draft that changed while no stream was open is in no entry.
          void refresh();
        },
        onAccessDenied(error) {
          const refusal = refusalOf(error);
          // An older store has been put in place, and lacks the entry to go on from.
          const logIsShorter = refusal.reason === "UNKNOWN_ENTRY";
          if (!logIsShorter) listener.onRefusal(refusal);
          startAfresh();
          if (logIsShorter || awaitsConfirmation(refusal)) void refresh();
        },
      },
      head,
    );

  async function read() {
    let heard = { news, revision };
    // The head is read first, so that the watch repeats what the view has rather than missing it.
    const about = await api.campaigns.getCampaign({ campaign }, { signal });
    const { view } = await api.play.getView({ campaign }, { signal });
    if (!view || signal.aborted) return;
    if (shown && wasRestored(shown.about, about)) {
      startAfresh();
      heard = { news, revision };
    }
    const snapshot = { about, view, ...heard };
    if (!shown || !isSame(shown, snapshot)) shown = snapshot;
    listener.onSnapshot(shown);
    setConnection("read", true);
    stopWatching ??= watch(about.head?.number ?? 0n);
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
        const refusal = refusalOf(error);
        const denied = isAccessDenied(error) || awaitsConfirmation(refusal);
        if (denied) startAfresh();
        if (denied || !shown) listener.onRefusal(refusal);
        setConnection("read", false);
        stale = !denied || awaitsConfirmation(refusal);
        await pause(READ_AGAIN_MS, signal);
      }
    }
    reading = false;
  }

  const unsubscribe = outbox.subscribe((written) => {
    const drafted = written.filter(({ draft }) => draft);
    if (drafted.length > 0) hear(drafted);
  });
  signal.addEventListener("abort", () => {
    unsubscribe();
    stopWatching?.();
  });
  void refresh();
}

export function useLiveCampaign(api: Api, id: string): { campaign?: Campaign; refusal?: Refusal } {
  const outbox = useOutbox();
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const [refusal, onRefusal] = useState<Refusal>();
  const [live, onConnection] = useState(true);

  useEffect(() => {
    const closing = new AbortController();
    const onSnapshot = (next: Snapshot) => {
      setSnapshot(next);
      onRefusal(undefined);
    };
    keepCurrent(api, outbox, id, { onSnapshot, onConnection, onRefusal }, closing.signal);
    return () => closing.abort();
  }, [api, outbox, id]);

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
