// What every editor of settings is given.
import type { Setting } from "@muster/settings_schema_pb";
import { capitalised, titled } from "../ui/text";
import type { Fault } from "./fault";
import { holdsRules, type Located, type RoleRow, withCell } from "./schema";
import { textOf, type TomlTable, type TomlValue, withValue } from "./toml";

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

export const nameOf = (row: RoleRow) => capitalised(textOf(row.name)) || titled(textOf(row.id));

export function change(editing: Editing, item: Located, value: TomlValue | undefined) {
  const { schema, settings, preset, begun, onChange } = editing;
  const { path, setting, row } = item;
  const keepsIds = begun || holdsRules(schema, settings);
  onChange(
    row
      ? withCell(schema, settings, row.list, row.index, setting, value, keepsIds ? preset : {})
      : withValue(settings, path, value),
  );
}
