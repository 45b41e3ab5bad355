// The menu of pages. On a phone it is a bar, with the rest behind More.
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../art/icons";
import { href } from "./address";
import { awaitingCaller } from "./awaited";
import { useCampaign } from "./campaign";
import type { Route } from "./routes";
import { Preferences } from "./sign-in-page";

/** How many pages a phone's bar has room for. */
const IN_THE_BAR = 4;

export function Menu({ routes, current }: { routes: Route[]; current: Route }) {
  const campaign = useCampaign();
  const [open, setOpen] = useState(false);
  const menu = useRef<HTMLElement>(null);
  const more = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    if (!open) return;
    const closing = new AbortController();
    const { signal } = closing;
    const leave = ({ target }: Event) => menu.current?.contains(target as Node) || setOpen(false);
    addEventListener("pointerdown", leave, { signal });
    addEventListener("focusin", leave, { signal });
    return () => closing.abort();
  }, [open]);
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key !== "Escape" || !open) return;
    setOpen(false);
    more.current?.focus();
  };

  const awaitedOn = routes.some(({ id }) => id === "standings") ? "standings" : "now";
  const counts: Partial<Record<Route["id"], [number, string]>> = {
    [awaitedOn]: [awaitingCaller(campaign).length, "awaiting you"],
    disputes: [Number(campaign.about.openDisputeCount), "open"],
  };
  const link = ({ id, title }: Route) => {
    const [count = 0, what] = counts[id] ?? [];
    return (
      <a
        key={id}
        href={href(id)}
        aria-current={id === current.id ? "page" : undefined}
        title={count > 0 ? `${count} ${what}` : undefined}
        onClick={() => setOpen(false)}
      >
        <Icon name={id} />
        {title}
        {count > 0 && (
          <i class="menu-count" aria-hidden="true">
            {count}
          </i>
        )}
      </a>
    );
  };
  return (
    <nav ref={menu} class="menu" aria-label="Pages" onKeyDown={onKeyDown}>
      {routes.slice(0, IN_THE_BAR).map(link)}
      <button
        ref={more}
        type="button"
        class={routes.indexOf(current) < IN_THE_BAR ? "menu-more" : "menu-more current"}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name="more" />
        More
      </button>
      <div class={open ? "menu-rest open" : "menu-rest"} onClick={() => setOpen(false)}>
        {routes.slice(IN_THE_BAR).map(link)}
        <Preferences />
      </div>
    </nav>
  );
}
