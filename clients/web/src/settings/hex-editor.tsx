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
import { textOf, type TomlTable } from "./toml";
import { idsOf, readRows, seatsOf, withRows } from "./schema";
import { isMarchMap } from "./march-map";
import { MarchMapEditor } from "./march-map-editor";
import { Toolbar } from "./toolbar";

type HexEditorProps = Editing & { lists: HexSettings; view?: View };

const UNEXPLORED = "unexplored";
const HOME = "home";

/** The hexes as painted. Homes are the server's to place, so they come from its preview. */
function layoutOf(settings: TomlTable, lists: HexSettings, view: View | undefined): Layout {
  const given = new Map(
    readRows(settings, lists.hexes).map((row) => [
      row.hex,
      { kind: textOf(row.kind), owner: textOf(row.seat) },
    ]),
  );
  for (const { place } of view?.map?.marks ?? []) {
    const home = view?.map?.places.find(({ id }) => id === place);
    if (home && !given.has(place)) given.set(place, { kind: home.kind, owner: home.owner });
  }
  const places = gridOf(settings, lists).map(({ id, hex }) => ({
    id,
    hex,
    kind: UNEXPLORED,
    ...given.get(id),
  }));
  return layOut(create(MapSchema, { places }), 1);
}

function KnownHexes({ lists, view, ...editing }: HexEditorProps) {
  const { schema, settings, onChange } = editing;
  const terrains = idsOf(settings, lists.terrains);
  const [brush, setBrush] = useState(terrains[0] ?? UNEXPLORED);
  const [chosenOwner, setOwner] = useState("");
  const [typed, setTyped] = useState("");
  const palette = PALETTES[useTheme()];
  const layout = useMemo(() => layoutOf(settings, lists, view), [settings, lists, view]);
  const seats = seatsOf(schema, settings);
  const owner = textOf(
    (seats.find(({ id }) => id === chosenOwner) ?? (brush === HOME ? seats[0] : undefined))?.id,
  );

  const paint = (before: TomlTable, hex: string): TomlTable => {
    const others = readRows(before, lists.hexes).filter((row) => row.hex !== hex);
    if (brush === HOME && lists.homes) {
      const homes = readRows(before, lists.homes);
      const home = { ...homes.find(({ seat }) => seat === owner), seat: owner, hex };
      return withRows(withRows(before, lists.hexes, others), lists.homes, [
        ...homes.filter(({ seat }) => seat !== owner),
        home,
      ]);
    }
    return withRows(
      before,
      lists.hexes,
      brush === UNEXPLORED ? others : [...others, { hex, kind: brush, seat: owner || undefined }],
    );
  };
  const onStroke = (points: Point[]) =>
    onChange(
      points.flatMap((point) => spotAt(layout, point)?.place.id ?? []).reduce(paint, settings),
    );
  const paintTyped = (event: Event) => {
    event.preventDefault();
    onChange(paint(settings, typed));
    setTyped("");
  };

  return (
    <div class="setup-map">
      <div class="stack">
        <p class="quiet">
          Paint what is known at the start, by clicking or dragging. The rest is found in play.
        </p>
        <HexCanvas {...{ layout, schema, settings, onStroke }} />
      </div>
      <div class="stack">
        <SettingsEditor {...editing} items={lists.size} />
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
              <option key={seat.id} value={textOf(seat.id)}>
                {nameOf(seat)}
              </option>
            ))}
          </select>
        </Labelled>
        <form class="row" onSubmit={paintTyped}>
          <Labelled title="Or by its number">
            <input
              type="text"
              inputMode="numeric"
              size={6}
              placeholder={hexId(3, 6)}
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </Labelled>
          <button disabled={!layout.spots.has(typed)}>Paint it</button>
        </form>
      </div>
    </div>
  );
}

export function HexEditor({ lists, view, ...editing }: HexEditorProps) {
  return isMarchMap(lists) ? (
    <MarchMapEditor {...editing} marchMap={lists} />
  ) : (
    <KnownHexes {...editing} lists={lists} view={view} />
  );
}
