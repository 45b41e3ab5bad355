// What stands on the ground. These are real buttons, so a keyboard and a screen reader reach them.
import type { ComponentChildren } from "preact";
import type { Choice } from "@muster/form_pb";
import type { Seat } from "@muster/member_pb";
import { type Link, type Mark, MarkState, type Place } from "@muster/view_pb";
import { Banner, Drawing, Seal, Shield, Swords } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { Icon } from "../art/icons";
import type { Palette } from "../art/palette";
import { isDestination, needsReading, oddsText, partsOfCost } from "../forms/choice-details";
import { groupBy } from "../view/rows";
import { capitalised, seatName, titled } from "../ui/text";
import { distance, type Layout, type Point } from "./layout";
import { isFlagged } from "./one-tap";
import { type Stand, standsIn } from "./stands";

/** Something on the map that was tapped. */
export interface Picked {
  kind: "place" | "mark";
  id: string;
}

export interface Pinned {
  layout: Layout;
  seats: Seat[];
  picked?: Picked;
  onPick?: (picked: Picked | undefined) => void;
}

const at = (layout: Layout, { x, y }: Point) => ({
  left: `${(100 * x) / layout.width}%`,
  top: `${(100 * y) / layout.height}%`,
});

/** Without the number, which the hex bears already. */
const shortName = ({ id, name }: Place) => name.replace(` (${id})`, "");

interface PieceProps {
  of: Pinned;
  is: Picked;
  name: string;
  class: string;
  "data-kind"?: string;
  style?: Record<string, string>;
  children: ComponentChildren;
}

function Piece({ of: { picked, onPick }, is, name, children, ...look }: PieceProps) {
  // An order bears its army's id, so it is told apart here.
  const shared = {
    ...look,
    "aria-label": name,
    title: name,
    [`data-${look["data-kind"] === "order" ? "order" : is.kind}`]: is.id,
  };
  if (!onPick)
    return (
      <span role="img" {...shared}>
        {children}
      </span>
    );
  const pressed = picked?.kind === is.kind && picked.id === is.id;
  return (
    <button
      type="button"
      {...shared}
      aria-pressed={pressed}
      onClick={() => onPick(pressed ? undefined : is)}
    >
      {children}
    </button>
  );
}

export function Territories(props: Pinned & { links: Link[]; palette: Palette }) {
  const { layout, seats, links, palette } = props;
  return (
    <>
      {links.map(({ from, to, badge }) => {
        const [a, b] = [layout.spots.get(from), layout.spots.get(to)];
        if (!a || !b || !badge) return null;
        return (
          <span
            key={`${from}/${to}`}
            class="label-anchor"
            aria-hidden="true"
            style={at(layout, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 })}
          >
            <span class="route-badge">{badge}</span>
          </span>
        );
      })}
      {[...layout.spots.values()].map((spot) => {
        const { id, name, kind, owner, badge } = spot.place;
        const label =
          `${name} ${badge}`.trim() +
          (owner ? `, held by ${seatName(seats, owner)}` : ", unclaimed");
        return (
          <Piece
            key={id}
            of={props}
            is={{ kind: "place", id }}
            name={label}
            class="territory"
            style={at(layout, spot)}
          >
            <Drawing kind={kind} palette={palette} />
            <span class="territory-name">
              {name}{" "}
              <small>
                {owner && <Shield arms={armsOf(seats, owner)} />}
                {badge}
              </small>
            </span>
          </Piece>
        );
      })}
    </>
  );
}

/** The names of a hex map's castles and cities, or of every hex that has one. They are text, to stay legible. */
export function SiteNames({ layout, everyHex }: { layout: Layout; everyHex: boolean }) {
  const named = [...layout.spots.values()].filter(
    ({ place }) => (place.site || everyHex) && !place.name.startsWith(place.id),
  );
  return (
    <>
      {named.map((spot) => (
        <span key={spot.place.id} class="label-anchor site" style={at(layout, spot)}>
          <span class="site-name">{shortName(spot.place)}</span>
        </span>
      ))}
    </>
  );
}

export function MarkArt({ mark, seats }: { mark: Mark; seats: Seat[] }) {
  const arms = armsOf(seats, mark.seat);
  if (mark.kind === "army") return <Banner arms={arms} torn={mark.state === MarkState.BEATEN} />;
  return mark.kind === "battle" ? <Swords /> : <Seal arms={arms} />;
}

/** `hexWidth` is in pixels. */
export function Marks(props: Pinned & { marks: Mark[]; hexWidth: number }) {
  const { layout, seats, marks, hexWidth } = props;
  const piece = (mark: Mark, stand?: Stand) => {
    const what =
      mark.kind === "army" || mark.kind === "battle"
        ? capitalised(mark.name)
        : `${titled(mark.kind)}: ${mark.name}`;
    const name = [
      what,
      mark.seat && seatName(seats, mark.seat),
      `at ${layout.spots.get(mark.place)?.place.name}`,
      mark.badge,
    ];
    return (
      <Piece
        key={`${mark.kind}/${mark.id}`}
        of={props}
        is={{ kind: "mark", id: mark.id }}
        name={name.filter(Boolean).join(", ")}
        class="mark"
        data-kind={mark.kind}
        style={
          stand && {
            left: `${stand.x}px`,
            bottom: `${-stand.y}px`,
            width: `${stand.room}px`,
            "--drawn": `${stand.width}px`,
          }
        }
      >
        <MarkArt mark={mark} seats={seats} />
      </Piece>
    );
  };
  return (
    <>
      {[...groupBy(marks, (mark) => mark.place)].map(([place, here]) => {
        const spot = layout.spots.get(place);
        const sided = here.filter(({ seat }) => seat);
        const unsided = here.filter(({ seat }) => !seat);
        if (!spot) return null;
        if (layout.hexes) {
          const stands = standsIn(hexWidth, sided.length, unsided.length, !!spot.place.site);
          return (
            <div key={place} class="hex-marks" style={at(layout, spot)}>
              {[...sided, ...unsided].map((mark, index) => piece(mark, stands[index]))}
            </div>
          );
        }
        const half = Math.floor(sided.length / 2);
        return (
          <div key={place} class="marks" style={at(layout, spot)}>
            {[sided.slice(0, half), unsided, sided.slice(half)].map((group, index) => (
              <div key={index}>{group.map((mark) => piece(mark))}</div>
            ))}
          </div>
        );
      })}
    </>
  );
}

/** An arrow from each army to the order that bears its id. */
export function Arrows({
  layout,
  seats,
  marks,
  palette,
}: Pinned & { marks: Mark[]; palette: Palette }) {
  const arrows = marks.flatMap((order) => {
    const army =
      order.kind === "order"
        ? marks.find(({ kind, id }) => kind === "army" && id === order.id)
        : undefined;
    const [from, to] = [layout.spots.get(army?.place ?? ""), layout.spots.get(order.place)];
    return from && to && from !== to ? [{ order, from, to }] : [];
  });
  if (arrows.length === 0) return null;
  return (
    <svg class="arrows" viewBox={`0 0 ${layout.width} ${layout.height}`} aria-hidden="true">
      {arrows.map(({ order, from, to }) => (
        <path
          key={order.id}
          d={`M8-1.5L${distance(from, to) - 22}-3.5v-4.5l11 8-11 8v-4.5L8 1.5z`}
          transform={`translate(${from.x} ${from.y}) rotate(${(180 / Math.PI) * Math.atan2(to.y - from.y, to.x - from.x)})`}
          fill={armsOf(seats, order.seat)[palette.dark ? "bright" : "colour"]}
          stroke={palette.land}
        />
      ))}
    </svg>
  );
}

export function Rings({ layout, places }: { layout: Layout; places: string[] }) {
  return (
    <>
      {places.map((id) => {
        const spot = layout.spots.get(id);
        return spot && <span key={id} class="ring" style={at(layout, spot)} />;
      })}
    </>
  );
}

interface TargetsProps {
  layout: Layout;
  choices: Choice[];
  /** The value of the one that has been chosen. */
  chosen?: string;
  onChoose?: (choice: Choice) => void;
  /** Told of the destination that the pointer or the focus is on. */
  onPoint: (choice: Choice | undefined) => void;
}

/** Choices that stand for places, each with its cost and odds. Destinations are many, and so drawn lightly. */
export function Targets({ layout, choices, chosen, onChoose, onPoint }: TargetsProps) {
  return (
    <>
      {choices.map((choice) => {
        const spot = layout.spots.get(choice.place);
        if (!spot) return null;
        // The name holds the label's very words, so that they can be spoken to press it.
        const cost = isDestination(choice) ? choice.cost : partsOfCost(choice).join(" or ");
        const terms = [cost, choice.odds && oddsText(choice.odds)].filter(Boolean).join(" ");
        const name = [choice.label, choice.unavailable?.sentence ?? terms, choice.warning]
          .filter(Boolean)
          .join(": ");
        if (isDestination(choice)) {
          const labelled = !needsReading(choice) && (!chosen || choice.value === chosen);
          const [point, leave] = [() => onPoint(choice), () => onPoint(undefined)];
          return (
            <button
              key={choice.value}
              type="button"
              class={["destination", needsReading(choice) && "far", spot.place.site && "built"]
                .filter(Boolean)
                .join(" ")}
              style={at(layout, spot)}
              data-target={choice.value}
              aria-label={name}
              aria-pressed={choice.value === chosen}
              title={name}
              onClick={() => onChoose?.(choice)}
              {...{ onPointerEnter: point, onFocus: point, onPointerLeave: leave, onBlur: leave }}
            >
              {labelled && (
                <span>
                  {partsOfCost(choice).map((part) => (
                    <span key={part}>{part} </span>
                  ))}
                </span>
              )}
            </button>
          );
        }
        return (
          <button
            key={choice.value}
            type="button"
            class={choice.unavailable ? "target barred" : "target"}
            style={at(layout, spot)}
            data-target={choice.value}
            aria-label={name}
            title={name}
            onClick={() => onChoose?.(choice)}
          >
            {!choice.unavailable && (terms || isFlagged(choice)) && (
              <span class="target-terms">
                {isFlagged(choice) && <Icon name="warning" />}
                {!needsReading(choice) && (
                  <>
                    <span class={choice.odds ? "unless-crowded" : undefined}>{cost} </span>
                    {choice.odds && (
                      <b>
                        <span class="unless-crowded">{oddsText(choice.odds)}</span>
                        <span class="if-crowded">{choice.odds.needs || oddsText(choice.odds)}</span>
                      </b>
                    )}
                  </>
                )}
              </span>
            )}
          </button>
        );
      })}
    </>
  );
}
