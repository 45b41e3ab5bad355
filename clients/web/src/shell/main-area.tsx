// The part of the frame that holds the page, and the ways that the keyboard reaches it.
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** A button, since an address's fragment is a route or a token. */
export function SkipLink() {
  return (
    <button type="button" class="skip-link" onClick={() => document.querySelector("main")?.focus()}>
      Skip to the page
    </button>
  );
}

/** Until a page has been shown, the focus is where the browser put it: before the skip link. */
let hasShownPage = false;

interface Props {
  /** For the browser's tab. */
  title: string;
  route: string[];
  children: ComponentChildren;
}

/** It takes the focus when the page changes, or the person does. */
export function MainArea({ title, route, children }: Props) {
  const main = useRef<HTMLElement>(null);
  const path = route.join("/");
  useEffect(() => {
    document.title = `${title} · Muster`;
  }, [title]);
  useEffect(() => {
    // A page may change its own address, as a search does.
    if (main.current?.querySelector("input:focus, select:focus, textarea:focus")) return;
    main.current?.scrollTo(0, 0);
    if (hasShownPage) main.current?.focus();
    hasShownPage = true;
  }, [path]);
  return (
    <main ref={main} tabIndex={0}>
      {children}
    </main>
  );
}
