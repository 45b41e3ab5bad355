// Drawing a map that is known whole from the start: ground, castles, homes, roads and water.
import { useMemo, useState } from "preact/hooks";
import { Drawing } from "../art/emblems";
import { PALETTES } from "../art/palette";
import { WaySign } from "../map/key";
import { layOut, type Point, sideAt, spotAt } from "../map/layout";
import { useTheme } from "../shell/theme";
import { Labelled } from "../ui/components";
import { titled } from "../ui/text";
import type { Editing } from "./editing";
import { SettingsEditor } from "./editors";
import { HexCanvas } from "./hex-canvas";
import { nameOf } from "./names";
import { textOf, type TomlTable } from "./toml";
import { idsOf, readRows, type RoleRow, seatsOf } from "./schema";
import {
  areNeighbours,
  cropped,
  mapOf,
  type MarchMap,
  sitesOf,
  usualTerrain,
  watersOf,
  withHex,
  withHome,
  withSide,
  withStart,
} from "./march-map";
import { Toolbar } from "./toolbar";

const [HOME, START, BARE] = ["home", "starting-hex", "bare-side"];

/** What each brush for a hex side does to it. */
function sideBrushesOf(marchMap: MarchMap) {
  return new Map<string, RoleRow>([
    ["road", { road: true }],
    ...watersOf(marchMap).map((water): [string, RoleRow] => [water, { water }]),
    ["bridge", { bridge: true }],
    [BARE, { road: undefined, water: undefined, bridge: undefined }],
  ]);
}

function hintFor(brush: string, forSides: boolean): string {
  if (brush === "road")
    return "Drag from hex to hex, or tap the side between two. A road that crosses water has a bridge.";
  if (forSides) return "Tap the middle of a hex side, or drag along several.";
  if (brush === HOME) return "Tap a hex. The castle's name and the side's forces move with it.";
  return brush === START
    ? "Tap the hex where it starts. Each that starts away from home shows as ▲."
    : "Tap a hex, or drag over several.";
}

function Pick({
  title,
  value,
  options,
  onPick,
}: {
  title: string;
  value: string;
  options: [value: string, label: string][];
  onPick: (value: string) => void;
}) {
  return (
    <Labelled title={title}>
      <select value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {options.map(([each, label]) => (
          <option key={each} value={each}>
            {label}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

export function MarchMapEditor({ marchMap, ...editing }: Editing & { marchMap: MarchMap }) {
  const { schema, settings, onChange } = editing;
  const sites = sitesOf(marchMap);
  const raze = `no-${sites.join("-or-")}`;
  const sideBrushes = sideBrushesOf(marchMap);
  const terrains = idsOf(settings, marchMap.terrains);
  const [brush, setBrush] = useState(terrains[0] ?? raze);
  const [chosenOwner, setOwner] = useState("");
  const [name, setName] = useState("");
  const [start, setStart] = useState("0");
  const [typed, setTyped] = useState("");
  const palette = PALETTES[useTheme()];
  const map = useMemo(() => mapOf(settings, marchMap), [settings, marchMap]);
  const layout = useMemo(() => layOut(map, 1), [map]);
  const seats = seatsOf(schema, settings).map((seat): [string, string] => [
    textOf(seat.id),
    nameOf(seat),
  ]);
  const owner =
    (seats.find(([id]) => id === chosenOwner) ?? (brush === HOME ? seats[0] : undefined))?.[0] ??
    "";
  const sideChange = sideBrushes.get(brush);

  const paintHex = (before: TomlTable, id: string): TomlTable => {
    if (brush === HOME) return withHome(before, marchMap, layout, owner, id);
    if (brush === START) return withStart(before, marchMap, Number(start), id);
    if (brush === raze)
      return withHex(before, marchMap, id, { site: undefined, seat: undefined, name: undefined });
    if (sites.includes(brush))
      return withHex(before, marchMap, id, { site: brush, seat: owner, name: name.trim() });
    return withHex(before, marchMap, id, {
      kind: brush === usualTerrain(before, marchMap) ? undefined : brush,
    });
  };
  const paintSides = (sides: [string, string][]) =>
    onChange(
      sides.reduce((before, side) => withSide(before, marchMap, side, sideChange ?? {}), settings),
    );
  const onStroke = (points: Point[]) => {
    if (sideChange)
      paintSides(points.map((point) => sideAt(layout, point)).filter((side) => side !== undefined));
    else
      onChange(
        points.flatMap((point) => spotAt(layout, point)?.place.id ?? []).reduce(paintHex, settings),
      );
  };

  const hexes = typed.match(/\d+/g) ?? [];
  const steps = hexes.slice(1).map((to, index): [string, string] => [hexes[index] ?? "", to]);
  const paintable = sideChange
    ? steps.length > 0 && steps.every((step) => areNeighbours(layout, ...step))
    : hexes.length > 0 && hexes.every((id) => layout.spots.has(id));
  const paintTyped = (event: Event) => {
    event.preventDefault();
    if (sideChange) paintSides(steps);
    else onChange([...hexes].reduce(paintHex, settings));
    setTyped("");
  };
  const trimmed = cropped(settings, marchMap, (id) => layout.spots.has(id));
  const overhangs = [marchMap.hexes, marchMap.sides].some(
    (list) => readRows(trimmed, list).length < readRows(settings, list).length,
  );

  return (
    <div class="setup-map">
      <div class="stack">
        <p class="quiet">{hintFor(brush, !!sideChange)}</p>
        <HexCanvas {...{ layout, schema, settings, onStroke }} links={map.links} zoom={1.4} />
      </div>
      <div class="stack">
        <SettingsEditor {...editing} items={marchMap.size} />
        {overhangs && (
          <button type="button" class="primary" onClick={() => onChange(trimmed)}>
            Drop what lies beyond the edge
          </button>
        )}
        <Toolbar
          title="Brush"
          tools={[
            ...terrains,
            ...sites,
            raze,
            ...(marchMap.homes ? [HOME] : []),
            ...(marchMap.armies ? [START] : []),
            ...sideBrushes.keys(),
          ]}
          chosen={brush}
          onChoose={setBrush}
          show={(kind) => (
            <>
              {[...terrains, ...sites].includes(kind) && <Drawing kind={kind} palette={palette} />}
              {sideBrushes.has(kind) && kind !== BARE && <WaySign kind={kind} palette={palette} />}
              {titled(kind)}
            </>
          )}
        />
        {sites.includes(brush) && (
          <Labelled title="What it is called">
            <input
              type="text"
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </Labelled>
        )}
        {[...sites, HOME].includes(brush) && (
          <Pick
            title="Whose it is"
            value={owner}
            options={brush === HOME ? seats : [["", "Nobody's"], ...seats]}
            onPick={setOwner}
          />
        )}
        {brush === START && marchMap.armies && (
          <Pick
            title="Who starts there"
            value={start}
            options={readRows(settings, marchMap.armies).map((row, index) => [
              String(index),
              nameOf(row),
            ])}
            onPick={setStart}
          />
        )}
        <form class="row" onSubmit={paintTyped}>
          <Labelled title={sideChange ? "Or by the hexes on either side" : "Or by its number"}>
            <input
              type="text"
              size={14}
              placeholder={sideChange ? "0306 0307" : "0306"}
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </Labelled>
          <button disabled={!paintable}>Paint it</button>
        </form>
        {!editing.begun && (
          <button
            type="button"
            class="link"
            onClick={() => {
              if (confirm("Remove all that is drawn on the map?"))
                onChange(cropped(settings, marchMap, () => false));
            }}
          >
            Start from a blank map
          </button>
        )}
      </div>
    </div>
  );
}
