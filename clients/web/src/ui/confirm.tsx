// Something to read, and the button that agrees to it. A double tap or a second Enter does not press it.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** Longer than the gap in a double tap, and shorter than reading a sentence. */
const PAUSE_MS = 500;

/** False for a moment at first, and again whenever `shown` changes. */
export function useHasPaused(shown?: unknown): boolean {
  const [paused, setPaused] = useState<{ on: unknown }>();
  useEffect(() => {
    const timer = setTimeout(() => setPaused({ on: shown }), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      setPaused(undefined);
    };
  }, [shown]);
  return !!paused && Object.is(paused.on, shown);
}

interface ReviewProps {
  title: string;
  class?: string;
  /** It takes the focus again when this changes. */
  shown?: unknown;
  children: ComponentChildren;
}

/** A preview or a question. It takes the focus as it appears, so Enter has nothing to press. */
export function Review({ title, class: look = "stack", shown, children }: ReviewProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current?.focus({ preventScroll: true }), [shown]);
  return (
    <div ref={element} class={`review ${look}`} role="group" aria-label={title} tabIndex={-1}>
      {children}
    </div>
  );
}

interface ButtonProps {
  /** What it agrees to. It waits again when this changes. */
  shown?: unknown;
  busy?: boolean;
  class?: string;
  onConfirm: () => void;
  children: ComponentChildren;
}

/** It is no submit button, so Enter in a field never presses it. It is deaf for a moment after it appears. */
export function ConfirmButton({
  shown,
  busy,
  class: look = "primary",
  onConfirm,
  children,
}: ButtonProps) {
  const ready = useHasPaused(shown) && !busy;
  return (
    <button
      type="button"
      class={look}
      aria-disabled={!ready}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      onClick={({ currentTarget: { form } }) =>
        ready && (form?.reportValidity() ?? true) && onConfirm()
      }
    >
      {children}
    </button>
  );
}
