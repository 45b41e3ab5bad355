// Back closes a dialog. Each open dialog has an entry in the browser's history, at the page's own address.
import { useLayoutEffect, useRef } from "preact/hooks";

interface DialogEntry {
  /** How many dialogs were open. */
  dialogs: number;
  address: string;
}

/** How to close each open dialog, the topmost last. */
const open: { current: () => void }[] = [];
/** The page has asked to go back, and the browser has not yet done so. */
let goingBack = false;
/** Another document is being fetched, and going back would cancel that. */
let leaving = false;

/** How many dialogs the present entry stands for. */
function entered(): number {
  const state = history.state as Partial<DialogEntry> | null;
  return state?.address === location.href ? (state.dialogs ?? 0) : 0;
}

function matchHistory() {
  if (goingBack || leaving) return;
  for (let dialogs = entered() + 1; dialogs <= open.length; dialogs++)
    history.pushState({ dialogs, address: location.href } satisfies DialogEntry, "");
  if (entered() === open.length) return;
  goingBack = true;
  history.go(open.length - entered());
}

/** Whatever closed a dialog may be about to open another, or go to another page. */
const matchHistorySoon = () => void setTimeout(matchHistory);

function closeAbove(count: number) {
  for (const close of open.slice(count).reverse()) close.current();
}

/** To be called once. It also skips an entry whose dialog has gone, as after a reload. */
export function startBack() {
  addEventListener("popstate", () => {
    if (!goingBack) closeAbove(entered());
    goingBack = leaving = false;
    matchHistorySoon();
  });
  addEventListener("beforeunload", () => (leaving = true));
  addEventListener("pageshow", () => {
    goingBack = leaving = false;
    matchHistorySoon();
  });
}

export function useClosedByBack(onClose: () => void) {
  const close = useRef(onClose);
  close.current = onClose;
  useLayoutEffect(() => {
    open.push(close);
    leaving = false;
    matchHistory();
    return () => {
      open.splice(open.indexOf(close), 1);
      matchHistorySoon();
    };
  }, []);
}

/** For a click in a dialog. A link to one of the client's pages takes the place of the dialog's entry. */
export function followLink(event: MouseEvent) {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#/"]:not([target])');
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || elsewhere || event.defaultPrevented || entered() === 0) return;
  event.preventDefault();
  if (link.href === location.href) closeAbove(0);
  else location.replace(link.href);
}
