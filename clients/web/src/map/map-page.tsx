// The map, with the news and the orders beside it.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Form } from "@muster/form_pb";
import type { Mark, Place } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { Icon } from "../art/icons";
import { useActionAim } from "./action-aim";
import { AimPanel } from "./aim-panel";
import { Legend } from "./legend";
import { MarkArt, type Picked } from "./pins";
import { CampaignMap } from "./campaign-map";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { unitName, useBalances } from "../books/balances";
import { ValueList } from "../force/thing-list";
import { thingsOf } from "../force/things";
import { GameActions } from "../battles/game-actions";
import { detailsOf, sharedCost } from "../forms/choice-details";
import { openChoices, type Values } from "../forms/values";
import { Labelled, Refused } from "../ui/components";
import { useOpenActions } from "../now/actions";
import { ClosedNotice } from "../now/closed";
import { owedBy, waitingIn, WaitingList } from "../now/waiting";
import { capitalised, cellText, grouped, sentence, titled } from "../ui/text";
import { type MapOrders, useMapOrders } from "./map-orders";
import { Planner } from "./planner";
import { EarlierEntries, LatestEntry, useRecent } from "./recent";
import type { Variant } from "./variants";
import { Reasons } from "../now/now-page";

/** A place that can be reached in more than one way, with a button for each. */
function Variants({
  variants,
  onChoose,
}: {
  variants: Variant[];
  onChoose: (variant: Variant) => void;
}) {
  const title = `To ${variants[0]?.choice.label}`;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.querySelector("button")?.focus();
    box.current?.scrollIntoView({ block: "nearest" });
  }, [title]);
  return (
    <div ref={box} class="variants" role="group" aria-label={title}>
      <b>{title}:</b>
      {variants.map((variant) => (
        <button key={variant.choice.cost} type="button" onClick={() => onChoose(variant)}>
          {capitalised(detailsOf(variant.choice))}
        </button>
      ))}
    </div>
  );
}

function Orders({
  orders,
  barred,
  aimed,
  refusal,
  start,
  variants,
  chooseVariant,
  plot,
  plotted,
  onDone,
}: MapOrders & { onDone: () => void }) {
  // A crowded map has no room for it on every ring.
  const cost = aimed?.form.cost || (aimed?.where && sharedCost(openChoices(aimed.where)));
  return (
    <>
      <Refused refusal={refusal} />
      {plotted && <Planner plotted={plotted} onDone={onDone} />}
      {variants && <Variants variants={variants} onChoose={chooseVariant} />}
      {aimed && !plotted && !variants && (
        <p class="notice">
          {aimed.form.title}
          {cost && ` (${cost})`}:{" "}
          {plot
            ? "tap a hex to see the way there and its cost."
            : "tap a ringed place to give the order."}
        </p>
      )}
      <div class="row">
        {orders
          .filter((order) => !plotted || order !== aimed)
          .map((order) => (
            <button
              key={order.form.verb}
              type="button"
              class={order === aimed ? "primary" : undefined}
              onClick={() => start(order)}
            >
              {order.form.title}
              {order === aimed && " with options…"}
            </button>
          ))}
      </div>
      {!aimed && barred.length > 0 && (
        <details>
          <summary>What cannot be done with it now</summary>
          <Reasons
            items={barred.map(({ form, choice }) => ({
              ...form,
              unavailable: choice.unavailable ?? form.unavailable,
            }))}
          />
        </details>
      )}
    </>
  );
}

function Selection({
  mark,
  place,
  orders,
  onPick,
}: {
  mark?: Mark;
  place: Place;
  orders: MapOrders;
  onPick: (picked?: Picked) => void;
}) {
  const { view } = useCampaign();
  const { seats, map } = view;
  const balance = useBalances().data?.find(
    ({ account }) => account === `${mark?.kind}:${mark?.id}`,
  );
  const seat = mark ? mark.seat : place.owner;
  const facts = mark
    ? [
        `at ${place.name}`,
        balance && `${grouped(balance.amount)} ${unitName(view, balance)}`,
        mark.badge,
      ]
    : [view.openPlay && !seat && "Nobody's", titled(place.site), titled(place.kind), place.badge];
  const thing = !mark && thingsOf(view, place.owner).find(({ id }) => id === place.id);
  const company =
    map?.marks.filter((other) => other.place === place.id && other.id !== mark?.id) ?? [];
  return (
    <section class="selection stack" aria-label="Picked on the map">
      <div class="selection-head">
        {mark && <MarkArt mark={mark} seats={seats} />}
        <div>
          <h2>{capitalised(mark?.name ?? place.name)}</h2>
          <p class="quiet">
            {seat && <SeatLabel seats={seats} seat={seat} />}
            {seat && facts.some(Boolean) && " · "}
            {facts.filter(Boolean).join(" · ")}
          </p>
        </div>
        <button
          type="button"
          class="icon-button"
          aria-label="Put it down"
          onClick={() => onPick(undefined)}
        >
          <Icon name="close" />
        </button>
      </div>
      {thing && <ValueList values={thing.values} class="thing-values" />}
      <Orders {...orders} onDone={() => onPick(undefined)} />
      {mark?.kind === "battle" && <a href={href("battles", mark.id)}>Read the battle sheet</a>}
      {!mark && place.notes.map((note) => <p key={note}>{sentence(note)}</p>)}
      <div class="row">
        {company.map(({ kind, id, name }) => (
          <button
            key={`${kind}/${id}`}
            type="button"
            class="link"
            onClick={() => onPick({ kind: "mark", id })}
          >
            {capitalised(name)}
          </button>
        ))}
      </div>
    </section>
  );
}

/** Hexes are painted, not buttons, so this is how a keyboard reaches one. */
function Finder({ places, onPick }: { places: Place[]; onPick: (picked: Picked) => void }) {
  const [missing, setMissing] = useState(false);
  const find = (event: SubmitEvent) => {
    event.preventDefault();
    const wanted =
      (event.currentTarget as HTMLFormElement).querySelector("input")?.value.trim().toLowerCase() ??
      "";
    const place =
      places.find(({ id }) => id === wanted) ??
      places.find(({ name }) => name.toLowerCase().includes(wanted));
    setMissing(!place);
    if (place) onPick({ kind: "place", id: place.id });
  };
  return (
    <form class="row" onSubmit={find}>
      <Labelled title="Find a hex">
        <input required placeholder={places.at(-1)?.id} />
      </Labelled>
      <button>Find</button>
      {missing && <p role="alert">No hex has that number or name.</p>}
    </form>
  );
}

/** With more barred places than this, their dashed rings would bury the map. A tap still gives the reason. */
const MOST_BARRED_RINGS = 12;

export function MapPage() {
  const campaign = useCampaign();
  const { view, seat, referee } = campaign;
  const [picked, setPicked] = useState<Picked>();
  const panel = useRef<HTMLDivElement>(null);
  const mark =
    picked?.kind === "mark" ? view.map?.marks.find(({ id }) => id === picked.id) : undefined;
  const place = view.map?.places.find(({ id }) => id === (mark?.place ?? picked?.id));
  // A referee who picks up a seat's piece acts for that seat, unless they play in open play.
  const actsForOwner = referee && !(view.openPlay && seat);
  const actingFor = actsForOwner ? (mark ? mark.seat : place?.owner) || seat : seat;
  const orders = useMapOrders(mark?.id ?? place?.id ?? "", actingFor, place?.id ?? "", () =>
    setPicked(undefined),
  );
  const common = view.facts.filter((fact) => !fact.seat || fact.seat === seat);

  const [latest, ...earlier] = useRecent();
  const owed = owedBy(campaign);
  const others = view.openPlay ? [] : waitingIn(campaign).filter((each) => !owed.includes(each));
  const actions = useOpenActions();
  const aiming = useActionAim();
  const startAction = (form: Form, forSeat: string, values?: Values) => {
    setPicked(undefined);
    aiming.start(form, forSeat, values);
  };
  const choices = aiming.aim?.field.choices ?? [];
  const ofPlaces = choices.filter(({ value, place }) => value === place);
  const ofPieces = choices.filter(
    ({ value, place, unavailable }) => value !== place && !unavailable,
  );
  const barred = ofPlaces.filter(({ unavailable }) => unavailable);
  const targets = ofPlaces.filter(
    ({ unavailable }) => !unavailable || barred.length <= MOST_BARRED_RINGS,
  );

  const pickOnMap = (next?: Picked) => {
    // A piece stands for its place, and a place for the one piece that can be chosen there.
    const at = view.map?.marks.find(({ id }) => next?.kind === "mark" && id === next.id)?.place;
    const [piece, another] = ofPieces.filter(({ place }) => place === next?.id);
    const choice =
      choices.find(({ value }) => value === next?.id) ??
      ofPlaces.find(({ value }) => value === at) ??
      (another ? undefined : piece);
    if (choice) return aiming.choose(choice);
    if (next?.kind === "place" && next.id !== place?.id && orders.plot) return orders.plot(next.id);
    aiming.stop();
    setPicked(next);
  };

  useEffect(() => panel.current?.scrollTo(0, 0), [picked, view.entry, latest?.summary, aiming.aim]);

  return (
    <div class="map-page">
      <h1 class="visually-hidden">Map</h1>
      <div class="map-page-map">
        {view.map && (
          <CampaignMap
            map={view.map}
            seats={view.seats}
            title="Campaign map. Arrow keys pan; plus and minus zoom."
            picked={picked}
            onPick={pickOnMap}
            destination={orders.plotted?.destination}
            centre={place?.id ?? choices.find(({ unavailable }) => !unavailable)?.place}
            ringed={[...new Set(ofPieces.map(({ place }) => place))]}
            targets={aiming.aim ? targets : orders.aimed?.where?.choices}
            onTarget={aiming.aim ? aiming.choose : orders.choose}
          />
        )}
      </div>
      <dl class="fact-strip" tabIndex={0} aria-label="Where things stand">
        {common.map(({ key, title, shortTitle, value }) => (
          <div key={key}>
            <dt>
              <span class="full-title">{title}</span>
              <span class="short-title">{capitalised(shortTitle || title)}</span>
            </dt>
            <dd>{cellText(value)}</dd>
          </div>
        ))}
      </dl>
      <div ref={panel} class="map-page-panel">
        <AimPanel {...aiming} />
        {place && <Selection mark={mark} place={place} orders={orders} onPick={setPicked} />}
        {view.ending && <p class="ending">{view.ending}</p>}
        <ClosedNotice />
        <LatestEntry entry={latest} />
        <WaitingList
          items={owed}
          atFirst={view.openPlay ? 3 : undefined}
          onAction={view.openPlay ? startAction : undefined}
        />
        <div class="row" role="group" aria-label="Actions">
          {actions.map((form) => (
            <button key={form.verb} type="button" onClick={() => startAction(form, seat)}>
              {form.title}
            </button>
          ))}
        </div>
        {view.openPlay && !campaign.about.closed && <GameActions onlyReport />}
        <WaitingList items={others} />
        <EarlierEntries entries={earlier} />
        <div class="map-page-key stack">
          <Legend view={view} />
          {view.map?.places[0]?.hex && <Finder places={view.map.places} onPick={pickOnMap} />}
        </div>
      </div>
    </div>
  );
}
