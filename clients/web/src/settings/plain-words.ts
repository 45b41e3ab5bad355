// A sentence about a settings file, for someone who has seen only the forms.
import { type Setting, SettingRole } from "@muster/settings_schema_pb";
import { columnOf, everySetting, isList, readRows } from "./schema";
import { textOf, type TomlTable } from "./toml";

const everyKey = (settings: Setting[]): Setting[] =>
  settings.flatMap((setting) => [setting, ...everyKey(setting.settings)]);

/** By id, for every row that has one. */
function namesOf(schema: Setting[], settings: TomlTable): Map<string, string> {
  const rows = everySetting(schema)
    .filter((list) => isList(list.setting) && columnOf(list, SettingRole.ID))
    .flatMap((list) => readRows(settings, list));
  // The seats come first in a schema, and win where a place has the same id.
  return new Map(
    rows
      .reverse()
      .map(({ id, name }) => [textOf(id), textOf(name) || textOf(id).replaceAll("-", " ")]),
  );
}

/** Text in quotes, which is someone's own; the word "id"; or any other word, key or path. */
const PIECE = /"[^"]*"|\b(?:an |the )?ids?\b(?![.-]\w)|[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*/gu;

/** Puts titles in place of keys and paths, and names in place of ids. */
export function inPlainWords(schema: Setting[], settings: TomlTable, text: string): string {
  const keys = everyKey(schema);
  const names = namesOf(schema, settings);
  const titleOf = (key: string) => keys.find((setting) => setting.key === key)?.title;
  return text.replace(/[`[\]]/g, "").replace(PIECE, (piece) => {
    if (/^(an |the )?ids?$/.test(piece)) return piece.replace("an ", "a ").replace("id", "name");
    const [first = "", ...rest] = piece.split(".");
    if (rest.length > 0 && schema.some(({ key }) => key === first)) {
      const steps = rest.map((step) =>
        /^\d+$/.test(step) ? Number(step) + 1 : (titleOf(step) ?? names.get(step) ?? step),
      );
      return steps.join(" › ");
    }
    const title = piece.includes("_") && titleOf(piece);
    return title ? `“${title}”` : (names.get(piece) ?? piece);
  });
}
