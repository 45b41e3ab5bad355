// Painting what is known of a hex map at the start: terrain, owners and homes.
import { create } from "@bufbuild/protobuf";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { SeatSchema } from "@muster/member_pb";
import { MapSchema, type View } from "@muster/view_pb";
import { Drawing } from "../art/emblems";
import { PALETTES } from "../art/palette";
import { type Layout, layOut, siteAt } from "../map/layout";
import { paintHexes } from "../map/paint-hexes";
import { useTheme } from "../shell/theme";
import { Labelled } from "../ui/parts";
import { titled } from "../ui/words";
import { type Editing, nameOf, SettingsEditor } from "./editors";
import { type Path, rowsAt, type Table, textOf, valueAt, withValue } from "./settings";
import { columnsAt, idsAt, listHaving, type Shape } from "./shape";
import { Tools } from "./tools";

export interface HexSettings {
  /** The hexes that are given, each with an `id` and a `terrain`. */
  hexes: Path;
  terrains: Path;
  /** Rows with a seat's `id` and its `home`. */
  homes?: Path;
  size: [columns: Path, rows: Path];
}

export function hexSettingsOf(shape: Shape): HexSettings | undefined {
  const hexes = listHaving(shape, "id", "terrain");
  const terrains = hexes && columnsAt(shape, hexes).find(({ key }) => key === "terrain")?.refers;
  return terrains && { hexes, terrains, homes: listHaving(shape, "id", "home"), size: [[hexes[0], "columns"], [hexes[0], "rows"]] };
}

const UNEXPLORED = "unexplored";
const HOME = "home";
/** A hex's id has two digits for each. */
const MOST_ACROSS = 99;

const hexId = (column: number, row: number) => [column, row].map((part) => String(part).padStart(2, "0")).join("");

/** The hexes as painted. Homes are the server's to place, so they come from its preview. */
function layoutOf(settings: Table, { hexes, size }: HexSettings, view: View | undefined): Layout {
  const [columns = 1, rows = 1] = size.map((path) => Math.min(MOST_ACROSS, Math.max(1, Number(valueAt(settings, path)) || 1)));
  const given = new Map(rowsAt(settings, hexes).map((row) => [row.id, { kind: textOf(row.terrain), owner: textOf(row.owner) }]));
  for (const { place } of view?.map?.marks ?? []) {
    const home = view?.map?.places.find(({ id }) => id === place);
    if (home && !given.has(place)) given.set(place, { kind: home.kind, owner: home.owner });
  }
  const places = Array.from({ length: columns * rows }, (_, index) => {
    const hex = { column: 1 + (index % columns), row: 1 + Math.floor(index / columns) };
    const id = hexId(hex.column, hex.row);
    return { id, hex, kind: UNEXPLORED, ...given.get(id) };
  });
  return layOut(create(MapSchema, { places }), 1);
}

function HexCanvas({ layout, settings, onHex }: { layout: Layout; settings: Table; onHex: (id: string) => void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = PALETTES[useTheme()];
  // A phone refuses a canvas that is much larger.
  const scale = Math.min(2, 3000 / Math.max(layout.width, layout.height));
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const seats = idsAt(settings, ["seats"]).map((id) => create(SeatSchema, { id }));
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.fillStyle = palette.blank;
    pen.fillRect(0, 0, layout.width, layout.height);
    paintHexes({ pen, palette, seats, scale, area: { x: 0, y: 0, width: layout.width, height: layout.height } }, layout);
  }, [layout, settings, palette, scale]);

  const paint = (event: MouseEvent) => {
    const ratio = layout.width / (canvas.current?.clientWidth ?? 1);
    const site = siteAt(layout, { x: event.offsetX * ratio, y: event.offsetY * ratio });
    if (site) onHex(site.place.id);
  };
  // A finger that moves is scrolling, so only its taps paint.
  const stroke = (event: PointerEvent) => event.buttons === 1 && event.pointerType !== "touch" && paint(event);
  return (
    <div class="setup-hexes" role="group" aria-label="The hexes" tabIndex={0}>
      <canvas
        ref={canvas}
        width={Math.ceil(layout.width * scale)}
        height={Math.ceil(layout.height * scale)}
        style={{ width: `clamp(${layout.width / 2}px, 100%, ${layout.width}px)` }}
        aria-hidden="true"
        onPointerDown={stroke}
        onPointerMove={stroke}
        onClick={paint}
      />
    </div>
  );
}

export function HexEditor({ lists, view, ...editing }: Editing & { lists: HexSettings; view?: View }) {
  const { settings, onChange } = editing;
  const terrains = idsAt(settings, lists.terrains);
  const [brush, setBrush] = useState(terrains[0] ?? UNEXPLORED);
  const [chosenOwner, setOwner] = useState("");
  const [typed, setTyped] = useState("");
  const palette = PALETTES[useTheme()];
  const layout = useMemo(() => layoutOf(settings, lists, view), [settings, lists, view]);
  const seats = rowsAt(settings, ["seats"]);
  const owner = textOf((seats.find(({ id }) => id === chosenOwner) ?? (brush === HOME ? seats[0] : undefined))?.id);

  const without = (path: Path, id: string) => rowsAt(settings, path).filter((row) => row.id !== id);
  const paint = (id: string) => {
    const others = without(lists.hexes, id);
    if (brush === HOME && lists.homes) {
      const country = rowsAt(settings, lists.homes).find((row) => row.id === owner);
      onChange(withValue(withValue(settings, lists.hexes, others), lists.homes, [...without(lists.homes, owner), { ...country, id: owner, home: id }]));
    } else {
      onChange(withValue(settings, lists.hexes, brush === UNEXPLORED ? others : [...others, { id, terrain: brush, owner: owner || undefined }]));
    }
  };
  const paintTyped = (event: Event) => {
    event.preventDefault();
    paint(typed);
    setTyped("");
  };

  return (
    <div class="setup-map">
      <div class="stack">
        <p class="quiet">Paint what is known at the start, by clicking or dragging. The rest is found in play.</p>
        <HexCanvas layout={layout} settings={settings} onHex={paint} />
      </div>
      <div class="stack">
        <SettingsEditor {...editing} paths={lists.size} />
        <Tools
          title="Brush"
          tools={[...terrains, UNEXPLORED, ...(lists.homes ? [HOME] : [])]}
          chosen={brush}
          onChoose={setBrush}
          show={(kind) => (
            <>
              {terrains.includes(kind) && <Drawing kind={kind} palette={palette} />}
              {titled(kind)}
            </>
          )}
        />
        <Labelled title="Whose it is">
          <select value={owner} onChange={(event) => setOwner(event.currentTarget.value)}>
            {brush !== HOME && <option value="">Nobody's</option>}
            {seats.map((seat) => (
              <option key={seat.id} value={textOf(seat.id)}>{nameOf(seat)}</option>
            ))}
          </select>
        </Labelled>
        <form class="row" onSubmit={paintTyped}>
          <Labelled title="Or by its number">
            <input type="text" inputMode="numeric" size={6} placeholder={hexId(3, 6)} value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
          </Labelled>
          <button disabled={!layout.sites.has(typed)}>Paint it</button>
        </form>
      </div>
    </div>
  );
}
