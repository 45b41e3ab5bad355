// The rows of a list. A short row shows its controls, and a long one is a card that opens.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SettingRole } from "@muster/settings_schema_pb";
import { Icon } from "../art/icons";
import { helpOf } from "./controls";
import { addRow, type Editing, removeRows } from "./editing";
import { faultWithin } from "./fault";
import { FaultNote, useOpening } from "./fault-notes";
import { rowName, valueName } from "./names";
import {
  columnOf,
  isPlain,
  type Located,
  newRow,
  readRows,
  type RoleRow,
  shownCells,
  withRows,
} from "./schema";
import { textOf, valueAt } from "./toml";

const MOST_IN_A_SHORT_ROW = 3;

function isShort(list: Located): boolean {
  const cells = shownCells(list, 0);
  return (
    cells.length <= MOST_IN_A_SHORT_ROW &&
    cells.every(({ setting }) => isPlain(setting) && !setting.repeated)
  );
}

/** What a closed card says of its row, besides its name. */
function gistOf({ schema, settings }: Editing, list: Located, index: number): string {
  return shownCells(list, index)
    .filter(({ setting }) => setting.role !== SettingRole.NAME && setting.key !== "id")
    .flatMap(({ path, setting }) => {
      const { title } = setting;
      const value = valueAt(settings, path);
      if (value === true) return title;
      const said = Array.isArray(value)
        ? value.length
        : valueName(schema, settings, setting, textOf(value || ""));
      return said ? `${title}: ${said}` : [];
    })
    .join(" · ");
}

/** A row within a row starts blank, since its neighbour's values would be no guide. */
function rowToAdd({ settings, preset }: Editing, list: Located): RoleRow {
  // Rows of different lists may have to differ in their ids too.
  const name = list.row ? "New" : `New in ${list.setting.title.toLowerCase()}`;
  if (columnOf(list, SettingRole.ID)) return newRow(settings, preset, list, name);
  return list.row ? {} : { ...newRow(settings, preset, list, ""), name: undefined };
}

interface Props {
  editing: Editing;
  list: Located;
  /** The name of the row that the list is in, if any. */
  within?: string;
  /** Its title is already above it. */
  untitled?: boolean;
  fieldsOf: (row: { index: number; within: string; terse: boolean }) => ComponentChildren;
}

export function ListEditor({ editing, list, within, untitled, fieldsOf }: Props) {
  const { schema, settings, onChange, fault } = editing;
  const { title } = list.setting;
  const rows = readRows(settings, list);
  const short = isShort(list);
  const [open, setOpen] = useState<number>();
  const faultyRow = faultWithin(fault, list.path)?.path[list.path.length];
  // Whoever is typing in one card is not taken to another, unless they ask.
  useOpening(faultyRow === undefined ? undefined : fault, () => {
    if (open === undefined || fault?.sought) setOpen(Number(faultyRow));
  });

  const items = useRef<HTMLOListElement>(null);
  const justAdded = useRef(false);
  useLayoutEffect(() => {
    if (!justAdded.current) return;
    justAdded.current = false;
    const first = items.current?.lastElementChild?.querySelector<HTMLElement>("input, select");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, [rows.length]);

  const setRows = (next: RoleRow[], nowOpen: number | undefined) => {
    onChange(withRows(settings, list, next));
    setOpen(nowOpen);
  };
  const add = () => {
    justAdded.current = true;
    addRow(editing, list, rowToAdd(editing, list));
    setOpen(rows.length);
  };

  const rowView = (row: RoleRow, index: number) => {
    const label = `${within ? `${within}, ` : ""}${title} ${index + 1}`;
    const shown = short || open === index;
    const moveUp = () =>
      setRows(rows.toSpliced(index, 1).toSpliced(index - 1, 0, row), shown ? index - 1 : undefined);
    const name = rowName(schema, settings, list, row);
    return (
      <li key={index} class={short ? "setting-row short" : "setting-row"}>
        {!short && (
          <button
            type="button"
            class="setting-row-head"
            aria-expanded={shown}
            onClick={() => setOpen(shown ? undefined : index)}
          >
            <b>{name || `${index + 1}.`}</b> <small>{gistOf(editing, list, index)}</small>
          </button>
        )}
        <div class="setting-row-tools">
          {index > 0 && (
            <button
              type="button"
              class="icon-button"
              aria-label={`${label}: move up`}
              onClick={moveUp}
            >
              ↑
            </button>
          )}
          <button
            type="button"
            class="icon-button"
            aria-label={`${label}: remove`}
            onClick={() => removeRows(editing, list, index) && setOpen(undefined)}
          >
            <Icon name="close" />
          </button>
        </div>
        {shown && (
          <div class="setting-row-body">{fieldsOf({ index, within: label, terse: short })}</div>
        )}
      </li>
    );
  };

  return (
    <div class="setup-list" role="group" aria-label={within ? `${within}, ${title}` : title}>
      {!untitled && <b>{title}</b>}
      <p class="field-help">{helpOf(list.setting)}</p>
      <FaultNote fault={fault} path={list.path} />
      <ol ref={items}>{rows.map(rowView)}</ol>
      <div class="row">
        <button type="button" onClick={add}>
          Add to {title.toLowerCase()}
        </button>
      </div>
      {short && rows.length > 0 && (
        <details>
          <summary>What the boxes mean</summary>
          {shownCells(list, 0).map(({ setting }) => (
            <p key={setting.key} class="field-help">
              <b>{setting.title}.</b> {helpOf(setting)}
            </p>
          ))}
        </details>
      )}
    </div>
  );
}
