// All the settings but the map's, folded under a few headings.
import type { Setting } from "@muster/settings_schema_pb";
import { groupBy } from "../view/rows";
import type { Editing } from "./editing";
import { SettingsEditor } from "./editors";
import { faultWithin } from "./fault";
import { Fold } from "./fold";
import { settingsOfMap } from "./map-editor";
import { rowName } from "./names";
import {
  commonSettings,
  isGroup,
  isList,
  isRules,
  type Located,
  readRows,
  settingsIn,
} from "./schema";
import { textOf, type TomlTable } from "./toml";

const MOST_NAMED = 4;

export const modulesOf = ({ modules }: TomlTable) =>
  Array.isArray(modules) ? modules.map(textOf) : [];

/** The first few names in a list that has a fold to itself. */
function gistOf({ schema, settings }: Editing, [list, ...others]: Located[]): string {
  if (!list || others.length > 0 || !isList(list.setting)) return "";
  const rows = readRows(settings, list);
  const names = rows
    .slice(0, MOST_NAMED)
    .map((row) => rowName(schema, settings, list, row))
    .filter(Boolean);
  if (names.length === 0) return rows.length > 0 ? String(rows.length) : "None";
  return (
    names.join(", ") + (rows.length > names.length ? ` and ${rows.length - names.length} more` : "")
  );
}

/** `offered` are the modules, whose sections are shown only while they are on. */
export function Topics({ offered, ...editing }: Editing & { offered: string[] }) {
  const { schema, settings, begun, fault } = editing;
  const inUse = ({ key }: Setting) => !offered.includes(key) || modulesOf(settings).includes(key);
  const sections = schema.filter(isGroup).filter(inUse);
  const ofSection = (section: Setting) =>
    settingsIn(section).map((item) => {
      const standsAlone = section.key === settings.system && isList(item.setting);
      return { item, heading: standsAlone ? item.setting.title : section.title };
    });
  // Once a campaign has begun, its seats are changed by verbs.
  const common = commonSettings(schema)
    .filter(({ setting }) => !(begun && isList(setting)))
    .map((item) => ({ item, heading: isList(item.setting) ? item.setting.title : "Refereeing" }));
  const drawn = settingsOfMap(schema).map(({ setting }) => setting);
  const placed = [
    ...common.filter(({ item }) => isList(item.setting)),
    ...sections.flatMap(ofSection),
    ...common.filter(({ item }) => !isList(item.setting)),
  ].filter(({ item }) => !drawn.includes(item.setting) && !isRules(item.setting));
  const topics = groupBy(placed, ({ item, heading }) => item.setting.topic || heading);
  return (
    <>
      {[...topics].map(([title, members]) => {
        const items = members.map(({ item }) => item);
        return (
          <Fold
            key={title}
            title={title}
            gist={gistOf(editing, items)}
            fault={faultWithin(fault, ...items.map(({ path }) => path))}
          >
            <SettingsEditor {...editing} items={items} underTitle />
          </Fold>
        );
      })}
    </>
  );
}
