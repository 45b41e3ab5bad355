// Carrying a form's changes into the text of a settings file, whose comments and scripts stay as they are.
import {
  isRows,
  isTable,
  isWithin,
  type Path,
  readSettings,
  tableOf,
  type TomlTable,
  type TomlValue,
  valueAt,
  writeSettings,
} from "./toml";
import { type Placed, scanToml, type Span } from "./toml-scan";

type Value = TomlValue | undefined;

const keysOf = (...tables: object[]) => [...new Set(tables.flatMap(Object.keys))];

export function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  return isTable(a) && isTable(b) && keysOf(a, b).every((key) => isSame(a[key], b[key]));
}

function quoted(text: string): string {
  const escaped = JSON.stringify(text).replaceAll("\x7f", "\\u007f");
  if (!text.includes("\n")) return escaped;
  const body = escaped
    .slice(1, -1)
    .replace(/\\(?:n|\\|"(?!\\"|$))/g, (escape) =>
      escape === "\\n" ? "\n" : escape === '\\"' ? '"' : escape,
    );
  return `"""\n${body}"""`;
}

const keyText = (key: string) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
const pairsOf = (table: TomlTable, outermost = false) =>
  Object.entries(table).flatMap(([key, value]) =>
    value === undefined ? [] : `${keyText(key)} = ${valueText(value, outermost)}`,
  );

/** An outermost list has a line for each row. */
function valueText(value: TomlValue, outermost: boolean): string {
  if (typeof value === "string") return quoted(value);
  if (isTable(value)) return `{ ${pairsOf(value).join(", ")} }`;
  if (!Array.isArray(value)) return String(value);
  const items = value.map((item) => valueText(item, false));
  return outermost && value.length > 1 && isRows(value)
    ? `[\n${items.map((item) => `  ${item},\n`).join("")}]`
    : `[${items.join(", ")}]`;
}

function sectionsText(path: Path, value: TomlTable | TomlTable[]): string {
  const name = path.flatMap((step) => (typeof step === "string" ? keyText(step) : [])).join(".");
  const heading = Array.isArray(value) ? `[[${name}]]` : `[${name}]`;
  return [value]
    .flat()
    .map((table) => [heading, ...pairsOf(table, true)].join("\n"))
    .join("\n\n");
}

const spliced = (text: string, { from, to }: Span, insert: string) =>
  text.slice(0, from) + insert + text.slice(to);

/** Gives `path` the value that it has in `wanted`. */
function withSetting(text: string, path: Path, wanted: TomlTable): string {
  const { values, lines, sections } = scanToml(text);
  const at = (places: Placed[], sought: Path) =>
    places.find((place) => place.path.length === sought.length && isWithin(place.path, sought));
  const value = valueAt(wanted, path);
  const parent = path.slice(0, -1);
  const [written, line] = [at(values, path), at(lines, path)];
  if (written && value !== undefined) return spliced(text, written, valueText(value, !!line));
  if (at(values, parent)) return withSetting(text, parent, wanted);
  if (line) return spliced(text, { from: line.from, to: line.to + 1 }, "");

  const [first, ...later] = sections.filter((section) => isWithin(section.path, path));
  if (first) {
    const without = later.reduceRight(
      (rest, section) =>
        spliced(
          rest,
          { from: sections[sections.indexOf(section) - 1]?.to ?? 0, to: section.to },
          "",
        ),
      text,
    );
    if (isTable(value) || (isRows(value) && value.length > 0))
      return spliced(without, first, sectionsText(path, value));
    return withSetting(spliced(without, first, ""), path, wanted);
  }
  if (value === undefined) return text;
  const home = at(sections, parent);
  if (!home || (parent.length === 0 && isTable(value))) {
    const key = String(path.at(-1));
    const added = home
      ? sectionsText(path, tableOf(value))
      : sectionsText(parent, { [key]: value });
    return `${text.trimEnd()}\n\n${added}\n`;
  }
  const pair = pairsOf({ [String(path.at(-1))]: value }, true).join("");
  return spliced(text, { from: home.to, to: home.to }, `\n${pair}`);
}

/** The innermost values that differ. A list in which several rows differ counts as one. */
function differingPaths(before: Value, after: Value, path: Path): Path[] {
  if (isSame(before, after)) return [];
  if (isTable(before) && isTable(after))
    return keysOf(before, after).flatMap((key) =>
      differingPaths(before[key], after[key], [...path, key]),
    );
  if (!isRows(before) || !isRows(after) || before.length !== after.length) return [path];
  const [row, another] = [...before.keys()].filter((row) => !isSame(before[row], after[row]));
  return row === undefined || another !== undefined
    ? [path]
    : differingPaths(before[row], after[row], [...path, row]);
}

/** `own`, with each change that leads from `before` to `after`. */
function withChanges(own: TomlTable, before: TomlTable, after: TomlTable): TomlTable {
  const changed = { ...own };
  for (const key of keysOf(before, after)) {
    const [was, now] = [before[key], after[key]];
    if (isSame(was, now)) continue;
    changed[key] = isTable(was) && isTable(now) ? withChanges(tableOf(own[key]), was, now) : now;
  }
  return changed;
}

/**
 * `before` is what `text` comes to, with whatever it leaves to its preset. If the text is laid out in a
 * way that cannot be edited in place, it is written afresh.
 */
export function editedText(text: string, before: TomlTable, after: TomlTable): string {
  const own = readSettings(text);
  const wanted = withChanges(own, before, after);
  const edited = differingPaths(own, wanted, []).reduce(
    (soFar, path) => withSetting(soFar, path, wanted),
    text,
  );
  try {
    if (isSame(readSettings(edited), wanted)) return edited;
  } catch {
    // An edit has clashed with a dotted key.
  }
  return writeSettings(wanted);
}
