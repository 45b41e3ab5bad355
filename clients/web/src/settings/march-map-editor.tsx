// Drawing a map that is known whole from the start: ground, castles, homes, roads and water.
import { useMemo, useState } from "preact/hooks";
import { Drawing } from "../art/emblems";
import { PALETTES } from "../art/palette";
import { WaySign } from "../map/key";
import { layOut, type Point, sideAt, spotAt } from "../map/layout";
import { useTheme } from "../shell/theme";
import { Labelled } from "../ui/components";
import { titled } from "../ui/text";
import { type Editing, nameOf, SettingsEditor } from "./editors";
import { HexCanvas } from "./hex-canvas";
import { rowsAt, type TomlTable, textOf } from "./toml";
import { idsAt } from "./schema";
import { areNeighbours, cropped, mapOf, type MarchMap, usualTerrain, withHex, withHome, withSide, withStart } from "./march-map";
import { Toolbar } from "./toolbar";

const SITES = ["castle", "city"];
const [RAZE, HOME, START, BARE] = ["no-castle-or-city", "home", "starting-hex", "bare-side"];
/** What each brush for a hex side does to it. */
const SIDE_BRUSHES = new Map<string, TomlTable>([
  ["road", { road: true }],
  ["stream", { water: "stream" }],
  ["river", { water: "river" }],
  ["bridge", { bridge: true }],
  [BARE, { road: undefined, water: undefined, bridge: undefined }],
]);

function hintFor(brush: string): string {
  if (brush === "road") return "Drag from hex to hex, or tap the side between two. A road that crosses water has a bridge.";
  if (SIDE_BRUSHES.has(brush)) return "Tap the middle of a hex side, or drag along several.";
  if (brush === HOME) return "Tap a hex. The castle's name and the side's forces move with it.";
  return brush === START ? "Tap the hex where it starts. Each that starts away from home shows as ▲." : "Tap a hex, or drag over several.";
}

function Pick({ title, value, options, onPick }: { title: string; value: string; options: [value: string, label: string][]; onPick: (value: string) => void }) {
  return (
    <Labelled title={title}>
      <select value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {options.map(([each, label]) => <option key={each} value={each}>{label}</option>)}
      </select>
    </Labelled>
  );
}

export function MarchMapEditor({ marchMap, ...editing }: Editing & { marchMap: MarchMap }) {
  const { settings, onChange } = editing;
  const terrains = idsAt(settings, marchMap.terrains);
  const [brush, setBrush] = useState(terrains[0] ?? RAZE);
  const [chosenOwner, setOwner] = useState("");
  const [name, setName] = useState("");
  const [start, setStart] = useState("0");
  const [typed, setTyped] = useState("");
  const palette = PALETTES[useTheme()];
  const map = useMemo(() => mapOf(settings, marchMap), [settings, marchMap]);
  const layout = useMemo(() => layOut(map, 1), [map]);
  const seats = rowsAt(settings, ["seats"]).map((seat): [string, string] => [textOf(seat.id), nameOf(seat)]);
  const owner = (seats.find(([id]) => id === chosenOwner) ?? (brush === HOME ? seats[0] : undefined))?.[0] ?? "";
  const sideChange = SIDE_BRUSHES.get(brush);

  const paintHex = (before: TomlTable, id: string): TomlTable => {
    if (brush === HOME) return withHome(before, marchMap, layout, owner, id);
    if (brush === START) return withStart(before, marchMap, Number(start), id);
    if (brush === RAZE) return withHex(before, marchMap, id, { site: undefined, owner: undefined, name: undefined });
    if (SITES.includes(brush)) return withHex(before, marchMap, id, { site: brush, owner, name: name.trim() });
    return withHex(before, marchMap, id, { terrain: brush === usualTerrain(before, marchMap) ? undefined : brush });
  };
  const paintSides = (sides: [string, string][]) => onChange(sides.reduce((before, side) => withSide(before, marchMap, side, sideChange ?? {}), settings));
  const onStroke = (points: Point[]) => {
    if (sideChange) paintSides(points.map((point) => sideAt(layout, point)).filter((side) => side !== undefined));
    else onChange(points.flatMap((point) => spotAt(layout, point)?.place.id ?? []).reduce(paintHex, settings));
  };

  const hexes = typed.match(/\d+/g) ?? [];
  const steps = hexes.slice(1).map((to, index): [string, string] => [hexes[index] ?? "", to]);
  const paintable = sideChange ? steps.length > 0 && steps.every((step) => areNeighbours(layout, ...step)) : hexes.length > 0 && hexes.every((id) => layout.spots.has(id));
  const paintTyped = (event: Event) => {
    event.preventDefault();
    if (sideChange) paintSides(steps);
    else onChange([...hexes].reduce(paintHex, settings));
    setTyped("");
  };
  const trimmed = cropped(settings, marchMap, (id) => layout.spots.has(id));
  const overhangs = [marchMap.hexes, marchMap.sides].some((path) => rowsAt(trimmed, path).length < rowsAt(settings, path).length);

  return (
    <div class="setup-map">
      <div class="stack">
        <p class="quiet">{hintFor(brush)}</p>
        <HexCanvas {...{ layout, settings, onStroke }} links={map.links} zoom={1.4} />
      </div>
      <div class="stack">
        <SettingsEditor {...editing} paths={marchMap.size} />
        {overhangs && <button type="button" class="primary" onClick={() => onChange(trimmed)}>Drop what lies beyond the edge</button>}
        <Toolbar
          title="Brush"
          tools={[...terrains, ...SITES, RAZE, ...(marchMap.homes ? [HOME] : []), ...(marchMap.starts ? [START] : []), ...SIDE_BRUSHES.keys()]}
          chosen={brush}
          onChoose={setBrush}
          show={(kind) => (
            <>
              {[...terrains, ...SITES].includes(kind) && <Drawing kind={kind} palette={palette} />}
              {SIDE_BRUSHES.has(kind) && kind !== BARE && <WaySign kind={kind} palette={palette} />}
              {titled(kind)}
            </>
          )}
        />
        {SITES.includes(brush) && (
          <Labelled title="What it is called">
            <input type="text" value={name} onInput={(event) => setName(event.currentTarget.value)} />
          </Labelled>
        )}
        {[...SITES, HOME].includes(brush) && <Pick title="Whose it is" value={owner} options={brush === HOME ? seats : [["", "Nobody's"], ...seats]} onPick={setOwner} />}
        {brush === START && marchMap.starts && <Pick title="Who starts there" value={start} options={rowsAt(settings, marchMap.starts).map((row, index) => [String(index), nameOf(row)])} onPick={setStart} />}
        <form class="row" onSubmit={paintTyped}>
          <Labelled title={sideChange ? "Or by the hexes on either side" : "Or by its number"}>
            <input type="text" size={14} placeholder={sideChange ? "0306 0307" : "0306"} value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
          </Labelled>
          <button disabled={!paintable}>Paint it</button>
        </form>
        <button type="button" class="link" onClick={() => onChange(cropped(settings, marchMap, () => false))}>Start from a blank map</button>
      </div>
    </div>
  );
}
