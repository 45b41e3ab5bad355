// Painting what is known of a hex map at the start: terrain, owners and homes.
import { create } from "@bufbuild/protobuf";
import { useMemo, useState } from "preact/hooks";
import { MapSchema, type View } from "@muster/view_pb";
import { Drawing } from "../art/emblems";
import { PALETTES } from "../art/palette";
import { type Layout, layOut, type Point, spotAt } from "../map/layout";
import { useTheme } from "../shell/theme";
import { Labelled } from "../ui/components";
import { titled } from "../ui/text";
import { type Editing, nameOf, SettingsEditor } from "./editors";
import { HexCanvas } from "./hex-canvas";
import { gridOf, hexId, type HexSettings } from "./hex-settings";
import { type Path, rowsAt, type TomlTable, textOf, withValue } from "./toml";
import { idsAt } from "./schema";
import { isMarchMap } from "./march-map";
import { MarchMapEditor } from "./march-map-editor";
import { Toolbar } from "./toolbar";

export { hexSettingsOf } from "./hex-settings";

type HexEditorProps = Editing & { lists: HexSettings; view?: View };

const UNEXPLORED = "unexplored";
const HOME = "home";

/** The hexes as painted. Homes are the server's to place, so they come from its preview. */
function layoutOf(settings: TomlTable, lists: HexSettings, view: View | undefined): Layout {
  const given = new Map(rowsAt(settings, lists.hexes).map((row) => [row.id, { kind: textOf(row.terrain), owner: textOf(row.owner) }]));
  for (const { place } of view?.map?.marks ?? []) {
    const home = view?.map?.places.find(({ id }) => id === place);
    if (home && !given.has(place)) given.set(place, { kind: home.kind, owner: home.owner });
  }
  const places = gridOf(settings, lists).map(({ id, hex }) => ({ id, hex, kind: UNEXPLORED, ...given.get(id) }));
  return layOut(create(MapSchema, { places }), 1);
}

function KnownHexes({ lists, view, ...editing }: HexEditorProps) {
  const { settings, onChange } = editing;
  const terrains = idsAt(settings, lists.terrains);
  const [brush, setBrush] = useState(terrains[0] ?? UNEXPLORED);
  const [chosenOwner, setOwner] = useState("");
  const [typed, setTyped] = useState("");
  const palette = PALETTES[useTheme()];
  const layout = useMemo(() => layoutOf(settings, lists, view), [settings, lists, view]);
  const seats = rowsAt(settings, ["seats"]);
  const owner = textOf((seats.find(({ id }) => id === chosenOwner) ?? (brush === HOME ? seats[0] : undefined))?.id);

  const paint = (before: TomlTable, id: string): TomlTable => {
    const without = (path: Path, key: string) => rowsAt(before, path).filter((row) => row.id !== key);
    const others = without(lists.hexes, id);
    if (brush === HOME && lists.homes) {
      const country = rowsAt(before, lists.homes).find((row) => row.id === owner);
      return withValue(withValue(before, lists.hexes, others), lists.homes, [...without(lists.homes, owner), { ...country, id: owner, home: id }]);
    }
    return withValue(before, lists.hexes, brush === UNEXPLORED ? others : [...others, { id, terrain: brush, owner: owner || undefined }]);
  };
  const onStroke = (points: Point[]) => onChange(points.flatMap((point) => spotAt(layout, point)?.place.id ?? []).reduce(paint, settings));
  const paintTyped = (event: Event) => {
    event.preventDefault();
    onChange(paint(settings, typed));
    setTyped("");
  };

  return (
    <div class="setup-map">
      <div class="stack">
        <p class="quiet">Paint what is known at the start, by clicking or dragging. The rest is found in play.</p>
        <HexCanvas layout={layout} settings={settings} onStroke={onStroke} />
      </div>
      <div class="stack">
        <SettingsEditor {...editing} paths={lists.size} />
        <Toolbar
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
          <button disabled={!layout.spots.has(typed)}>Paint it</button>
        </form>
      </div>
    </div>
  );
}

export function HexEditor({ lists, view, ...editing }: HexEditorProps) {
  return isMarchMap(lists) ? <MarchMapEditor {...editing} marchMap={lists} /> : <KnownHexes {...editing} lists={lists} view={view} />;
}
