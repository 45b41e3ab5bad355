// How one text of several lines differs from another, such as a script.

export interface Line {
  sign: "−" | "+" | "";
  text: string;
}

/** The lines of both, in order. Those that both have are found by their longest common run. */
export function comparedLines(before: string, after: string): Line[] {
  const [was = [], now = []] = [before, after].map((text) =>
    text ? text.trimEnd().split("\n") : [],
  );
  // common[i][j] is how many lines `was` from i and `now` from j share.
  const common = was.map(() => new Uint16Array(now.length));
  const shared = (i: number, j: number) => common[i]?.[j] ?? 0;
  for (const [i, row] of [...common.entries()].reverse())
    for (let j = now.length - 1; j >= 0; j--)
      row[j] =
        was[i] === now[j] ? shared(i + 1, j + 1) + 1 : Math.max(shared(i + 1, j), shared(i, j + 1));

  const lines: Line[] = [];
  for (let i = 0, j = 0; i < was.length || j < now.length;) {
    const gone = i < was.length && shared(i + 1, j) >= shared(i, j + 1);
    const sign = was[i] === now[j] ? "" : gone ? "−" : "+";
    lines.push({ sign, text: (sign === "+" ? now[j] : was[i]) ?? "" });
    if (sign !== "+") i++;
    if (sign !== "−") j++;
  }
  return lines;
}

const CONTEXT_LINES = 2;

export function LineChanges({ before, after }: { before: string; after: string }) {
  const lines = comparedLines(before, after);
  const isNear = (index: number) =>
    lines
      .slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1)
      .some(({ sign }) => sign);
  return (
    <div class="line-changes">
      {lines.map(({ sign, text }, index) => {
        if (!isNear(index)) return (index === 0 || isNear(index - 1)) && <span key={index}>…</span>;
        const Tag = sign === "+" ? "ins" : sign ? "del" : "span";
        return <Tag key={index}>{`${sign || " "} ${text}`}</Tag>;
      })}
    </div>
  );
}
