// An army's roster as it stands, as the values of the form that files it again.
import type { ShownEntry } from "@muster/log_pb";
import type { View } from "@muster/view_pb";
import { rowsOf, tableOf } from "../view/rows";
import type { Values } from "./values";

/** How a unit of this name was last filed: with this army if it ever was, or else with the one that it came from. */
function lastFiling(log: ShownEntry[], army: string, name: string): Values {
  const filings = log
    .filter(({ verb, voided }) => verb === "roster" && !voided)
    .flatMap((entry) => {
      const given: Values = Object.fromEntries(entry.arguments.map(({ key, value }) => [key, value]));
      const row = Object.keys(given).find((key) => key.endsWith(".name") && given[key] === name)?.slice(0, -"name".length);
      return row ? [{ army: given.army ?? "", limit: given[`${row}limit`] ?? "", cavalry: given[`${row}cavalry`] ?? "" }] : [];
    });
  return filings.findLast((filing) => filing.army === army) ?? filings.at(-1) ?? {};
}

/** The rest of a unit's fields, which other tables hold under its key. */
function particulars(view: View, unit: string): Values {
  const values: Values = {};
  const profile = rowsOf(tableOf(view, "profiles")).find(({ key }) => key === unit);
  if (profile) {
    for (const column of ["leadership", "rank", "inedible"]) values[column] = profile.id(column);
    values.wounds = profile.id("wounds") === "1" ? "" : profile.id("wounds");
    values.wizard_level = profile.id("wizard");
    for (const trait of profile.id("traits").split(" ").filter(Boolean)) values[trait.replace("-", "_")] = "true";
  }
  const items = rowsOf(tableOf(view, "items")).filter(({ key }) => key.startsWith(`${unit}/`));
  for (const [row, item] of items.entries()) {
    values[`items.${row}.name`] = item.text("item");
    for (const column of ["points", "uses"]) values[`items.${row}.${column}`] = item.id(column);
  }
  return values;
}

/** The view has the models and points that are left. Only the log has a limit, or a character's horse. */
export function rosterValues(view: View, log: ShownEntry[], army: string): Values {
  const units = rowsOf(tableOf(view, "rosters")).filter((unit) => unit.id("army") === army);
  const fields = units.flatMap((unit, row) => {
    const filed = lastFiling(log, army, unit.text("unit"));
    const character = unit.id("role") === "character";
    return Object.entries({
      name: unit.text("unit"),
      models: unit.id("models"),
      points: unit.id("points"),
      role: character ? "character" : "troops",
      type: unit.id("type") === unit.id("unit") ? "" : unit.id("type"),
      limit: filed.limit ?? "",
      cavalry: unit.id("role") === "cavalry" || (character && filed.cavalry === "true") ? "true" : "",
      ...selection(view, unit.key),
    }).map(([key, value]) => [`units.${row}.${key}`, value] as const);
  });
  return Object.fromEntries(fields.filter(([, value]) => value));
}
