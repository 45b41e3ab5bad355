// The editor of whichever map the rules have. Rules that can have either kind can also have none.
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Setting } from "@muster/settings_schema_pb";
import type { View } from "@muster/view_pb";
import type { Editing } from "./editing";
import { SettingsEditor } from "./editors";
import { faultWithin } from "./fault";
import { Fold } from "./fold";
import { HexEditor } from "./hex-editor";
import { type HexSettings, hexSettingsOf } from "./hex-settings";
import { withoutLostReferences } from "./references";
import type { Located } from "./schema";
import { TerritoryEditor, type TerritoryLists, territoryListsOf } from "./territory-editor";
import { rowsAt, type TomlTable, valueAt, withValue } from "./toml";

const KINDS = [
  { kind: "none", title: "No map", what: "The campaign opens on its standings." },
  { kind: "hexes", title: "Hexes", what: "A grid to paint." },
  { kind: "territories", title: "Territories", what: "Pins, on your own picture if you like." },
] as const;
type MapKind = (typeof KINDS)[number]["kind"];

const FIRST_SIZE = 8;

const terrainSettingsOf = ({ terrains, usualTerrain }: HexSettings) =>
  usualTerrain ? [terrains, usualTerrain] : [terrains];

export const mapIsOptional = (schema: Setting[]) =>
  !!territoryListsOf(schema) && !!hexSettingsOf(schema);

/** The settings that `MapEditor` edits. */
export function settingsOfMap(schema: Setting[]): Located[] {
  const territories = territoryListsOf(schema);
  const hexes = hexSettingsOf(schema);
  return [
    territories?.places,
    territories?.routes,
    hexes?.hexes,
    hexes?.sides,
    ...(hexes?.size ?? []),
    ...(hexes && territories ? terrainSettingsOf(hexes) : []),
  ].filter((item) => item !== undefined);
}

export function hasTerritories(schema: Setting[], settings: TomlTable): boolean {
  const lists = territoryListsOf(schema);
  return !!lists && rowsAt(settings, lists.places.path).length > 0;
}

interface Props extends Editing {
  /** How the campaign would begin, which shows where the server has put the homes. */
  view?: View;
  picture?: HTMLImageElement;
  /** It goes above a map of territories. */
  picturePicker?: ComponentChildren;
  /** Keeps, as text, the maps of the kinds that are not chosen. Without it they last as long as the editor. */
  aside?: [string | undefined, (text: string) => void];
}

function Territories({ lists, picturePicker, ...props }: Props & { lists: TerritoryLists }) {
  return (
    <>
      {picturePicker}
      <TerritoryEditor {...props} lists={lists} />
    </>
  );
}

function OptionalMap({
  territories,
  hexes,
  ...props
}: Props & { territories: TerritoryLists; hexes: HexSettings }) {
  const { schema, settings, onChange, fault } = props;
  const [chosen, setChosen] = useState<MapKind>("none");
  const hasHexes =
    hexes.size.some(({ path }) => valueAt(settings, path)) ||
    rowsAt(settings, hexes.hexes.path).length > 0;
  const kind = hasHexes ? "hexes" : hasTerritories(schema, settings) ? "territories" : chosen;

  // A look at another kind of map must not lose what has been drawn.
  const ownAside = useState<string>();
  const [aside, keepAside] = props.aside ?? ownAside;
  const choose = (next: MapKind) => {
    const setAside = JSON.parse(aside ?? "{}") as Partial<Record<MapKind, TomlTable>>;
    setAside[kind] = settings;
    keepAside(JSON.stringify({ ...setAside, [next]: undefined }));
    const drawn = (wanted: MapKind, { path }: Located) =>
      next === wanted ? valueAt(setAside[wanted] ?? {}, path) : undefined;
    let changed = settings;
    for (const list of [territories.places, territories.routes])
      changed = withValue(changed, list.path, drawn("territories", list) ?? []);
    changed = withValue(changed, hexes.hexes.path, drawn("hexes", hexes.hexes) ?? []);
    for (const size of hexes.size)
      changed = withValue(
        changed,
        size.path,
        next === "hexes" ? drawn(next, size) || FIRST_SIZE : 0,
      );
    onChange(withoutLostReferences(schema, setAside[next] ?? changed, changed));
    setChosen(next);
  };

  const terrains = terrainSettingsOf(hexes);
  const terrainFault = faultWithin(fault, ...terrains.map(({ path }) => path));
  return (
    <>
      <div class="choices" role="radiogroup" aria-label="Kind of map">
        {KINDS.map((one) => (
          <label key={one.kind} class="choice">
            <input
              type="radio"
              name="map"
              checked={one.kind === kind}
              onChange={() => choose(one.kind)}
            />
            <span>
              <b>{one.title}</b>
              <small>{one.what}</small>
            </span>
          </label>
        ))}
      </div>
      {kind === "hexes" && <HexEditor {...props} lists={hexes} />}
      {kind === "territories" && <Territories {...props} lists={territories} />}
      {(kind !== "none" || terrainFault) && (
        <Fold title={hexes.terrains.setting.title} fault={terrainFault}>
          <SettingsEditor {...props} items={terrains} />
        </Fold>
      )}
    </>
  );
}

export function MapEditor(props: Props) {
  const { schema } = props;
  const territories = territoryListsOf(schema);
  const hexes = useMemo(() => hexSettingsOf(schema), [schema]);
  if (territories && hexes) return <OptionalMap {...props} {...{ territories, hexes }} />;
  if (territories) return <Territories {...props} lists={territories} />;
  return hexes ? <HexEditor {...props} lists={hexes} /> : null;
}
