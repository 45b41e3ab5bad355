// Showing a refusal of the settings: at its control, and beside the button that it holds up.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import type { Query } from "../ui/hooks";
import { differences } from "./changes";
import type { Editing } from "./editing";
import { type Fault, faultOf, isAboutRules, liesAt, plainText } from "./fault";
import { listed } from "./names";
import type { Path, TomlTable } from "./toml";

/** Long enough that a drag asks once, when it ends. */
export const CHECK_AFTER_MS = 250;

export const FAULT_ID = "setting-fault";

const NEEDED_BY_RULES = "The actions or scripts in the rules file do not work with these settings.";
const FAULTY_RULES = "The rules file has a fault that the forms cannot show.";

export interface Verdict {
  refusal?: Refusal;
  /** The refusal, in the words of the forms. */
  text?: string;
  fault?: Fault;
  /** It lies in a part of the file that has no controls. */
  inRules?: boolean;
  seek: () => void;
  /** Goes back to the settings that the server last accepted. It is offered where no control may mend the fault. */
  undo?: () => void;
}

/** A refusal stays until the next answer, so that nothing moves under a finger as a control is left. */
export function useVerdict(editing: Omit<Editing, "fault">, check: Query<unknown>): Verdict {
  const { schema, preset, begun, settings, onChange } = editing;
  const last = useRef<{ refusal?: Refusal; accepted?: TomlTable; preset?: TomlTable }>({}).current;
  const [sought, setSought] = useState<{ refusal?: Refusal }>({});
  if (last.preset !== preset) Object.assign(last, { preset, accepted: begun ? preset : undefined });
  if (!check.loading) last.refusal = check.refusal;
  if (!check.loading && !check.refusal) last.accepted = settings;
  const { refusal, accepted = settings } = last;
  const seek = () => setSought({ refusal });
  if (!refusal) return { seek };

  const inRules = isAboutRules(schema, refusal);
  const since = differences(schema, accepted, settings);
  const named = faultOf(schema, settings, refusal);
  const ofRules = since.length > 0 ? NEEDED_BY_RULES : FAULTY_RULES;
  const text = named?.text ?? (inRules ? ofRules : plainText(schema, settings, refusal));
  // A refusal of the settings that names no control is about what has just been changed.
  const blamed = inRules || refusal.reason.includes("SETTING") ? since[0] : undefined;
  const fault = named ?? (blamed && { path: blamed.path, where: [blamed.setting.title], text });
  const titles = listed(since.map(({ setting }) => setting.title));
  const undo = () => confirm(`Undo your latest changes to ${titles}?`) && onChange(accepted);
  return {
    refusal,
    text,
    inRules,
    fault: fault && {
      ...fault,
      sought: sought.refusal === refusal ? sought : undefined,
      rechecking: check.loading,
    },
    seek,
    undo: fault && since.length > 0 && (begun || !named) ? undo : undefined,
  };
}

/** Calls `open` when a fault comes, moves or is sought. In between, people may close what they like. */
export function useOpening(fault: Fault | undefined, open: () => void) {
  const path = fault?.path.join(".");
  // eslint-disable-next-line react-hooks/exhaustive-deps -- `open` is new at every render
  useEffect(() => void (path && open()), [path, fault?.sought]);
}

export function FaultNote({ fault, path }: { fault: Fault | undefined; path: Path }) {
  const note = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (!fault?.sought) return;
    // The folds around it open first.
    const timer = setTimeout(() => {
      const control = note.current?.parentElement?.querySelector<HTMLElement>("[aria-invalid]");
      (control ?? note.current)?.focus({ preventScroll: true });
      note.current?.scrollIntoView({ block: "center" });
    }, 50);
    return () => clearTimeout(timer);
  }, [fault?.sought]);
  if (!liesAt(fault, path)) return null;
  return (
    <p ref={note} id={FAULT_ID} class="refusal" tabIndex={-1}>
      {fault?.text}
    </p>
  );
}

/** `children` are further ways out. */
export function VerdictRefusal(props: Verdict & { children?: ComponentChildren }) {
  const { text, fault, seek, undo, children } = props;
  return (
    <p class="refusal" role="alert">
      {fault && (
        <button type="button" class="link" title="Show it" onClick={seek}>
          {fault.where.join(" › ")}
        </button>
      )}{" "}
      <span>{text}</span>{" "}
      {undo && (
        <button type="button" class="link" onClick={undo}>
          Undo the change
        </button>
      )}{" "}
      {children}
    </p>
  );
}
