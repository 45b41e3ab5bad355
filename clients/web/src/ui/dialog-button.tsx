// A button that opens a dialog of its own.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "./components";

interface Props {
  label: string;
  /** The dialog's, if it is not the label. */
  title?: string;
  wide?: boolean;
  children: (close: () => void) => ComponentChildren;
}

export function DialogButton({ label, title = label, wide, children }: Props) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Dialog title={title} wide={wide} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}
