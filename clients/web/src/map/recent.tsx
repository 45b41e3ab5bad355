// Beside the map: the latest result, and the few entries before it.
import { useEffect, useRef } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import { EntryCard } from "../chronicle/entry-card";
import { useRecentEntries } from "../chronicle/use-recent";
import { Outcome } from "../now/outcome";
import { useCampaign } from "../shell/campaign";

const EARLIER = 3;

/** Newest first, beginning with any order that has just gone into the reader's draft. */
export function useRecent(): ShownEntry[] {
  const { news } = useCampaign();
  return [...news.slice(-1).filter(({ draft }) => draft), ...useRecentEntries()];
}

export function LatestEntry({ entry }: { entry?: ShownEntry }) {
  const { news, about } = useCampaign();
  const box = useRef<HTMLDivElement>(null);
  const key = `${entry?.number}/${entry?.summary}`;
  const isOwn = news.length > 0 && entry?.actor?.member === about.caller?.id;
  // The button that gave the order has gone, and a keyboard goes on from its result.
  useEffect(() => {
    if (isOwn && document.activeElement === document.body)
      box.current?.focus({ preventScroll: true });
  }, [key, isOwn]);
  return (
    <div
      ref={box}
      class={news.length > 0 ? "latest-entry fresh" : "latest-entry"}
      tabIndex={-1}
      aria-live="polite"
    >
      {entry && <Outcome key={key} entry={entry} />}
    </div>
  );
}

export function EarlierEntries({ entries }: { entries: ShownEntry[] }) {
  return (
    <div class="earlier-entries">
      {entries.slice(0, EARLIER).map((entry) => (
        <EntryCard key={entry.number} entry={entry} />
      ))}
    </div>
  );
}
