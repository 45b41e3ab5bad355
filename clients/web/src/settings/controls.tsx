// The control for one value of the settings, chosen by the schema.
import { useId } from "preact/hooks";
import { type Setting, SettingRole, SettingType } from "@muster/settings_schema_pb";
import { Icon } from "../art/icons";
import { Labelled } from "../ui/components";
import { titled } from "../ui/text";
import { change, type Editing } from "./editing";
import { liesAt } from "./fault";
import { FAULT_ID, FaultNote } from "./fault-notes";
import { nameOf } from "./names";
import { listsOf, namedBy } from "./references";
import { type Located, readRows, type RoleRow } from "./schema";
import { textOf, type TomlValue, valueAt } from "./toml";

export const helpOf = ({ help }: Setting) => help.replaceAll("`", "");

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
  // Text that is left out would be filled in from the preset.
  return text === "" && type === SettingType.NUMBER ? undefined : one(text);
}

/** What a setting can be picked from, if it is not typed. A list of choices may repeat one, so it is typed. */
function optionsOf({ schema, settings }: Editing, setting: Setting): RoleRow[] | undefined {
  if (listsOf(schema, setting).length + setting.choices.length === 0) return undefined;
  if (setting.repeated && setting.type === SettingType.CHOICE) return undefined;
  return namedBy(schema, settings, setting);
}

const optionsFor = (options: RoleRow[]) =>
  options.map((option, index) => (
    <option key={index} value={textOf(option.id)}>
      {nameOf(option)}
    </option>
  ));

interface ControlProps {
  editing: Editing;
  item: Located;
  "aria-label"?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

/** Several options, in the order that they were picked. */
function Picks({ editing, item, options, ...named }: ControlProps & { options: RoleRow[] }) {
  const value = valueAt(editing.settings, item.path);
  const picked = Array.isArray(value) ? value.map(textOf) : [];
  const add = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    change(editing, item, [...picked, currentTarget.value]);
    currentTarget.value = "";
  };
  return (
    <div class="field">
      <span class="field-name">{item.setting.title}</span>
      <ol class="setting-picks">
        {picked.map((id, index) => {
          const known = options.find((option) => option.id === id);
          // A title would hide the sign of `-rung`.
          const name = known ? nameOf(known) : id;
          return (
            <li key={index}>
              <button
                type="button"
                aria-label={`Take out ${name}`}
                onClick={() => change(editing, item, picked.toSpliced(index, 1))}
              >
                {name} <Icon name="close" />
              </button>
            </li>
          );
        })}
      </ol>
      <select {...named} aria-label={named["aria-label"] ?? item.setting.title} onChange={add}>
        <option value="">Add…</option>
        {optionsFor(options.filter(({ id }) => !picked.includes(textOf(id))))}
      </select>
    </div>
  );
}

/** What an empty box stands for: a row's id for its name, or the preset's number. */
function placeholderOf({ settings, preset, begun }: Editing, { path, setting, row }: Located) {
  if (!row)
    return begun || setting.type !== SettingType.NUMBER ? "" : textOf(valueAt(preset, path));
  if (setting.role !== SettingRole.NAME) return "";
  return titled(textOf(readRows(settings, row.list)[row.index]?.id));
}

function inputTypeOf({ type, role, repeated }: Setting) {
  if (repeated) return "text";
  if (role === SettingRole.DAY) return "date";
  return type === SettingType.NUMBER ? "number" : "text";
}

export function Control({ editing, item, ...named }: ControlProps) {
  const { setting } = item;
  const value = valueAt(editing.settings, item.path);
  if (setting.type === SettingType.FLAG) {
    return (
      <input
        type="checkbox"
        {...named}
        checked={value === true}
        onChange={(event) => change(editing, item, event.currentTarget.checked)}
      />
    );
  }
  const text = Array.isArray(value) ? value.map(textOf).join(", ") : textOf(value);
  const commit = ({ currentTarget }: { currentTarget: { value: string } }) =>
    change(editing, item, parsed(setting, currentTarget.value.trim()));
  const options = optionsOf(editing, setting);
  if (!options) {
    // A preview may arrive while someone types, and must not put the old text back.
    const keep = (input: HTMLInputElement | null) => {
      if (input && input !== document.activeElement)
        input.value = setting.role === SettingRole.ID ? titled(text) : text;
    };
    return (
      <input
        type={inputTypeOf(setting)}
        placeholder={text ? undefined : placeholderOf(editing, item)}
        {...named}
        ref={keep}
        onChange={commit}
      />
    );
  }
  return (
    <select {...named} value={text} onChange={commit}>
      <option value="">Not set</option>
      {text && !options.some(({ id }) => id === text) && (
        <option value={text}>{titled(text)} (gone)</option>
      )}
      {optionsFor(options)}
    </select>
  );
}

interface FieldProps {
  editing: Editing;
  item: Located;
  /** Tells its control from those of other rows: "Allies 2". */
  within?: string;
  /** Leaves out the help. */
  terse?: boolean;
}

/** A control with its name, its help, and any refusal of it. */
export function SettingField({ editing, item, within, terse }: FieldProps) {
  const { setting, path } = item;
  const helpId = useId();
  const refused = liesAt(editing.fault, path);
  const help = terse || setting.role === SettingRole.NAME ? "" : helpOf(setting);
  const props = {
    editing,
    item,
    "aria-label": within && `${within}: ${setting.title}`,
    "aria-describedby": refused ? FAULT_ID : help ? helpId : undefined,
    "aria-invalid": refused || undefined,
  };
  const options = setting.repeated && optionsOf(editing, setting);
  return (
    <div class={setting.repeated || (refused && terse) ? "setting setup-wide" : "setting"}>
      {options ? (
        <Picks {...props} options={options} />
      ) : setting.type === SettingType.FLAG ? (
        <label class="check field-name">
          <Control {...props} />
          {setting.title}
        </label>
      ) : (
        <Labelled title={setting.title}>
          <Control {...props} />
        </Labelled>
      )}
      <FaultNote fault={editing.fault} path={path} />
      {help && (
        <p id={helpId} class="field-help">
          {help}
        </p>
      )}
    </div>
  );
}
