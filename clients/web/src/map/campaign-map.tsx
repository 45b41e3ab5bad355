// The map of a view, of territories or of hexes. It fills the element that it is put in.
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Choice } from "@muster/form_pb";
import type { Seat } from "@muster/member_pb";
import type { Map as GameMap } from "@muster/view_pb";
import { Icon } from "../art/icons";
import { PALETTES } from "../art/palette";
import { isDestination } from "../forms/choice-details";
import { useMapPicture } from "./picture";
import { CampaignContext } from "../shell/campaign";
import { useTheme } from "../shell/theme";
import { useCamera, useSize } from "./camera";
import { Ground } from "./ground";
import { arrangeLabels } from "./labels";
import { aspectFor, HEX_RADIUS, layOut, spotAt, type Size } from "./layout";
import { Arrows, Marks, type Picked, Rings, SiteNames, Targets, Territories } from "./pins";
import { type Line, Trails } from "./trails";

export interface CampaignMapProps {
  map: GameMap;
  seats: Seat[];
  /** Its accessible name. */
  title: string;
  picked?: Picked;
  onPick?: (picked: Picked | undefined) => void;
  /** Choices to show at their places. */
  targets?: Choice[];
  onTarget?: (choice: Choice) => void;
  /** The destination chosen for the picked piece, whose path is drawn. */
  destination?: Choice;
  /** Places to draw the eye to. */
  ringed?: string[];
  /** A place to bring into view. */
  centre?: string;
  /** For paper: always light, finely painted, and with no panning. */
  printed?: boolean;
  /** To lie under the territories. Without it, the open campaign's own picture does, if it has one. */
  picture?: HTMLImageElement;
}

/** The scale at which a hex is big enough for a thumb. */
const THUMB_SCALE = 0.9;
/** Further out than this scale, they would bury the names. */
const ROUTE_BADGES_FROM = 0.55;
/** The width of the strip that the zoom buttons take. */
const CONTROLS = 40;
const PAN_KEYS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function Viewport(props: CampaignMapProps & { size: Size }) {
  const {
    map,
    seats,
    title,
    picked,
    onPick,
    targets = [],
    onTarget,
    destination,
    ringed = [],
    centre,
    printed = false,
    size,
  } = props;
  const theme = useTheme();
  const palette = PALETTES[printed ? "light" : theme];
  const openPlay = !!useContext(CampaignContext)?.view.openPlay;
  const own = useMapPicture();
  const picture = map.places[0]?.hex ? undefined : (props.picture ?? own);
  // The whole map fits clear of the zoom buttons, which go where there is more room.
  const controlsBelow = size.height > size.width;
  const strip = printed ? 0 : CONTROLS;
  const clear = {
    width: size.width - (controlsBelow ? 0 : strip),
    height: size.height - (controlsBelow ? strip : 0),
  };
  const aspect = picture ? picture.width / picture.height : aspectFor(clear);
  const layout = useMemo(() => layOut(map, aspect, !!picture), [map, aspect, picture]);
  const frame = useRef<HTMLDivElement>(null);
  const layer = useRef<HTMLDivElement>(null);
  const handling = printed ? "fixed" : onPick ? "free" : "embedded";
  const camera = useCamera(frame, layer, clear, layout, handling);
  const { k } = camera.rest;

  const show = (place: string | undefined, scale: number) => {
    const spot = layout.spots.get(place ?? "");
    if (spot) camera.show(spot, scale);
  };
  // eslint-disable-next-line react-hooks/exhaustive-deps -- a new entry must not move the reader's view
  useEffect(() => show(centre, layout.hexes ? THUMB_SCALE : 0), [centre]);

  const pickAt = (x: number, y: number) => {
    const spot = spotAt(layout, camera.pointAt(x, y));
    onPick?.(
      spot && spot.place.id !== picked?.id ? { kind: "place", id: spot.place.id } : undefined,
    );
  };
  const onClick = (event: MouseEvent) => {
    const box = frame.current?.getBoundingClientRect();
    if (box && !(event.target as Element).closest("button"))
      pickAt(event.clientX - box.left, event.clientY - box.top);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const pan = PAN_KEYS[event.key];
    const step = layout.hexes ? HEX_RADIUS * 1.5 * k : 60;
    if (pan) camera.panBy(pan[0] * step, pan[1] * step);
    else if (event.key === "+" || event.key === "=") camera.zoomBy(1.5);
    else if (event.key === "-") camera.zoomBy(1 / 1.5);
    else if (event.key === "Escape" && picked) onPick?.(undefined);
    else return;
    event.preventDefault();
  };
  // The frame clips and cannot scroll, so the camera goes to a piece that the keyboard reaches.
  const onFocusIn = ({ target }: FocusEvent) => {
    const box = frame.current?.getBoundingClientRect();
    if (!box || !(target instanceof HTMLButtonElement) || !target.matches(":focus-visible")) return;
    const { x, y } = target.getBoundingClientRect();
    camera.show(camera.pointAt(x - box.left, y - box.top), 0);
  };

  // The rings go once an order is given, and the focus must not go with them.
  const onChoose = (choice: Choice) => {
    if (!choice.unavailable && !isDestination(choice))
      frame.current?.focus({ preventScroll: true });
    onTarget?.(choice);
  };

  const [pointedAt, setPointedAt] = useState<Choice>();
  const mover = map.marks.find(({ id }) => picked?.kind === "mark" && id === picked.id);
  const wayTo = (choice: Choice | undefined, kind: string): Line[] =>
    mover && choice ? [{ id: mover.id, seat: mover.seat, kind, places: choice.path }] : [];
  const lines = [
    ...map.trails.filter(({ id, kind }) => kind === "supply" || !destination || id !== mover?.id),
    ...wayTo(
      targets.find(({ value }) => value === pointedAt?.value && value !== destination?.value),
      "hover",
    ),
    ...wayTo(destination, "draft"),
  ];
  // An order with a path needs no straight arrow.
  const pathless = map.marks.filter(
    (mark) => !map.trails.some(({ id, kind }) => id === mark.id && kind === "plan"),
  );

  const named = JSON.stringify(
    targets.map(({ value, cost, shortCost }) => [value, cost, shortCost]),
  );
  useLayoutEffect(() => {
    // Labels may use any room that the map leaves in its frame.
    const width = Math.max(layout.width * k, clear.width);
    const height = Math.max(layout.height * k, clear.height);
    const [x, y] = [(layout.width * k - width) / 2, (layout.height * k - height) / 2];
    if (layer.current) arrangeLabels(layer.current, { x, y, width, height });
  }, [layout, k, clear.width, clear.height, named, destination?.value, picked?.id]);

  const pinned = { layout, seats, picked, onPick };
  // Pieces grow with the map, but stay big enough to tap and small enough to leave room.
  const least = printed ? 0 : Math.min(0.62, Math.max(0.42, k * 1.6));
  const piece = Math.min(1.35, Math.max(least, k * (layout.hexes ? 0.8 : 1.3)));
  const looks = [
    layout.hexes ? "hexes" : "territories",
    targets.length > 0 && "aiming",
    handling,
    k < ROUTE_BADGES_FROM && "distant",
  ];
  return (
    <>
      <div
        ref={frame}
        class={["map-frame", ...looks].filter(Boolean).join(" ")}
        style={{ background: layout.hexes ? palette.blank : palette.sea }}
        role="group"
        aria-label={title}
        {...(!printed && { tabIndex: 0, onClick, onKeyDown, onFocusIn })}
      >
        <div
          ref={layer}
          class="map-layer"
          style={{
            width: `${layout.width * k}px`,
            height: `${layout.height * k}px`,
            "--piece": piece,
            "--hex": `${2 * HEX_RADIUS * k}px`,
          }}
        >
          <Ground
            {...{ layout, seats, palette, picture, size }}
            links={map.links}
            bold={openPlay}
            rest={camera.rest}
            density={printed ? 3 : Math.min(devicePixelRatio, 2.5)}
          />
          <Rings
            layout={layout}
            places={picked?.kind === "place" ? [...ringed, picked.id] : ringed}
          />
          {!layout.hexes && <Territories {...pinned} links={map.links} palette={palette} />}
          <Trails {...pinned} lines={lines} palette={palette} />
          <Arrows {...pinned} marks={pathless} palette={palette} />
          <SiteNames layout={layout} everyHex={openPlay && layout.hexes} />
          <Marks {...pinned} marks={map.marks} hexWidth={2 * HEX_RADIUS * k} />
          <Targets
            layout={layout}
            choices={targets}
            chosen={destination?.value}
            onChoose={onChoose}
            onPoint={setPointedAt}
          />
        </div>
      </div>
      {!printed && (
        <div class={controlsBelow ? "map-controls below" : "map-controls"}>
          <button
            type="button"
            class="icon-button"
            aria-label="Zoom in"
            onClick={() => camera.zoomBy(1.5)}
          >
            <Icon name="plus" />
          </button>
          <button
            type="button"
            class="icon-button"
            aria-label="Zoom out"
            onClick={() => camera.zoomBy(1 / 1.5)}
          >
            <Icon name="minus" />
          </button>
          <button
            type="button"
            class="icon-button"
            aria-label="Show the whole map"
            onClick={() => camera.fit()}
          >
            <Icon name="fit" />
          </button>
        </div>
      )}
    </>
  );
}

export function CampaignMap(props: CampaignMapProps) {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  return (
    <div ref={box} class="map">
      {size && <Viewport {...props} size={size} />}
    </div>
  );
}
