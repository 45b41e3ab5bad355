// One page for the shop's wall. It is drawn from a spectator's view, whoever prints it.
import type { Balance } from "@muster/books_pb";
import type { Head } from "@muster/log_pb";
import type { View } from "@muster/view_pb";
import { SeatLabel, Swatch } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { WarMap } from "../map/war-map";
import { useCampaign } from "../shell/campaign";
import { pointsOf, readBalances } from "../ui/balances";
import { useQuery } from "../ui/hooks";
import { Loaded, Page } from "../ui/parts";
import { rowsOf, tableOf } from "../ui/rows";
import { ViewTable } from "../ui/view-table";
import { cellText, counted, hex } from "../ui/words";
import { Holdings } from "./books";

/** With more lines of totals than this, the map gives up room and the type shrinks. */
const ROOMY_LINES = 24;

function Sheet({ view, balances, head }: { view: View; balances: Balance[]; head: Head | undefined }) {
  const { about } = useCampaign();
  const held = (seat: string) => view.map?.places.filter(({ owner }) => owner === seat).length ?? 0;
  const ranked = view.seats.toSorted((a, b) => held(b.id) - held(a.id) || Number(pointsOf(balances, b.id) - pointsOf(balances, a.id)));
  const standings = tableOf(view, "standings");
  const facts = view.facts.filter(({ key }) => !key.includes(":")).map(({ title, value }) => `${title}: ${cellText(value)}`);
  // Where armies have no accounts, their size is in the view alone.
  const unbooked = rowsOf(tableOf(view, "armies")).filter(({ key }) => !balances.some(({ account }) => account === `army:${key}`));
  const crowded = balances.filter(({ seat }) => seat).length + (standings?.rows.length ?? 0) > ROOMY_LINES;
  return (
    <article class={crowded ? "poster paper-light crowded" : "poster paper-light"}>
      <div class="poster-head">
        <h2>{about.campaign?.name}</h2>
        <p>{view.ending || [`Turn ${view.turn}`, ...facts].join("  ·  ")}</p>
      </div>
      <div class="poster-map">{view.map && <WarMap map={view.map} seats={view.seats} title="Campaign map" printed />}</div>
      {standings && <ViewTable table={standings} />}
      <div class="poster-seats">
        {ranked.map(({ id }) => (
          <section key={id}>
            <h3>
              <SeatLabel seats={view.seats} seat={id} />
              <small><Swatch arms={armsOf(view.seats, id)} /> {counted(held(id), "place")}</small>
            </h3>
            <Holdings balances={balances} seat={id} linked={false} />
            {unbooked.filter((army) => army.id("seat") === id).map((army) => <p key={army.key}>{army.text("id")}: {army.text("points")} pts</p>)}
          </section>
        ))}
      </div>
      <p class="poster-foot">
        Fingerprint at entry #{String(head?.number)}, printed {new Date().toLocaleDateString(undefined, { dateStyle: "long" })}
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
      const [{ view }, balances] = await Promise.all([api.play.getView({ campaign, at, seenBy: "spectator" }, { signal }), readBalances(open, signal, at.kind)]);
      return { view, balances, head: about.head };
    },
    [open.head, open.live],
  );
  return (
    <Page title="Poster" lead="One page for the wall. It shows nothing secret." tools={<button type="button" class="primary" onClick={() => print()}>Print</button>}>
      <Loaded query={sheet}>{({ view, ...rest }) => view && <Sheet view={view} {...rest} />}</Loaded>
    </Page>
  );
}
