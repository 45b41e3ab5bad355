// Each new entry, with its dice, for a while.
import { useEffect, useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import { Rolls } from "../art/dice";
import { Icon } from "../art/icons";
import { isNews } from "../chronicle/log";
import { folded, seatName } from "../ui/text";
import { useCampaign } from "./campaign";

const SHOWN_MS = 6000;
const SHOWN_WITH_DICE_MS = 15_000;

export function Notifications() {
  const { news, view, about, seat } = useCampaign();
  // In open play most entries are other people's business.
  const concernsReader = (entry: ShownEntry) =>
    !view.openPlay ||
    entry.actor?.member === about.caller?.id ||
    !entry.actor?.seat ||
    (!!seat && folded(entry.summary).includes(folded(seatName(view.seats, seat))));
  const latest = news.findLast((entry) => isNews(entry) && concernsReader(entry));
  const [seen, setSeen] = useState(latest);
  useEffect(() => {
    const timer = setTimeout(
      () => setSeen(latest),
      latest?.rolls.length ? SHOWN_WITH_DICE_MS : SHOWN_MS,
    );
    return () => clearTimeout(timer);
  }, [latest]);
  return (
    <aside class="notifications" aria-label="News" aria-live="polite">
      {latest && latest !== seen && (
        <div key={latest.number} class="notification fresh">
          <div>
            <p>
              {latest.draft && <b>In your draft: </b>}
              {latest.summary}
            </p>
            <Rolls rolls={latest.rolls} most={6} />
          </div>
          <button
            type="button"
            class="icon-button"
            aria-label="Dismiss"
            onClick={() => setSeen(latest)}
          >
            <Icon name="close" />
          </button>
        </div>
      )}
    </aside>
  );
}
