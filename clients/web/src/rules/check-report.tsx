// What the server found in checking a rules file. Each finding leads to its line.
import { type CheckRulesResponse, RulesProblemKind } from "@muster/file_service_pb";
import { counted, grouped, sentence } from "../ui/text";

export interface Finding {
  title: string;
  /** From 1, or 0 if it is no one line's. */
  line: number;
  text: string;
  commands?: string[];
  /** It may be no mistake. */
  doubt?: boolean;
}

const PROBLEMS: Record<RulesProblemKind, string> = {
  [RulesProblemKind.UNSPECIFIED]: "Problem",
  [RulesProblemKind.EXAMPLE]: "An example fails",
  [RulesProblemKind.SCRIPT]: "A script fails",
  [RulesProblemKind.DEAD_END]: "Dead end",
  [RulesProblemKind.NEVER_POSSIBLE]: "Never possible",
};

/** For a sentence of the server's that has no field for its line. */
export const lineIn = (said: string) => Number(/\bline (\d+)/.exec(said)?.[1] ?? 0);

/** For where the line is shown apart. A hint for the command line goes too. */
export const withoutLine = (said: string) =>
  said.replace(/^[,: ]*(line \d+[:,] )?/, "").replace(/; try `muster .*/, "");

export function findingsOf({ findings, problems }: CheckRulesResponse, file: string): Finding[] {
  // The file has no name that its author knows.
  const unplaced = (said: string) =>
    withoutLine(said.startsWith(file) ? said.slice(file.length) : said);
  return [
    ...(findings?.faults ?? []).map((fault) => ({
      title: "Fault",
      line: fault.row || lineIn(fault.sentence),
      text: unplaced(fault.sentence),
    })),
    ...problems.map((problem) => ({
      title: PROBLEMS[problem.kind],
      line: problem.line,
      text: sentence(unplaced(problem.sentence)),
      commands: problem.commands,
      doubt: problem.kind === RulesProblemKind.NEVER_POSSIBLE,
    })),
    ...(findings?.notes ?? []).map((note) => ({
      title: "Note",
      line: lineIn(note),
      text: sentence(unplaced(note)),
      doubt: true,
    })),
  ];
}

function summaryOf(reply: CheckRulesResponse): string {
  const { findings, problems, examples, seasons, seasonsEnded, commands } = reply;
  const faults = findings?.faults.length ?? 0;
  if (faults > 0) return `${counted(faults, "fault")} in the file, so nothing was played.`;
  const found = problems.length > 0 ? counted(problems.length, "problem") : "No problem";
  return (
    `${found} in ${counted(examples, "example")} and ${counted(seasons, "random season")} ` +
    `(${counted(commands, "command")}; ${grouped(seasonsEnded)} came to an ending).`
  );
}

/** The server puts names in backquotes. */
const withCode = (text: string) =>
  text
    .split(/`([^`]*)`/)
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

/** More commands than this start folded. */
const COMMANDS_SHOWN = 6;

interface Props {
  reply: CheckRulesResponse;
  findings: Finding[];
  /** The text has been edited since. */
  stale: boolean;
  onLine: (line: number) => void;
}

export function CheckReport({ reply, findings, stale, onLine }: Props) {
  const sound = findings.every(({ doubt }) => doubt);
  return (
    <>
      <p role="status">
        <b class={sound ? "check-passed" : "debit"}>{summaryOf(reply)}</b>{" "}
        {stale && <span class="quiet">You have changed the file since.</span>}
      </p>
      <ul class="check-findings">
        {findings.map(({ title, line, text, commands = [], doubt }, index) => {
          const words = (
            <>
              <b>{line > 0 ? `Line ${line}: ${title.toLowerCase()}` : title}</b>{" "}
              <span>{withCode(text)}</span>
            </>
          );
          return (
            <li key={index} class={doubt ? "doubt" : undefined}>
              {line > 0 ? (
                <button type="button" onClick={() => onLine(line)}>
                  {words}
                </button>
              ) : (
                <p>{words}</p>
              )}
              {commands.length > 0 && (
                <details open={commands.length <= COMMANDS_SHOWN}>
                  <summary>To reproduce it: {counted(commands.length, "line")}</summary>
                  <pre>{commands.join("\n")}</pre>
                </details>
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}
