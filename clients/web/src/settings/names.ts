// What the rows of the settings are called on the page.
import { type Setting, SettingRole } from "@muster/settings_schema_pb";
import { capitalised, titled } from "../ui/text";
import { namedBy } from "./references";
import { columnOf, type Located, type RoleRow } from "./schema";
import { textOf, type TomlTable } from "./toml";

export const nameOf = (row: RoleRow) => capitalised(textOf(row.name)) || titled(textOf(row.id));

/** A setting's value as people know it: the name of the row that it refers to, if it refers to one. */
export function valueName(schema: Setting[], settings: TomlTable, setting: Setting, value: string) {
  const row = namedBy(schema, settings, setting).find(({ id }) => id === value);
  return row ? nameOf(row) : value;
}

/** A row with no name of its own goes by its two ends, its hex or its seat. Empty if it has none. */
export function rowName(schema: Setting[], settings: TomlTable, list: Located, row: RoleRow) {
  const cell = (role: SettingRole, value: RoleRow["id"]) => {
    const column = columnOf(list, role);
    return column ? valueName(schema, settings, column, textOf(value)) : "";
  };
  if (nameOf(row)) return nameOf(row);
  if (row.from && row.to)
    return `${cell(SettingRole.FROM, row.from)} to ${cell(SettingRole.TO, row.to)}`;
  return list.setting.role === SettingRole.HEXES
    ? textOf(row.hex)
    : cell(SettingRole.SEAT, row.seat);
}

const LIST = new Intl.ListFormat("en-GB");

/** "A, B and C", or "A, B and 5 more". */
export function listed(names: string[], most = 4): string {
  const rest = names.length - most;
  return LIST.format(rest > 0 ? [...names.slice(0, most), `${rest} more`] : names);
}
