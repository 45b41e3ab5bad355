// The words of a rules file that get a colour: those of its TOML, and those of the Lua in its scripts.
import { type Setting, SettingRole } from "@muster/settings_schema_pb";
import type { Path } from "../settings/toml";
import { scanToml, type Span, type Token } from "../settings/toml-scan";

export interface Highlight extends Span {
  kind: Token["kind"] | "keyword" | "call" | "quote";
}

const isScript = ({ role }: Setting) => role === SettingRole.SCRIPT;

/** Whether the string at `path` is Lua. */
function holdsScript(settings: Setting[], [step, ...rest]: Path): boolean {
  if (typeof step === "number") return holdsScript(settings, rest);
  const setting = settings.find(({ key }) => key === step);
  if (setting) return rest.length > 0 ? holdsScript(setting.settings, rest) : isScript(setting);
  // A group that is only a list may give each row as `id = script`.
  const [list, another] = settings;
  return rest.length === 0 && !another && !!list?.settings.some(isScript);
}

const LUA: [Highlight["kind"] | undefined, RegExp][] = [
  ["comment", /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*/y],
  // Within a TOML string, Lua's double quotes may be escaped.
  ["string", /\\".*?\\"|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\[(=*)\[[^]*?(?:\]\1\]|$)/y],
  [
    "keyword",
    /(?:and|break|do|else|elseif|end|for|function|goto|if|in|local|not|or|repeat|return|then|until|while)\b/y,
  ],
  ["constant", /(?:true|false|nil|\d\w*(?:\.\d+)?)\b/y],
  ["call", /[a-z_]\w*(?= *\()/iy],
  [undefined, /\w+|\s+|[^]/y],
];

function luaHighlights(script: string, offset: number): Highlight[] {
  const found: Highlight[] = [];
  for (let at = 0; at < script.length;) {
    for (const [kind, pattern] of LUA) {
      pattern.lastIndex = at;
      if (!pattern.test(script)) continue;
      if (kind) found.push({ kind, from: offset + at, to: offset + pattern.lastIndex });
      at = pattern.lastIndex;
      break;
    }
  }
  return found;
}

function scriptHighlights(text: string, { from, to }: Span): Highlight[] {
  const quote = /^(?:"""|'''|.)/.exec(text.slice(from, from + 3))?.[0] ?? "";
  const start = from + quote.length;
  const end = text.slice(start, to).endsWith(quote) ? to - quote.length : to;
  return [
    { kind: "quote", from, to: start },
    ...luaHighlights(text.slice(start, end), start),
    ...(end < to ? [{ kind: "quote", from: end, to } as const] : []),
  ];
}

/** In the order of the text. The schema says which strings are scripts. */
export const highlightsOf = (text: string, schema: Setting[]): Highlight[] =>
  scanToml(text).tokens.flatMap((token) =>
    token.path && holdsScript(schema, token.path) ? scriptHighlights(text, token) : [token],
  );
