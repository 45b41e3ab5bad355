// What a preset's file shows of its settings: their help, the columns of its lists, and which
// columns name a row of another list.
import { idFor, listsOf, type Path, readSettings, rowsAt, samePath, type TomlTable, textOf, type TomlValue, withValue } from "./toml";

export interface Column {
  key: string;
  /** A value of the right type. */
  sample: TomlValue;
  /** The list whose ids it holds. */
  refers?: Path;
}

export interface Shape {
  original: TomlTable;
  /** The original, with the rows that its comments show for each list that is empty. */
  examples: TomlTable;
  /** The comment above each key, by its path with dots. */
  help: Map<string, string>;
  lists: { path: Path; columns: Column[] }[];
}

/** Rows in a comment, for the key that they name or else the next: `hexes = [{ id = "0603" }]`. */
const EXAMPLE = /(?:(\w+) = )?(\[\{.*\}\])$/;

function readComments(toml: string): Omit<Shape, "lists"> {
  const original = readSettings(toml);
  const help = new Map<string, string>();
  let examples = original;
  let section = "";
  let comment: string[] = [];
  for (const line of toml.split(/\r?\n/)) {
    if (line.startsWith("#")) {
      comment.push(line.slice(1).trim().replaceAll("`", ""));
      continue;
    }
    section = /^\[+([\w.]+)\]/.exec(line)?.[1] ?? section;
    const pathOf = (key: string): Path => (section ? [section, key] : [key]);
    const key = /^(\w+) *=/.exec(line)?.[1];
    if (key && comment.length > 0) {
      help.set(pathOf(key).join("."), comment.map((words) => words.replace(EXAMPLE, "")).join(" ").replace(/: *$/, "."));
      for (const words of comment) {
        const [, named = key, rows] = EXAMPLE.exec(words) ?? [];
        if (rows && rowsAt(original, pathOf(named)).length === 0) examples = withValue(examples, pathOf(named), readSettings(`rows = ${rows}`).rows);
      }
    }
    comment = [];
  }
  return { original, examples, help };
}

export const idsAt = (settings: TomlTable, path: Path) => rowsAt(settings, path).map((row) => textOf(row.id));

export function shapeOf(toml: string): Shape {
  const { original, examples, help } = readComments(toml);
  const columnsOf = (path: Path): Column[] => {
    const rows = rowsAt(examples, path);
    return [...new Set(rows.flatMap(Object.keys))].map((key) => {
      const values = rows.flatMap((row) => (row[key] === undefined ? [] : [row[key]]));
      const names = (other: Path) => values.every((value) => typeof value === "string" && idsAt(original, other).includes(value));
      // A list with rows of its own makes its ids. One that starts empty may say more of another's.
      // So does one whose ids are all seats.
      const ofSeats = !samePath(["seats"], path) && names(["seats"]);
      const own = key === "name" || (key === "id" && rowsAt(original, path).length > 0 && !ofSeats);
      return { key, sample: values[0] ?? "", refers: own ? undefined : listsOf(original).find(names) };
    });
  };
  return { original, examples, help, lists: listsOf(examples).map((path) => ({ path, columns: columnsOf(path) })) };
}

/** The first list that has all these columns. */
export function listHaving({ lists }: Shape, ...keys: string[]): Path | undefined {
  return lists.find(({ columns }) => keys.every((key) => columns.some((column) => column.key === key)))?.path;
}

export function columnsAt(shape: Shape, path: Path): Column[] {
  return shape.lists.find((list) => samePath(list.path, path))?.columns ?? [];
}

/** A row to add to a list: the last one's numbers under a name of its own, or blank if the preset has none. */
export function newRow(shape: Shape, settings: TomlTable, path: Path, name: string): TomlTable {
  if (rowsAt(shape.original, path).length === 0) return {};
  const last = rowsAt(settings, path).at(-1) ?? rowsAt(shape.original, path).at(-1) ?? {};
  const everywhere = (key: string) => rowsAt(shape.original, path).every((row) => key in row);
  const row = Object.fromEntries(Object.entries(last).filter(([key]) => everywhere(key)));
  const id = idFor(name, idsAt(settings, path));
  return { ...row, ...("id" in row && { id }), ...("name" in row && { name: name + id.slice(idFor(name, []).length).replace("-", " ") }) };
}

/** Changes one cell. A new name makes a new id, and whatever named the old id follows it. */
export function withCell(shape: Shape, settings: TomlTable, path: Path, index: number, key: string, value: TomlValue | undefined): TomlTable {
  const rows = rowsAt(settings, path);
  const before = rows[index] ?? {};
  const after = { ...before, [key]: value };
  if (key === "name" && "id" in before) after.id = idFor(textOf(value), idsAt(settings, path).filter((_, other) => other !== index));
  let next = withValue(settings, path, rows.with(index, after));
  if (after.id === before.id) return next;
  for (const list of shape.lists) {
    for (const column of list.columns.filter(({ refers }) => samePath(refers, path))) {
      const follow = (row: TomlTable) => (row[column.key] === before.id ? { ...row, [column.key]: after.id } : row);
      next = withValue(next, list.path, rowsAt(next, list.path).map(follow));
    }
  }
  return next;
}
