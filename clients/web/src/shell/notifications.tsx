// Each new entry for a while, with its dice and what the reader then owes, and each new offer.
import { useEffect, useRef, useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import type { Waiting } from "@muster/view_pb";
import { Icon } from "../art/icons";
import { isNews } from "../chronicle/log";
import { FormDialogProvider } from "../forms/form-dialog";
import { Outcome } from "../now/outcome";
import { keyOf, offersTo, owedBy, WaitingList } from "../now/waiting";
import { folded, seatName } from "../ui/text";
import { useCampaign } from "./campaign";

const SHOWN_MS = 6000;
const SHOWN_WITH_DICE_MS = 15_000;

/** The latest entry that concerns the reader, until it is dismissed or has been shown long enough. */
function useLatestNews(isInUse: () => boolean): [ShownEntry | undefined, () => void] {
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
    if (latest === seen) return;
    const timer = setInterval(
      () => isInUse() || setSeen(latest),
      latest?.rolls.length ? SHOWN_WITH_DICE_MS : SHOWN_MS,
    );
    return () => clearInterval(timer);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `isInUse` reads only the page
  }, [latest, seen]);
  return [latest === seen ? undefined : latest, () => setSeen(latest)];
}

/** The offers made since the page was opened, until they are answered or dismissed. */
function useNewOffers(): [Waiting[], () => void] {
  const offers = offersTo(useCampaign());
  const [seen, setSeen] = useState(offers.map(keyOf));
  return [offers.filter((offer) => !seen.includes(keyOf(offer))), () => setSeen(offers.map(keyOf))];
}

function YourGo() {
  const campaign = useCampaign();
  const offers = offersTo(campaign);
  const [first, ...others] = owedBy(campaign).filter((waiting) => !offers.includes(waiting));
  if (!first) return null;
  return (
    <p class="awaited mine">
      <strong>Your go</strong>: {first.what}
      {others.length > 0 && `, and ${others.length} more`}
    </p>
  );
}

export function Notifications() {
  const box = useRef<HTMLElement>(null);
  const [latest, dismissNews] = useLatestNews(
    () => !!box.current?.querySelector(":focus, dialog, [aria-expanded='true']"),
  );
  const [offers, dismissOffers] = useNewOffers();
  const { caller } = useCampaign().about;
  // Another's entry would only repeat the offer that it makes.
  const outcome = offers.length === 0 || latest?.actor?.member === caller?.id ? latest : undefined;
  const dismiss = () => {
    dismissNews();
    dismissOffers();
  };
  return (
    <FormDialogProvider>
      <aside ref={box} class="notifications" aria-label="News" aria-live="polite">
        {(latest || offers.length > 0) && (
          <div class="notification fresh">
            <div>
              {outcome && <Outcome key={`${outcome.number}/${outcome.summary}`} entry={outcome} />}
              {offers.length > 0 ? (
                <WaitingList items={[...offers].reverse()} atFirst={2} />
              ) : (
                <YourGo />
              )}
            </div>
            <button type="button" class="icon-button" aria-label="Dismiss" onClick={dismiss}>
              <Icon name="close" />
            </button>
          </div>
        )}
      </aside>
    </FormDialogProvider>
  );
}
