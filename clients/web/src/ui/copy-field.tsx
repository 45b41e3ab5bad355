// Text to copy, and the button that does it.
import { useRef, useState } from "preact/hooks";

interface Props {
  /** Its name, for a screen reader. */
  title: string;
  text: string;
  /** The button's. */
  label: string;
}

export function CopyField({ title, text, label }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    input.current?.select();
    // The clipboard API is missing on a plain-HTTP address.
    setCopied(document.execCommand("copy") ? text : undefined);
  };
  return (
    <>
      <input ref={input} type="text" readOnly value={text} aria-label={title} />
      <button type="button" onClick={copy}>
        {copied === text ? "Copied" : label}
      </button>
    </>
  );
}
