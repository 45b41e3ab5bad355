// Controls for settings, chosen by the type of the value that the preset has.
import type { DescEnum } from "@bufbuild/protobuf";
import { useId } from "preact/hooks";
import { PhysicalDiceSchema, RefereeingSchema } from "@muster/settings_pb";
import { Icon } from "../art/icons";
import { Labelled, ScrollingTable } from "../ui/components";
import { capitalised, titled } from "../ui/text";
import { isRows, isTable, type Path, rowsAt, type TomlTable, textOf, type TomlValue, valueAt, withValue } from "./toml";
import { type Column, columnsAt, newRow, type Shape, withCell } from "./schema";

/** The settings being edited. */
export interface Editing {
  shape: Shape;
  settings: TomlTable;
  onChange: (settings: TomlTable) => void;
}

export const nameOf = (row: TomlTable) => capitalised(textOf(row.name)) || titled(textOf(row.id));

/** `cp_die` as "CP die". */
export const titleOf = (key: string) => titled(key).replace(/\b[cm]p\b/gi, (letters) => letters.toUpperCase());

/** Whether one control can hold it. */
export const isPlain = (value: TomlValue) => typeof value !== "object" || (Array.isArray(value) && !value.some((item) => typeof item === "object"));

/** Text that is no number goes to the server as it is, so that the refusal can name it. */
function typedLike(sample: TomlValue | undefined, text: string): TomlValue {
  if (Array.isArray(sample)) return text.split(",").map((item) => item.trim()).filter(Boolean).map((item) => typedLike(sample[0], item));
  return typeof sample === "number" && /^-?\d+$/.test(text) ? Number(text) : text;
}

/** The settings that every rule system shares, whose values the API lists. */
const CHOICES: Record<string, DescEnum> = { physical_dice: PhysicalDiceSchema, referee: RefereeingSchema };

interface ControlProps {
  settings: TomlTable;
  column: Column;
  value: TomlValue | undefined;
  onChange: (value: TomlValue | undefined) => void;
  "aria-label"?: string;
  "aria-describedby"?: string;
}

export function Control({ settings, column: { key, sample, refers }, value, onChange, ...named }: ControlProps) {
  if (typeof sample === "boolean") {
    return <input type="checkbox" {...named} checked={value === true} onChange={(event) => onChange(event.currentTarget.checked)} />;
  }
  const text = Array.isArray(value) ? value.map(textOf).join(", ") : textOf(value);
  const commit = ({ currentTarget }: { currentTarget: { value: string } }) => {
    const typed = currentTarget.value.trim();
    onChange(typed === "" && !Array.isArray(sample) ? undefined : typedLike(sample, typed));
  };
  const rows = refers ? rowsAt(settings, refers) : CHOICES[key]?.values.slice(1).map(({ localName }) => ({ id: localName.toLowerCase() }));
  if (!rows) {
    // A preview may arrive while someone types, and must not put the old text back.
    const keep = (input: HTMLInputElement | null) => {
      if (input && input !== document.activeElement) input.value = text;
    };
    return <input type={typeof sample === "number" ? "number" : "text"} {...named} ref={keep} onChange={commit} />;
  }
  return (
    <select {...named} value={text} onChange={commit}>
      <option value="" />
      {text && !rows.some((row) => row.id === text) && <option value={text}>{titled(text)} (gone)</option>}
      {rows.map((row) => (
        <option key={row.id} value={textOf(row.id)}>{nameOf(row)}</option>
      ))}
    </select>
  );
}

/** The columns that a person edits. An id follows its row's name. */
export function shownColumns(shape: Shape, path: Path): Column[] {
  const columns = columnsAt(shape, path);
  const named = columns.some(({ key }) => key === "name");
  return columns.filter(({ key, sample }) => isPlain(sample) && !(named && key === "id"));
}

/** One row of a list, as a form. */
export function RowEditor({ shape, settings, onChange, path, index }: Editing & { path: Path; index: number }) {
  const row = rowsAt(settings, path)[index] ?? {};
  return (
    <div class="setup-fields">
      {shownColumns(shape, path).map((column) => (
        <Labelled key={column.key} title={titleOf(column.key)}>
          <Control {...{ settings, column }} value={row[column.key]} onChange={(value) => onChange(withCell(shape, settings, path, index, column.key, value))} />
        </Labelled>
      ))}
    </div>
  );
}

export function ListEditor({ shape, settings, onChange, path }: Editing & { path: Path }) {
  const title = titleOf(path.at(-1) ?? "");
  const rows = rowsAt(settings, path);
  const columns = shownColumns(shape, path);
  const setRows = (next: TomlTable[]) => onChange(withValue(settings, path, next));
  return (
    <div class="setup-list">
      <h3>{title}</h3>
      {shape.help.has(path.join(".")) && <p class="quiet">{shape.help.get(path.join("."))}</p>}
      {rows.length > 0 && (
        <ScrollingTable title={title}>
          <thead>
            <tr>
              {columns.map(({ key }) => (
                <th key={key} scope="col">{titleOf(key)}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {columns.map((column) => (
                  <td key={column.key}>
                    <Control
                      {...{ settings, column }}
                      aria-label={`${title} ${index + 1}: ${titleOf(column.key)}`}
                      value={row[column.key]}
                      onChange={(value) => onChange(withCell(shape, settings, path, index, column.key, value))}
                    />
                  </td>
                ))}
                <td>
                  <button type="button" class="icon-button" aria-label={`${title} ${index + 1}: remove`} onClick={() => setRows(rows.filter((other) => other !== row))}>
                    <Icon name="close" />
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </ScrollingTable>
      )}
      <button type="button" onClick={() => setRows([...rows, newRow(shape, settings, path, "New")])}>
        Add to {title.toLowerCase()}
      </button>
    </div>
  );
}

function Setting({ shape, settings, onChange, path, sample }: Editing & { path: Path; sample: TomlValue }) {
  const id = useId();
  const key = path.at(-1) ?? "";
  const help = shape.help.get(path.join("."));
  return (
    <div class={Array.isArray(sample) ? "setup-wide" : undefined}>
      <Labelled title={titleOf(key)}>
        <Control
          settings={settings}
          column={{ key, sample }}
          aria-describedby={help && id}
          value={valueAt(settings, path)}
          onChange={(value) => onChange(withValue(settings, path, value))}
        />
      </Labelled>
      {help && <p id={id} class="field-help">{help}</p>}
    </div>
  );
}

/** Settings that go together. If one of them is `on`, it switches the rest. */
function GroupEditor({ settings, onChange, path, sample }: Editing & { path: Path; sample: TomlTable }) {
  const title = titleOf(path.at(-1) ?? "");
  const given = valueAt(settings, path);
  const values = { ...sample, ...(isTable(given) && given) };
  const control = (key: string, example: TomlValue) => (
    <Control settings={settings} column={{ key, sample: example }} value={values[key]} onChange={(value) => onChange(withValue(settings, path, { ...values, [key]: value }))} />
  );
  return (
    <div class="setup-cluster" role="group" aria-label={title}>
      {"on" in sample ? <label class="check">{control("on", true)}{title}</label> : <b>{title}</b>}
      <div class="setup-fields">
        {values.on !== false &&
          Object.entries(sample).map(([key, example]) => key !== "on" && example !== undefined && isPlain(example) && <Labelled key={key} title={titleOf(key)}>{control(key, example)}</Labelled>)}
      </div>
    </div>
  );
}

/** Each of `paths`: the single values first, then those that go together, and then the lists. */
export function SettingsEditor({ paths, ...editing }: Editing & { paths: Path[] }) {
  const samples = paths.map((path) => ({ path, sample: valueAt(editing.shape.examples, path) ?? "" }));
  return (
    <>
      <div class="setup-fields">
        {samples.map(({ path, sample }) => isPlain(sample) && !isRows(sample) && <Setting key={path.join()} {...{ ...editing, path, sample }} />)}
      </div>
      {samples.map(({ path, sample }) => isTable(sample) && <GroupEditor key={path.join()} {...{ ...editing, path, sample }} />)}
      {samples.map(({ path, sample }) => isRows(sample) && sample.length > 0 && <ListEditor key={path.join()} {...editing} path={path} />)}
    </>
  );
}
