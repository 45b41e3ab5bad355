// What every editor of settings is given, and the changes that reach beyond one control.
import { type Setting, SettingRole } from "@muster/settings_schema_pb";
import { differences } from "./changes";
import type { Fault } from "./fault";
import { listed, rowName } from "./names";
import {
  isNamedInRules,
  rowId,
  withCell,
  withoutLostReferences,
  withUsableReferences,
} from "./references";
import { holdsRules, idsOf, type Located, readRows, type RoleRow, withRows } from "./schema";
import { rowsAt, textOf, type TomlTable, type TomlValue, valueAt, withValue } from "./toml";

export interface Editing {
  schema: Setting[];
  /** The settings as they were before any edit. */
  preset: TomlTable;
  /** The campaign has begun, so `preset` is what is in force. */
  begun?: boolean;
  settings: TomlTable;
  onChange: (settings: TomlTable) => void;
  fault?: Fault;
}

const IN_RULES = "The actions or scripts name it too, and may need changing in the rules file.";

export function change(editing: Editing, item: Located, value: TomlValue | undefined) {
  const { schema, settings, preset, begun, onChange } = editing;
  const { path, setting, row } = item;
  if (!row) return onChange(withValue(settings, path, value));
  const id = textOf(valueAt(settings, path));
  // A row that has only an id cannot be renamed and keep it.
  const breaksRules =
    setting.role === SettingRole.ID &&
    rowId(textOf(value), []) !== id &&
    isNamedInRules(schema, settings, [id]);
  if (breaksRules && !confirm(`Rename it? ${IN_RULES}`)) return onChange({ ...settings });
  const keepsIds = begun || holdsRules(schema, settings);
  onChange(withCell(schema, settings, row.list, row.index, setting, value, keepsIds ? preset : {}));
}

export function addRow({ schema, settings, onChange }: Editing, list: Located, row: RoleRow) {
  const rows = readRows(settings, list);
  const added = withRows(settings, list, [...rows, row]);
  onChange(withUsableReferences(schema, added, list, rows.length));
}

/** What else a removal does, as a sentence or two. Routes go with their ends, which needs no telling. */
function consequences(schema: Setting[], before: TomlTable, after: TomlTable): string[] {
  const touched = differences(schema, before, after).filter(
    ({ setting }) => setting.role !== SettingRole.ROUTES,
  );
  const lost = ({ path }: Located) => rowsAt(before, path).length - rowsAt(after, path).length;
  const removed = touched.filter(lost).map((list) => `${lost(list)} from ${list.setting.title}`);
  const changed = touched.filter((item) => !lost(item)).map(({ setting }) => setting.title);
  return [
    removed.length > 0 ? `This also removes ${listed(removed)}.` : "",
    changed.length > 0 ? `It is taken out of ${listed(changed)}.` : "",
  ].filter(Boolean);
}

/**
 * Removes one row, or with no `index` all, and whatever depended on them. It asks first if there is a
 * `question` or anything else would change, and says whether it went ahead.
 */
export function removeRows(editing: Editing, list: Located, index?: number, question?: string) {
  const { schema, settings, onChange } = editing;
  const rows = readRows(settings, list);
  const without = withRows(settings, list, index === undefined ? [] : rows.toSpliced(index, 1));
  const mended = withoutLostReferences(schema, settings, without);
  const left = idsOf(without, list);
  const gone = idsOf(settings, list).filter((id) => !left.includes(id));
  const warnings = consequences(schema, without, mended);
  if (isNamedInRules(schema, settings, gone)) warnings.push(IN_RULES);
  const name = rowName(schema, settings, list, rows[index ?? 0] ?? {});
  const asked = [question ?? `Remove ${name || "it"}?`, ...warnings].join(" ");
  if ((question || warnings.length > 0) && !confirm(asked)) return false;
  onChange(mended);
  return true;
}
