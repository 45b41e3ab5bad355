// The difference between two versions of the settings, as the changes that `Adjust` takes.
import { type Setting, SettingRole, SettingType } from "@muster/settings_schema_pb";
import { everySetting, isGroup, isList, type Located } from "./schema";
import { rowsOf, tableOf, textOf, type TomlTable, type TomlValue, valueAt } from "./toml";

export interface Change {
  key: string;
  /** Empty clears a setting, or removes a row. */
  value: string;
}

type Value = TomlValue | undefined;

function spelt({ type, repeated }: Setting, value: Value): string {
  if (type === SettingType.FLAG && !repeated) return String(value === true);
  return Array.isArray(value) ? value.map(textOf).join(",") : textOf(value);
}

function changesOfGroup(group: Setting, key: string, before: Value, after: Value): Change[] {
  return group.settings.flatMap((setting) =>
    changesOf(
      setting,
      `${key}.${setting.key}`,
      tableOf(before)[setting.key],
      tableOf(after)[setting.key],
    ),
  );
}

/** What tells a row from its neighbours: its id, or else all that it holds. */
function identityOf(list: Setting, row: TomlTable): string {
  const id = list.settings.find(({ role }) => role === SettingRole.ID || role === SettingRole.HEX);
  return JSON.stringify(id ? textOf(row[id.key]) : changesOfGroup(list, "", {}, row));
}

/**
 * The server numbers rows as they were until it has made every change, and can only add one at the end.
 * So a row is either removed, or turned into the next that is wanted.
 */
function changesOfList(
  list: Setting,
  key: string,
  before: TomlTable[],
  after: TomlTable[],
): Change[] {
  const [had, wanted] = [before, after].map((rows) => rows.map((row) => identityOf(list, row))) as [
    string[],
    string[],
  ];
  // An id reads better in the log, and reaches rows that a number cannot. Digits would be read as a number.
  const addressOf = (index: number, becomes?: TomlTable) => {
    const id = textOf(before[index]?.id);
    const count = (rows: TomlTable[]) => rows.filter((row) => row.id === id).length;
    const stays = becomes ? becomes.id === id && count(after) === 1 : count(after) === 0;
    const usable = /^[\p{L}\p{N}-]+$/u.test(id) && !/^-?\d+$/.test(id);
    return `${key}.${usable && stays && count(before) === 1 ? id : index}`;
  };

  const changes: Change[] = [];
  let next = 0;
  for (const [index, row] of before.entries()) {
    const becomes = after[next];
    const gone =
      !wanted.includes(had[index] ?? "", next) && had.includes(wanted[next] ?? "", index + 1);
    if (!becomes || gone) {
      changes.push({ key: addressOf(index), value: "" });
      continue;
    }
    next++;
    if (changesOfGroup(list, "", row, becomes).length > 0)
      changes.push(...changesOfGroup(list, addressOf(index, becomes), row, becomes));
  }
  for (const [added, row] of after.slice(next).entries()) {
    const address = `${key}.${before.length + added}`;
    const cells = changesOfGroup(list, address, {}, row);
    // A row with nothing in it is still a row.
    changes.push(
      ...(cells.length > 0 ? cells : [{ key: `${address}.${list.settings[0]?.key}`, value: "" }]),
    );
  }
  return changes;
}

function changesOf(setting: Setting, key: string, before: Value, after: Value): Change[] {
  if (before === after) return [];
  if (isList(setting)) return changesOfList(setting, key, rowsOf(before), rowsOf(after));
  if (isGroup(setting))
    return before && !after ? [{ key, value: "" }] : changesOfGroup(setting, key, before, after);
  const value = spelt(setting, after);
  return value === spelt(setting, before) ? [] : [{ key, value }];
}

/** Each setting that differs, with the changes that make it so. */
export function differences(
  schema: Setting[],
  before: TomlTable,
  after: TomlTable,
): (Located & { changes: Change[] })[] {
  return everySetting(schema)
    .map(({ path, setting }) => ({
      path,
      setting,
      changes: changesOf(setting, path.join("."), valueAt(before, path), valueAt(after, path)),
    }))
    .filter(({ changes }) => changes.length > 0);
}
