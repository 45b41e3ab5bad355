// From a refusal of the settings to the control that can mend it.
import type { Refusal } from "@muster/error_pb";
import { type Setting, SettingRole } from "@muster/settings_schema_pb";
import { refusalText } from "../ui/text";
import { rowName } from "./names";
import { inPlainWords } from "./plain-words";
import { listsOf, namedBy } from "./references";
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
import { isWithin, type Path, rowsAt, textOf, type TomlTable, valueAt } from "./toml";

export interface Fault {
  /** That of a control, a row or a list. */
  path: Path;
  /** The titles along it: "Tables", "Plunder", "Dice". */
  where: string[];
  text: string;
  /** It is a new object each time that someone asks to be shown the control. */
  sought?: object;
  /** The settings have changed since, so its row may be another by now. */
  rechecking?: boolean;
}

/** The modules are the API's own setting, which no schema lists. */
export const MODULES_PATH = ["modules"];

interface Place extends Pick<Fault, "path" | "where"> {
  /** Unset for a whole row. */
  setting?: Setting;
}

/** The server calls a row by its id or its number, and by its number when the id itself is at fault. */
function indexOfRow(settings: TomlTable, list: Located, [step, next]: string[]): number {
  if (step === undefined) return -1;
  const byId = rowsAt(settings, list.path).findIndex(({ id }) => id === step);
  if (!/^\d+$/.test(step)) return byId;
  return byId >= 0 && next !== "id" && columnOf(list, SettingRole.ID) ? byId : Number(step);
}

/** Follows `steps` down from `item`, for as long as there is something on the page to point at. */
function descend(
  schema: Setting[],
  settings: TomlTable,
  item: Located,
  steps: string[],
  above: string[],
): Place {
  const where = [...above, item.setting.title];
  const [step, ...rest] = steps;
  if (!isList(item.setting)) {
    const inner = settingsInGroup(item).find(({ setting }) => setting.key === step);
    return inner ? descend(schema, settings, inner, rest, where) : { ...item, where };
  }
  const index = indexOfRow(settings, item, steps);
  const row = readRows(settings, item)[index];
  if (!row) return { ...item, where };
  where.push(rowName(schema, settings, item, row) || String(index + 1));
  const cells = shownCells(item, index);
  const meansName = rest[0] === columnOf(item, SettingRole.ID)?.key;
  const cell =
    cells.find(({ setting }) => setting.key === rest[0]) ??
    cells.find(({ setting }) => meansName && setting.role === SettingRole.NAME);
  return cell
    ? descend(schema, settings, cell, rest.slice(1), where)
    : { path: [...item.path, index], where };
}

/** A step that is no key is the number or id of a row. */
function isInRules(settings: Setting[], [step, ...rest]: string[]): boolean {
  if (step === undefined) return false;
  const setting = settings.find(({ key }) => key === step);
  return (setting && isRules(setting)) || isInRules(setting?.settings ?? settings, rest);
}

/** Whether it is about an action, a script or an example, which have no controls. */
export const isAboutRules = (schema: Setting[], { field }: Refusal) =>
  /^examples\b|:\d+$/.test(field) || isInRules(schema, field.split("."));

/** A refusal without the lines, paths and ids of a file that nobody saw. Of several faults it gives the first. */
export function plainText(schema: Setting[], settings: TomlTable, refusal: Refusal): string {
  const { field, sentence, hint } = refusal;
  const first = /^ *line \d+: (.*?)(?: \(try .*\))?$/m.exec(sentence)?.[1] ?? sentence;
  // The path may go on to an item of the list: `ambush.plunder.2: `.
  const said = first.replace(/^[^\s:]+: /, (path) => (field && path.startsWith(field) ? "" : path));
  const isPath = field.includes(".") || said.startsWith(`${field} `);
  const plain = (text: string) => inPlainWords(schema, settings, text);
  return refusalText({
    ...refusal,
    sentence: plain(isPath ? said.replaceAll(field, "this") : said),
    hint: plain(hint),
  });
}

/** The fault of a control that must name a row, and names none. */
function unmetReference(schema: Setting[], settings: TomlTable, place: Place): Fault | undefined {
  const { setting, path, where } = place;
  const [list] = setting && !setting.repeated ? listsOf(schema, setting) : [];
  if (!setting || !list) return undefined;
  const options = namedBy(schema, settings, setting);
  const value = textOf(valueAt(settings, path));
  if (options.some(({ id }) => id === value)) return undefined;
  if (options.length > 0)
    return { path, where, text: value ? "That is gone. Choose another." : "Choose one." };
  return {
    path: list.path,
    where: [list.setting.title],
    text: `There are none. Add one, since ${where.join(" › ")} needs it.`,
  };
}

/** Nothing, if the refusal names no setting that has a control. */
export function faultOf(
  schema: Setting[],
  settings: TomlTable,
  refusal: Refusal,
): Fault | undefined {
  const steps = refusal.field.split(".");
  const text = plainText(schema, settings, refusal);
  if (isWithin(steps, MODULES_PATH)) return { path: MODULES_PATH, where: ["Modules"], text };
  const item = everySetting(schema).find(({ path }) => isWithin(steps, path));
  if (!item || isAboutRules(schema, refusal)) return undefined;
  const place = descend(schema, settings, item, steps.slice(item.path.length), []);
  return unmetReference(schema, settings, place) ?? { path: place.path, where: place.where, text };
}

export const liesAt = (fault: Fault | undefined, path: Path) =>
  fault?.path.length === path.length && isWithin(fault.path, path);

/** The fault, if it is at one of `paths` or within one. */
export const faultWithin = (fault: Fault | undefined, ...paths: Path[]) =>
  fault && paths.some((path) => isWithin(fault.path, path)) ? fault : undefined;
