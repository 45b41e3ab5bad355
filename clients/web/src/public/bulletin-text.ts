// The little Markdown that a bulletin is written in: headings, lists, bold and code.

export interface Run {
  style: "plain" | "bold" | "code";
  text: string;
}

export interface Part {
  heading: string;
  lines: Run[][];
}

const unescaped = (text: string) => text.replace(/\\(.)/gu, "$1");

function runsOf(line: string): Run[] {
  const runs = line.matchAll(/\*\*((?:\\.|[^\\*])*)\*\*|`([^`]*)`|((?:\\.|[^\\*`])+)/gu);
  return Array.from(runs, ([, bold, code, plain = ""]): Run => {
    if (code !== undefined) return { style: "code", text: code };
    return { style: bold === undefined ? "plain" : "bold", text: unescaped(bold ?? plain) };
  });
}

/** The first has the bulletin's title. */
export function partsOf(messages: string[]): Part[] {
  const parts: Part[] = [];
  for (const line of messages.join("\n").split("\n").filter(Boolean)) {
    const heading = /^#+ (.*)/.exec(line)?.[1];
    if (heading) parts.push({ heading: unescaped(heading), lines: [] });
    else parts.at(-1)?.lines.push(runsOf(line.replace(/^- /, "")));
  }
  return parts;
}
