// A whole rules file as text, with its tools: open, download, check and try.
import { useEffect, useRef, useState } from "preact/hooks";
import type { CheckRulesResponse } from "@muster/file_service_pb";
import type { Setting } from "@muster/settings_schema_pb";
import type { Api } from "../api/client";
import { save, type Upload, uploadsOf } from "../api/files";
import { refusalOf } from "../api/refusal";
import { EncodingPicker } from "../files/encoding-picker";
import { Refused } from "../ui/components";
import { useAction } from "../ui/hooks";
import { lazy } from "../ui/lazy";
import { idFor } from "../ui/text";
import { CheckReport, type Finding, findingsOf, lineIn } from "./check-report";
import type { CodeEditorProps } from "./code-editor";
import { startTrial } from "./trial";
import "./rules.css";

const CodeEditor = lazy(async () => (await import("./code-editor")).CodeEditor);

const NO_LINES: number[] = [];
const MOST_BYTES = 4 << 20;

export const fileOf = (text: string) => ({
  name: "rules.toml",
  content: new TextEncoder().encode(text),
});

/** Nothing, if it is not text in its encoding. */
function textIn({ content, encoding }: Upload): string | undefined {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[content.subarray(0, 2).join()];
  try {
    const decoder = new TextDecoder(encoding ?? marked ?? "utf-8", { fatal: true });
    return decoder.decode(content).replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}

interface Checked {
  text: string;
  reply: CheckRulesResponse;
  findings: Finding[];
  faulty: number[];
}

interface Props {
  api: Api;
  /** The campaign whose rules these are, once it has begun. */
  campaign?: string;
  /** Its name, or the one that it will have. */
  name: string;
  /** The reader is the server's owner, who alone can start a trial. */
  owner: boolean;
  schema: Setting[];
  text: string;
  onText: (text: string) => void;
  /** A line to go to. It is a new object each time. */
  sought?: { line: number };
  /** Is told of each file that is opened. `opened` says whether it has become the text. */
  onOpening?: (name: string, opened: Promise<boolean>) => void;
}

export function RulesEditor(props: Props) {
  const { api, campaign, name, owner, schema, text, onText, onOpening } = props;
  const [checked, setChecked] = useState<Checked>();
  const [sought, setSought] = useState<CodeEditorProps["sought"]>();
  const [undecoded, setUndecoded] = useState<Upload>();
  const [doing, setDoing] = useState("");
  const action = useAction();
  const picker = useRef<HTMLInputElement>(null);
  const report = useRef<HTMLDivElement>(null);
  useEffect(() => setSought(props.sought), [props.sought]);
  useEffect(() => {
    if (doing) report.current?.scrollIntoView({ block: "nearest" });
  }, [doing, action.busy]);

  const run = (what: string, work: () => Promise<unknown>) =>
    action.run(() => {
      setDoing(what);
      return work();
    });
  const check = async (seasons?: number) => {
    const file = fileOf(text);
    const reply = await api.files.checkRules({ file, campaign, seasons });
    const findings = findingsOf(reply, file.name);
    const faulty = findings.flatMap(({ line }) => line || []);
    setChecked({ text, reply, findings, faulty });
    return reply;
  };
  const tryOut = async () => {
    if (!owner)
      throw new Error(
        "a trial needs the owner of this server, who alone can start and delete campaigns. Download the file and send it to them, or check it here",
      );
    try {
      await startTrial(api, name, text);
    } catch (error) {
      // The check lists every fault, each with the way to its line.
      const placed = lineIn(refusalOf(error).sentence) > 0;
      if (!placed || !(await check(0)).findings?.faults.length) throw error;
    }
  };
  const open = (file: Upload) => {
    const opened = textIn(file);
    setUndecoded(opened === undefined ? file : undefined);
    if (opened === undefined) return false;
    setChecked(undefined);
    setDoing("");
    onText(opened);
    return true;
  };
  const openDecoded = (file: Upload) => {
    const opened = open(file);
    onOpening?.(file.name, Promise.resolve(opened));
  };
  const read = async (file: File) => {
    if (file.size > MOST_BYTES)
      throw new Error("that file is over 4 MB, which is too large for a rules file");
    return (await uploadsOf([file])).every(open);
  };
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    // So that the same file, once mended, can be picked again.
    input.value = "";
    if (!file) return;
    run("Reading the file…", () => {
      const opened = read(file);
      onOpening?.(file.name, opened);
      return opened;
    });
  };

  return (
    <div class="rules-editor">
      <div class="row rules-tools">
        <button
          type="button"
          class="primary"
          aria-disabled={action.busy}
          onClick={() => run("Playing the examples and some random seasons…", check)}
        >
          Check
        </button>
        <button
          type="button"
          aria-disabled={action.busy}
          onClick={() => run("Starting a trial…", tryOut)}
        >
          Play a trial
        </button>
        <button
          type="button"
          aria-disabled={action.busy}
          onClick={() => action.busy || picker.current?.click()}
        >
          Open…
        </button>
        <input
          ref={picker}
          type="file"
          accept=".toml,.txt"
          aria-label="Open a rules file"
          hidden
          onChange={pick}
        />
        <button
          type="button"
          onClick={() => save(new Blob([text]), `${idFor(name || "rules", [])}.toml`)}
        >
          Download
        </button>
      </div>
      <CodeEditor {...{ text, onText, schema, sought }} faulty={checked?.faulty ?? NO_LINES} />
      <div ref={report} class="stack rules-report" role="region" aria-label="The check">
        {undecoded && <EncodingPicker file={undecoded} onPick={openDecoded} />}
        {action.busy ? <p role="status">{doing}</p> : <Refused refusal={action.refusal} />}
        {checked && !action.busy && (
          <CheckReport
            {...checked}
            stale={checked.text !== text}
            onLine={(line) => setSought({ line, marked: true })}
          />
        )}
        {!checked && !action.busy && (
          <p class="quiet">
            <b>Check</b> finds mistakes by their lines, and plays the file's examples and some
            random seasons.{" "}
            {owner ? (
              <>
                <b>Play a trial</b> starts a throwaway campaign, in which you play every seat.
              </>
            ) : (
              "A trial campaign needs the server's owner."
            )}{" "}
            This browser keeps your draft.
          </p>
        )}
      </div>
    </div>
  );
}
