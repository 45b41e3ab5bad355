// A part of the settings that stays folded until it is wanted, or is at fault.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fault } from "./fault";
import { useOpening } from "./fault-notes";

interface Props {
  title: string;
  /** A few words on what it holds now. */
  gist?: string;
  /** The fault, if it lies inside. */
  fault?: Fault;
  /** Its contents are costly, and are made only while it is open. */
  lazy?: boolean;
  children: ComponentChildren;
}

export function Fold({ title, gist, fault, lazy, children }: Props) {
  const [open, setOpen] = useState(false);
  useOpening(fault, () => setOpen(true));
  return (
    <details class="setup-part" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b>{title}</b> {gist && <span class="quiet">{gist}</span>}
      </summary>
      {(open || !lazy) && children}
    </details>
  );
}
