// The header and menu around a campaign's pages.
import { useEffect, useRef, useState } from "preact/hooks";
import { SeatLabel } from "../art/emblems";
import { Icon } from "../art/icons";
import { FormDialogProvider } from "../forms/form-dialog";
import { OutboxNotices } from "../outbox/notices";
import { Scoreboard } from "../tabletop/scoreboard";
import { ConfirmMembersButton } from "../setup/confirm-members";
import { RenameMemberDialog } from "../setup/renaming";
import { owedBy } from "../now/waiting";
import { HistoryWarning } from "../proof/history-warning";
import { TRIAL_KEY } from "../rules/trial-key";
import { lazy } from "../ui/lazy";
import { seatName, titled } from "../ui/text";
import { tableOf } from "../view/rows";
import { turnName } from "../view/turns";
import { href } from "./address";
import { useCampaign } from "./campaign";
import { Preferences } from "./sign-in-page";
import { type Route, ROUTES } from "./routes";
import { Notifications } from "./notifications";
import { readStored } from "./storage";

const TrialBar = lazy(async () => (await import("../setup/organiser")).TrialBar);

/** How many pages a phone's bar has room for. */
const IN_THE_BAR = 4;

function Menu({ routes, current }: { routes: Route[]; current: Route }) {
  const campaign = useCampaign();
  const [open, setOpen] = useState(false);
  const counts: Partial<Record<Route["id"], number>> = {
    [routes.some(({ id }) => id === "standings") ? "standings" : "now"]: owedBy(campaign).length,
    disputes: Number(campaign.about.openDisputeCount),
  };
  const link = ({ id, title }: Route) => (
    <a key={id} href={href(id)} aria-current={id === current.id ? "page" : undefined}>
      <Icon name={id} />
      {title}
      {!!counts[id] && (
        <i class="menu-count" aria-hidden="true">
          {counts[id]}
        </i>
      )}
    </a>
  );
  return (
    <nav class="menu" aria-label="Pages">
      {routes.slice(0, IN_THE_BAR).map(link)}
      <button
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

/** Who is signed in. A member presses it to change their name. */
function SignedIn({ onRename }: { onRename: () => void }) {
  const { about, view, referee, seat } = useCampaign();
  const role = referee ? "Referee" : "Spectator";
  const { id, name } = about.caller ?? {};
  const who = (
    <>
      {seat ? <SeatLabel seats={view.seats} seat={seat} /> : role}
      {name && name !== (seat ? seatName(view.seats, seat) : role) && <small>{name}</small>}
    </>
  );
  return id === "owner" || about.closed ? (
    <span class="masthead-member">{who}</span>
  ) : (
    <button type="button" class="masthead-member" title="Change your name" onClick={onRename}>
      {who}
    </button>
  );
}

function CampaignNotices() {
  const { about, view, campaign } = useCampaign();
  const { moved, membersUnconfirmed, caller } = about;
  return (
    <>
      {readStored(TRIAL_KEY) === campaign && <TrialBar />}
      {caller?.seat && !view.seats.some(({ id }) => id === caller.seat) && (
        <p class="notice">A correction has taken your seat away. A referee can give it back.</p>
      )}
      {moved && (
        <p class="notice">
          This campaign has moved, and nothing here changes any more. Ask your referee for your new
          link.
        </p>
      )}
      {membersUnconfirmed && (
        <div class="notice row">
          <p>
            This campaign was restored from a backup. Its members' links wait until the server's
            owner confirms them.
          </p>
          {caller?.id === "owner" && <ConfirmMembersButton />}
        </div>
      )}
    </>
  );
}

export function Frame({ route }: { route: string[] }) {
  const { about, view, referee, live } = useCampaign();
  const [renaming, setRenaming] = useState(false);
  const routes = ROUTES.filter(
    ({ forReferees, listedAs }) =>
      (referee || !forReferees) && (!listedAs || view.pages.includes(listedAs)),
  ).map((each) => ({
    ...each,
    title: (each.titledAs && tableOf(view, each.titledAs)?.title) || each.title,
  }));
  const current = routes.find(({ id }) => id === route[0]) ?? routes[0] ?? ROUTES[0];
  const name = about.campaign?.name ?? "";
  const stage = about.moved
    ? "Moved"
    : about.closed
      ? "Closed"
      : titled(view.ended ? "ended" : view.phase);
  const main = useRef<HTMLElement>(null);
  const path = route.join("/");

  useEffect(() => {
    document.title = `${current.title} · ${name} · Muster`;
  }, [current.title, name]);
  useEffect(() => {
    main.current?.scrollTo(0, 0);
    if (path) main.current?.focus();
  }, [path]);

  return (
    <div class="frame">
      <header class="masthead">
        <div class="masthead-title">
          {about.caller?.id === "owner" ? (
            <a class="campaign-name" href="/" title="All campaigns">
              {name}
            </a>
          ) : (
            <span class="campaign-name">{name}</span>
          )}
          <span class="masthead-turn">
            {turnName(view)}
            {stage && (view.turn > 0 || about.closed) && ` · ${stage}`}
          </span>
        </div>
        <Menu routes={routes} current={current} />
        <SignedIn onRename={() => setRenaming(true)} />
      </header>
      {renaming && about.caller && (
        <RenameMemberDialog member={about.caller} onClose={() => setRenaming(false)} />
      )}
      <div class="above-page">
        <p class="offline" role="status">
          {!live && "The server is out of reach. Reconnecting…"}
        </p>
        <HistoryWarning />
        <CampaignNotices />
        <OutboxNotices />
        <Scoreboard view={view} title="Score" />
      </div>
      <main ref={main} tabIndex={0}>
        <FormDialogProvider>
          <current.page route={route.slice(1)} />
        </FormDialogProvider>
      </main>
      {/* The map has a place of its own for news. */}
      {current.id !== "map" && <Notifications key={current.id} />}
    </div>
  );
}
