// A control for each setting, chosen by the schema.
import { useId } from "preact/hooks";
import { type Setting, SettingRole, SettingType } from "@muster/settings_schema_pb";
import { Icon } from "../art/icons";
import { Labelled, ScrollingTable } from "../ui/components";
import { capitalised, titled } from "../ui/text";
import {
  columnOf,
  findByPath,
  isGroup,
  isList,
  isPlain,
  type Located,
  newRow,
  readRows,
  type RoleRow,
  withCell,
  withRows,
} from "./schema";
import {
  isTable,
  rowsAt,
  textOf,
  type TomlTable,
  type TomlValue,
  valueAt,
  withValue,
} from "./toml";

/** The settings being edited. */
export interface Editing {
  schema: Setting[];
  /** The settings as the preset has them. */
  preset: TomlTable;
  settings: TomlTable;
  onChange: (settings: TomlTable) => void;
}

export const nameOf = (row: RoleRow) => capitalised(textOf(row.name)) || titled(textOf(row.id));

/** Text that is no number goes to the server as it is, so that the refusal can name it. */
function parsed({ type, repeated }: Setting, text: string): TomlValue | undefined {
  const one = (item: string) =>
    type === SettingType.NUMBER && /^-?\d+$/.test(item) ? Number(item) : item;
  if (repeated)
    return text
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean)
      .map(one);
  return text === "" ? undefined : one(text);
}

/** What a setting can be picked from, if it is not typed. */
function optionsOf({ schema, settings }: Editing, setting: Setting): RoleRow[] | undefined {
  if (setting.repeated) return undefined;
  if (setting.refersTo) return readRows(settings, findByPath(schema, setting.refersTo));
  return setting.type === SettingType.CHOICE ? setting.choices.map((id) => ({ id })) : undefined;
}

interface ControlProps {
  editing: Editing;
  setting: Setting;
  value: TomlValue | undefined;
  onChange: (value: TomlValue | undefined) => void;
  "aria-label"?: string;
  "aria-describedby"?: string;
}

function Control({ editing, setting, value, onChange, ...named }: ControlProps) {
  if (setting.type === SettingType.FLAG) {
    return (
      <input
        type="checkbox"
        {...named}
        checked={value === true}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    );
  }
  const text = Array.isArray(value) ? value.map(textOf).join(", ") : textOf(value);
  const commit = ({ currentTarget }: { currentTarget: { value: string } }) =>
    onChange(parsed(setting, currentTarget.value.trim()));
  const options = optionsOf(editing, setting);
  if (!options) {
    // A preview may arrive while someone types, and must not put the old text back.
    const keep = (input: HTMLInputElement | null) => {
      if (input && input !== document.activeElement) input.value = text;
    };
    return (
      <input
        type={setting.type === SettingType.NUMBER && !setting.repeated ? "number" : "text"}
        {...named}
        ref={keep}
        onChange={commit}
      />
    );
  }
  return (
    <select {...named} value={text} onChange={commit}>
      <option value="" />
      {text && !options.some(({ id }) => id === text) && (
        <option value={text}>{titled(text)} (gone)</option>
      )}
      {options.map((option) => (
        <option key={option.id} value={textOf(option.id)}>
          {nameOf(option)}
        </option>
      ))}
    </select>
  );
}

/** The columns that a person edits. An id follows its row's name. */
function shownColumns(list: Located): Setting[] {
  const named = !!columnOf(list, SettingRole.NAME);
  return list.setting.settings.filter(
    (column) => isPlain(column) && !(named && column.role === SettingRole.ID),
  );
}

function CellControl({
  editing,
  list,
  index,
  column,
  label,
}: {
  editing: Editing;
  list: Located;
  index: number;
  column: Setting;
  label?: string;
}) {
  const { schema, settings, onChange } = editing;
  return (
    <Control
      editing={editing}
      setting={column}
      aria-label={label}
      value={rowsAt(settings, list.path)[index]?.[column.key]}
      onChange={(value) => onChange(withCell(schema, settings, list, index, column, value))}
    />
  );
}

/** One row of a list, as a form. */
export function RowEditor({ list, index, ...editing }: Editing & { list: Located; index: number }) {
  return (
    <div class="setup-fields">
      {shownColumns(list).map((column) => (
        <Labelled key={column.key} title={column.title}>
          <CellControl {...{ editing, list, index, column }} />
        </Labelled>
      ))}
    </div>
  );
}

function ListEditor({ editing, list }: { editing: Editing; list: Located }) {
  const { settings, preset, onChange } = editing;
  const { title, help } = list.setting;
  const rows = readRows(settings, list);
  const columns = shownColumns(list);
  const setRows = (next: RoleRow[]) => onChange(withRows(settings, list, next));
  return (
    <div class="setup-list">
      <h3>{title}</h3>
      <p class="quiet">{help}</p>
      <details>
        <summary>What the columns mean</summary>
        {columns.map((column) => (
          <p key={column.key} class="field-help">
            <b>{column.title}.</b> {column.help}
          </p>
        ))}
      </details>
      {rows.length > 0 && (
        <ScrollingTable title={title}>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column.key} scope="col">
                  {column.title}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((_, index) => (
              <tr key={index}>
                {columns.map((column) => (
                  <td key={column.key}>
                    <CellControl
                      {...{ editing, list, index, column }}
                      label={`${title} ${index + 1}: ${column.title}`}
                    />
                  </td>
                ))}
                <td>
                  <button
                    type="button"
                    class="icon-button"
                    aria-label={`${title} ${index + 1}: remove`}
                    onClick={() => setRows(rows.toSpliced(index, 1))}
                  >
                    <Icon name="close" />
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </ScrollingTable>
      )}
      <button
        type="button"
        onClick={() => setRows([...rows, newRow(settings, preset, list, "New")])}
      >
        Add to {title.toLowerCase()}
      </button>
    </div>
  );
}

function ValueEditor({ editing, path, setting }: Located & { editing: Editing }) {
  const { settings, onChange } = editing;
  const id = useId();
  return (
    <div class={setting.repeated ? "setup-wide" : undefined}>
      <Labelled title={setting.title}>
        <Control
          {...{ editing, setting }}
          aria-describedby={id}
          value={valueAt(settings, path)}
          onChange={(value) => onChange(withValue(settings, path, value))}
        />
      </Labelled>
      <p id={id} class="field-help">
        {setting.help}
      </p>
    </div>
  );
}

/** Settings that go together. If one of them is a switch, it hides the rest while it is off. */
function GroupEditor({ editing, path, setting: group }: Located & { editing: Editing }) {
  const { settings, onChange } = editing;
  const given = valueAt(settings, path);
  const values = isTable(given) ? given : {};
  const toggle = group.settings.find(({ role }) => role === SettingRole.SWITCH);
  const shown =
    toggle && !values[toggle.key]
      ? []
      : group.settings.filter((setting) => setting !== toggle && isPlain(setting));
  const control = (setting: Setting) => (
    <Control
      {...{ editing, setting }}
      value={values[setting.key]}
      onChange={(value) => onChange(withValue(settings, path, { ...values, [setting.key]: value }))}
    />
  );
  return (
    <div class="setup-group" role="group" aria-label={group.title}>
      {toggle ? (
        <label class="check">
          {control(toggle)}
          {group.title}
        </label>
      ) : (
        <b>{group.title}</b>
      )}
      <div class="setup-fields">
        {shown.map((setting) => (
          <div key={setting.key}>
            <Labelled title={setting.title}>{control(setting)}</Labelled>
            <p class="field-help">{setting.help}</p>
          </div>
        ))}
      </div>
    </div>
  );
}

/** The single values first, then those that go together, and then the lists. */
export function SettingsEditor({ items, ...editing }: Editing & { items: Located[] }) {
  const only = (is: (setting: Setting) => boolean) => items.filter(({ setting }) => is(setting));
  return (
    <>
      <div class="setup-fields">
        {only(isPlain).map((item) => (
          <ValueEditor key={item.setting.key} editing={editing} {...item} />
        ))}
      </div>
      {only(isGroup).map((item) => (
        <GroupEditor key={item.setting.key} editing={editing} {...item} />
      ))}
      {only(isList).map((list) => (
        <ListEditor key={list.setting.key} editing={editing} list={list} />
      ))}
    </>
  );
}
