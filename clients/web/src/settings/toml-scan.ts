// Where each key, value and table is in some TOML. It reads on past a mistake, since the text may be half typed.
import type { Path } from "./toml";

export interface Span {
  from: number;
  to: number;
}

export interface Token extends Span {
  kind: "comment" | "heading" | "key" | "string" | "constant";
  /** That of a string's value. */
  path?: Path;
}

export interface Placed extends Span {
  path: Path;
}

export interface Scanned {
  /** In the order of the text. */
  tokens: Token[];
  /** Every value, at any depth. */
  values: Placed[];
  /** The `key = value` lines, each to the end of its last line. */
  lines: Placed[];
  /** Each heading with its lines. The first is what comes before any heading. */
  sections: Placed[];
}

const STEP = /[\w-]+|"[^"\n]*"|'[^'\n]*'/g;
const DOTTED = `(?:${STEP.source})(?:[ \\t]*\\.[ \\t]*(?:${STEP.source}))*`;
const KEY = new RegExp(`${DOTTED}(?=[ \\t]*=)`, "y");
const HEADING = new RegExp(`\\[\\[?[ \\t]*${DOTTED}[ \\t]*\\]\\]?`, "y");
const STRING =
  /"""(?:[^\\]|\\[^])*?(?:"{3,5}|$)|'''[^]*?(?:'{3,5}|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?/y;
const CONSTANT = /(?:true|false|[-+]?\d)[\w:.+-]*/y;
const MOST_DEPTH = 32;

const stepsOf = (key: string) => (key.match(STEP) ?? []).map((step) => step.replace(/["']/g, ""));

export function scanToml(text: string): Scanned {
  let section: Placed = { path: [], from: 0, to: 0 };
  const scanned: Scanned = { tokens: [], values: [], lines: [], sections: [section] };
  /** The number of the latest row of each `[[list]]`. */
  const lastRows = new Map<string, number>();
  let at = 0;

  function take(pattern: RegExp, kind?: Token["kind"], path?: Path): string {
    pattern.lastIndex = at;
    const taken = pattern.exec(text)?.[0] ?? "";
    if (taken && kind) scanned.tokens.push({ from: at, to: at + taken.length, kind, path });
    at += taken.length;
    return taken;
  }

  function skipGaps() {
    while (take(/[\s,]+/y) || take(/#.*/y, "comment"));
  }

  function value(path: Path): boolean {
    const from = at;
    if (path.length > MOST_DEPTH) return false;
    if (take(/\[/y)) {
      for (let index = 0; skipGaps(), value([...path, index]); index++);
      take(/\]/y);
    } else if (take(/\{/y)) {
      do skipGaps();
      while (pair(path));
      take(/\}/y);
    } else if (!take(STRING, "string", path) && !take(CONSTANT, "constant")) {
      return false;
    }
    scanned.values.push({ path, from, to: at });
    return true;
  }

  function pair(table: Path): Path | undefined {
    const key = take(KEY, "key");
    if (!key) return undefined;
    take(/[ \t]*=[ \t]*/y);
    const path = [...table, ...stepsOf(key)];
    value(path);
    return path;
  }

  function pathOf(heading: string): Path {
    const path: Path = [];
    const steps = stepsOf(heading);
    for (const [depth, step] of steps.entries()) {
      const list = JSON.stringify([...path, step]);
      if (heading.startsWith("[[") && depth === steps.length - 1)
        lastRows.set(list, (lastRows.get(list) ?? -1) + 1);
      const row = lastRows.get(list);
      path.push(step, ...(row === undefined ? [] : [row]));
    }
    return path;
  }

  for (skipGaps(); at < text.length; skipGaps()) {
    const from = at;
    const heading = take(HEADING, "heading");
    if (heading) scanned.sections.push((section = { path: pathOf(heading), from, to: at }));
    const path = heading ? undefined : pair(section.path);
    take(heading || path ? /[ \t]*/y : /[^#\r\n]*/y);
    take(/#.*/y, "comment");
    if (path) scanned.lines.push({ path, from, to: at });
    section.to = at;
  }
  return scanned;
}
