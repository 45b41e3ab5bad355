// One page for the shop's wall. It is drawn from a spectator's view, whoever prints it.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Balance } from "@muster/books_pb";
import type { Head } from "@muster/log_pb";
import { ColumnRole, Page as GamePage, TableRole, type View } from "@muster/view_pb";
import { SeatLabel, Swatch } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { MapKey } from "../map/key";
import { CampaignMap } from "../map/campaign-map";
import { useCampaign } from "../shell/campaign";
import { pointsOf, readBalances } from "../books/balances";
import { useQuery } from "../ui/hooks";
import { Loaded, Page } from "../ui/components";
import { rowsOf, tableOf } from "../view/rows";
import { ViewTable } from "../view/view-table";
import { cellText, counted, hex } from "../ui/text";
import { LeagueTables } from "./league-tables";
import { Holdings } from "../books/books-page";

/** The page's height over its width, as the style sheet has it, with a little to spare. */
const PAGE_SHAPE = 1.325;
/** Type sizes to try, in percent of the page's width. */
const TYPE_SIZES = [1.75, 1.55, 1.4, 1.25, 1.1, 1, 0.9, 0.8];

/** Takes the largest type at which everything fits on one page. Too many players are left out. */
function fitToPage(poster: HTMLElement | null) {
  for (const crowded of [false, true]) {
    poster?.classList.toggle("crowded", crowded);
    for (const size of TYPE_SIZES) {
      poster?.style.setProperty("font-size", `${size}cqw`);
      if (!poster || poster.offsetHeight <= poster.offsetWidth * PAGE_SHAPE) return;
    }
  }
}

function ArmiesOnMap({ view, balances }: { view: View; balances: Balance[] }) {
  const held = (seat: string) => view.map?.places.filter(({ owner }) => owner === seat).length ?? 0;
  const standings = tableOf(view, TableRole.STANDINGS);
  const players = tableOf(view, TableRole.PLAYERS);
  // The rule system's own order, if it has one.
  const rank = (seat: string) => standings?.rows.findIndex(({ key }) => key === seat) ?? 0;
  const ranked = view.seats.toSorted(
    (a, b) =>
      rank(a.id) - rank(b.id) ||
      held(b.id) - held(a.id) ||
      Number(pointsOf(balances, b.id) - pointsOf(balances, a.id)),
  );
  // Where armies have no accounts, their size is in the view alone.
  const unbooked = rowsOf(tableOf(view, TableRole.ARMIES)).filter(
    ({ key }) => !balances.some(({ account }) => account === `army:${key}`),
  );
  return (
    <>
      <div class="poster-map">
        {view.map && <CampaignMap map={view.map} seats={view.seats} title="Campaign map" printed />}
      </div>
      {view.map && <MapKey map={view.map} printed />}
      <div class="poster-tables">
        {standings && <ViewTable table={standings} />}
        {!!players?.rows.length && (
          <div class="poster-players">
            <ViewTable table={players} />
          </div>
        )}
      </div>
      <div class="poster-seats">
        {ranked.map(({ id }) => (
          <section key={id}>
            <h3>
              <SeatLabel seats={view.seats} seat={id} />
              <small>
                <Swatch arms={armsOf(view.seats, id)} /> {counted(held(id), "place")}
              </small>
            </h3>
            <Holdings balances={balances} seat={id} linked={false} />
            {unbooked
              .filter((army) => army.id(ColumnRole.SEAT) === id)
              .map((army) => (
                <p key={army.key}>
                  {army.text(ColumnRole.NAME)}: {army.text(ColumnRole.POINTS)} pts
                </p>
              ))}
          </section>
        ))}
      </div>
    </>
  );
}

function Poster({
  view,
  balances,
  head,
}: {
  view: View;
  balances: Balance[];
  head: Head | undefined;
}) {
  const { about } = useCampaign();
  const facts = view.facts
    .filter(({ seat }) => !seat)
    .map(({ title, value }) => `${title}: ${cellText(value)}`);
  const poster = useRef<HTMLElement>(null);
  useLayoutEffect(() => fitToPage(poster.current), [view, balances]);
  return (
    <article ref={poster} class="poster paper-light">
      <div class="poster-head">
        <h2>{about.campaign?.name}</h2>
        <p>{view.ending || [view.turnTitle || `Turn ${view.turn}`, ...facts].join("  ·  ")}</p>
      </div>
      {view.pages.includes(GamePage.STANDINGS) ? (
        <LeagueTables view={view} />
      ) : (
        <ArmiesOnMap view={view} balances={balances} />
      )}
      <p class="poster-foot">
        Fingerprint at entry #{String(head?.number)}, printed{" "}
        {new Date().toLocaleDateString(undefined, { dateStyle: "long" })}
        <code>{hex(head?.hash).replace(/.{8}/g, "$& ")}</code>
      </p>
    </article>
  );
}

export function PosterPage() {
  const open = useCampaign();
  const { api, campaign, about } = open;
  const sheet = useQuery(
    async (signal) => {
      // All at one entry, so that the fingerprint is that of these very totals.
      const at = { kind: { case: "entry" as const, value: open.head } };
      const [{ view }, balances] = await Promise.all([
        api.play.getView({ campaign, at, seenBy: "spectator" }, { signal }),
        readBalances(open, signal, at.kind),
      ]);
      return { view, balances, head: about.head };
    },
    [open.head, open.live],
  );
  return (
    <Page
      title="Poster"
      lead="One page for the wall. It shows nothing secret."
      tools={
        <button type="button" class="primary" onClick={() => print()}>
          Print
        </button>
      }
    >
      <Loaded query={sheet}>
        {({ view, ...rest }) =>
          view && (
            <div class="poster-sheet">
              <Poster view={view} {...rest} />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
