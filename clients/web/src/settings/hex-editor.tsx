// Painting what is known of a hex map at the start: terrain, owners and homes.
import { create } from "@bufbuild/protobuf";
import { useMemo, useState } from "preact/hooks";
import { SettingRole } from "@muster/settings_schema_pb";
import { MapSchema, type View } from "@muster/view_pb";
import { Drawing } from "../art/emblems";
import { PALETTES } from "../art/palette";
import { type Layout, layOut, type Point, spotAt } from "../map/layout";
import { useTheme } from "../shell/theme";
import { Labelled } from "../ui/components";
import { titled } from "../ui/text";
import { type Editing, removeRows } from "./editing";
import { RowEditor, SettingsEditor } from "./editors";
import { faultWithin } from "./fault";
import { FaultNote } from "./fault-notes";
import { HexCanvas } from "./hex-canvas";
import { gridOf, hexId, type HexSettings } from "./hex-settings";
import { nameOf, rowName } from "./names";
import { textOf, type TomlTable, valueAt } from "./toml";
import { columnOf, idsOf, type Located, readRows, seatsOf, withRows } from "./schema";
import { isMarchMap } from "./march-map";
import { MarchMapEditor } from "./march-map-editor";
import { Toolbar } from "./toolbar";

type HexEditorProps = Editing & { lists: HexSettings; view?: View };

const UNEXPLORED = "unexplored";
const HOME = "home";
/** No terrain has this id, since an id has no space. */
const USUAL = "usual terrain";

/** The hexes as painted. Homes are the server's to place, so they come from its preview. */
function layoutOf(settings: TomlTable, lists: HexSettings, view: View | undefined): Layout {
  const blank = lists.usualTerrain
    ? textOf(valueAt(settings, lists.usualTerrain.path))
    : UNEXPLORED;
  const given = new Map(
    readRows(settings, lists.hexes).map((row) => [
      row.hex,
      { kind: textOf(row.kind) || blank, owner: textOf(row.seat) },
    ]),
  );
  for (const { place } of view?.map?.marks ?? []) {
    const home = view?.map?.places.find(({ id }) => id === place);
    if (home && !given.has(place)) given.set(place, { kind: home.kind, owner: home.owner });
  }
  const places = gridOf(settings, lists).map(({ id, hex }) => ({
    id,
    hex,
    kind: blank,
    ...given.get(id),
  }));
  return layOut(create(MapSchema, { places }), 1);
}

function KnownHexes({ lists, view, ...editing }: HexEditorProps) {
  const { schema, settings, onChange } = editing;
  const terrains = idsOf(settings, lists.terrains);
  const blank = lists.usualTerrain ? USUAL : UNEXPLORED;
  const brushes = [...terrains, blank, ...(lists.homes ? [HOME] : [])];
  const [chosenBrush, setBrush] = useState<string>();
  const brush = brushes.find((one) => one === chosenBrush) ?? terrains[0] ?? blank;
  const [name, setName] = useState("");
  const [chosenOwner, setOwner] = useState("");
  const [typed, setTyped] = useState("");
  const palette = PALETTES[useTheme()];
  const layout = useMemo(() => layoutOf(settings, lists, view), [settings, lists, view]);
  const seats = seatsOf(schema, settings);
  const owner = textOf(
    (seats.find(({ id }) => id === chosenOwner) ?? (brush === HOME ? seats[0] : undefined))?.id,
  );

  const paint = (before: TomlTable, hex: string): TomlTable => {
    const rows = readRows(before, lists.hexes);
    const others = rows.filter((row) => row.hex !== hex);
    if (brush === HOME && lists.homes) {
      const homes = readRows(before, lists.homes);
      const home = { ...homes.find(({ seat }) => seat === owner), seat: owner, hex };
      return withRows(withRows(before, lists.hexes, others), lists.homes, [
        ...homes.filter(({ seat }) => seat !== owner),
        home,
      ]);
    }
    const painted = {
      hex,
      kind: brush === USUAL ? undefined : brush,
      seat: owner || undefined,
      name: name.trim() || undefined,
    };
    if (brush === UNEXPLORED || !(painted.kind ?? painted.seat ?? painted.name))
      return withRows(before, lists.hexes, others);
    const known = rows.findIndex((row) => row.hex === hex);
    return withRows(
      before,
      lists.hexes,
      known < 0 ? [...rows, painted] : rows.with(known, painted),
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
  const given = readRows(settings, lists.hexes);
  const inside = given.filter(({ hex }) => layout.spots.has(textOf(hex)));

  return (
    <div class="setup-map">
      <div class="stack">
        <p class="quiet">
          {lists.usualTerrain
            ? "Paint terrain and owners by tapping, clicking or dragging."
            : "Paint what is known at the start, by clicking or dragging. The rest is found in play."}
        </p>
        <HexCanvas {...{ layout, schema, settings, onStroke }} />
      </div>
      <div class="stack">
        <SettingsEditor {...editing} items={lists.size} />
        {inside.length < given.length && (
          <button
            type="button"
            class="primary"
            onClick={() => onChange(withRows(settings, lists.hexes, inside))}
          >
            Drop what lies beyond the edge
          </button>
        )}
        <Toolbar
          title="Brush"
          tools={brushes}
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
        {columnOf(lists.hexes, SettingRole.NAME) && (
          <Labelled title="What it is called">
            <input
              type="text"
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </Labelled>
        )}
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

/** A hex or a side has no controls of its own until the server refuses it. */
function RefusedRow({ list, ...editing }: Editing & { list: Located }) {
  const { schema, settings, fault } = editing;
  const index = faultWithin(fault, list.path)?.path[list.path.length];
  const row = typeof index === "number" && readRows(settings, list)[index];
  if (!row) return <FaultNote fault={fault} path={list.path} />;
  return (
    <div class="card" role="group" aria-label="What is refused">
      <h3>{rowName(schema, settings, list, row)}</h3>
      <RowEditor {...editing} list={list} index={index} terse />
      <button
        type="button"
        aria-disabled={fault?.rechecking}
        onClick={() => fault?.rechecking || removeRows(editing, list, index)}
      >
        Remove it
      </button>
    </div>
  );
}

export function HexEditor({ lists, view, ...editing }: HexEditorProps) {
  return (
    <>
      {isMarchMap(lists) ? (
        <MarchMapEditor {...editing} marchMap={lists} />
      ) : (
        <KnownHexes {...editing} lists={lists} view={view} />
      )}
      <RefusedRow {...editing} list={lists.hexes} />
      {lists.sides && <RefusedRow {...editing} list={lists.sides} />}
    </>
  );
}
