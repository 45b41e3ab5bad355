// From a refusal of the settings to the control that can mend it.
import type { Refusal } from "@muster/error_pb";
import type { Setting } from "@muster/settings_schema_pb";
import { SettingRole } from "@muster/settings_schema_pb";
import { refusalText } from "../ui/text";
import { nameOf } from "./editing";
import {
  columnOf,
  everySetting,
  isList,
  isRules,
  type Located,
  readRows,
  settingsInGroup,
  shownCells,
} from "./schema";
import { isWithin, type Path, rowsAt, type TomlTable } from "./toml";

export interface Fault {
  /** That of a control, a row or a list. */
  path: Path;
  /** The titles along it: "Tables", "Plunder", "Dice". */
  where: string[];
  text: string;
  /** It is a new object each time that someone asks to be shown the control. */
  sought?: object;
}

type Place = Pick<Fault, "path" | "where">;

/** Follows `steps` down from `item`, for as long as there is something on the page to point at. */
function descend(settings: TomlTable, item: Located, steps: string[], above: string[]): Place {
  const where = [...above, item.setting.title];
  const [step, ...rest] = steps;
  if (!isList(item.setting)) {
    const inner = settingsInGroup(item).find(({ setting }) => setting.key === step);
    return inner ? descend(settings, inner, rest, where) : { path: item.path, where };
  }
  const index = /^\d+$/.test(step ?? "")
    ? Number(step)
    : rowsAt(settings, item.path).findIndex(({ id }) => step !== undefined && id === step);
  const row = readRows(settings, item)[index];
  if (!row) return { path: item.path, where };
  where.push(nameOf(row) || String(index + 1));
  const cells = shownCells(item, index);
  const meansName = rest[0] === columnOf(item, SettingRole.ID)?.key;
  const cell =
    cells.find(({ setting }) => setting.key === rest[0]) ??
    cells.find(({ setting }) => meansName && setting.role === SettingRole.NAME);
  return cell
    ? descend(settings, cell, rest.slice(1), where)
    : { path: [...item.path, index], where };
}

/** A step that is no key is the number or id of a row. */
function isInRules(settings: Setting[], [step, ...rest]: string[]): boolean {
  if (step === undefined) return false;
  const setting = settings.find(({ key }) => key === step);
  return (setting && isRules(setting)) || isInRules(setting?.settings ?? settings, rest);
}

/** Nothing, if the refusal names no setting that has a control. Its text has no line or path of a file that nobody saw. */
export function faultOf(
  schema: Setting[],
  settings: TomlTable,
  refusal: Refusal,
): Fault | undefined {
  const steps = refusal.field.split(".");
  const item = everySetting(schema).find(({ path }) => isWithin(steps, path));
  if (!item || isInRules(schema, steps)) return undefined;
  const first = /^ *line \d+: (.*)/m.exec(refusal.sentence)?.[1] ?? refusal.sentence;
  const prefix = `${refusal.field}: `;
  const sentence = first.startsWith(prefix)
    ? first.slice(prefix.length)
    : first.replaceAll(refusal.field, "this");
  return {
    ...descend(settings, item, steps.slice(item.path.length), []),
    text: refusalText({ sentence, hint: refusal.hint }),
  };
}

export const liesAt = (fault: Fault | undefined, path: Path) =>
  fault?.path.length === path.length && isWithin(fault.path, path);

/** The fault, if it is at one of `paths` or within one. */
export const faultWithin = (fault: Fault | undefined, ...paths: Path[]) =>
  fault && paths.some((path) => isWithin(fault.path, path)) ? fault : undefined;
