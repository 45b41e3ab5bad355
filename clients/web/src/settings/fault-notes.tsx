// Showing a refusal of the settings: at its control, and beside the button that it holds up.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import type { Setting } from "@muster/settings_schema_pb";
import { Refused } from "../ui/components";
import type { Query } from "../ui/hooks";
import { type Fault, faultOf, liesAt } from "./fault";
import type { Path, TomlTable } from "./toml";

/** Long enough that a drag asks once, when it ends. */
export const CHECK_AFTER_MS = 250;

export const FAULT_ID = "setting-fault";

export interface Verdict {
  refusal?: Refusal;
  fault?: Fault;
  seek: () => void;
}

/** A refusal stays until the next answer, so that nothing moves under a finger as a control is left. */
export function useVerdict(schema: Setting[], settings: TomlTable, check: Query<unknown>): Verdict {
  const last = useRef<Refusal>();
  const [sought, setSought] = useState<{ refusal?: Refusal }>({});
  if (!check.loading) last.current = check.refusal;
  const refusal = last.current;
  const fault = refusal && faultOf(schema, settings, refusal);
  return {
    refusal,
    fault: fault && { ...fault, sought: sought.refusal === refusal ? sought : undefined },
    seek: () => setSought({ refusal }),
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
    const timer = setTimeout(() => note.current?.scrollIntoView({ block: "center" }), 50);
    return () => clearTimeout(timer);
  }, [fault?.sought]);
  if (!liesAt(fault, path)) return null;
  return (
    <p ref={note} id={FAULT_ID} class="refusal">
      {fault?.text}
    </p>
  );
}

export function VerdictRefusal({ refusal, fault, seek }: Verdict) {
  if (!fault) {
    const sentence = refusal?.sentence.replace(`${refusal.field}: `, "") ?? "";
    return <Refused refusal={refusal && { ...refusal, sentence }} />;
  }
  return (
    <p class="refusal" role="alert">
      <button type="button" class="link" title="Show it" onClick={seek}>
        {fault.where.join(" › ")}
      </button>{" "}
      <span>{fault.text}</span>
    </p>
  );
}
