// The part of a dialog that stays in sight at its foot.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** However tall it grows, a control that takes the focus is scrolled clear of it. */
export function DialogFoot({ children }: { children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const foot = element.current;
    const dialog = foot?.closest("dialog");
    if (!foot || !dialog) return;
    const observer = new ResizeObserver(() =>
      dialog.style.setProperty("--foot", `${foot.offsetHeight}px`),
    );
    observer.observe(foot);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={element} class="dialog-foot">
      {children}
    </div>
  );
}
