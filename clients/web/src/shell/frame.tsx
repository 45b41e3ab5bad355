// The header and menu around a campaign's pages.
import { useState } from "preact/hooks";
import { FormDialogProvider } from "../forms/form-dialog";
import { OutboxNotices } from "../outbox/notices";
import { Scoreboard } from "../tabletop/scoreboard";
import { HistoryWarning } from "../proof/history-warning";
import { TRIAL_KEY } from "../rules/trial-key";
import { lazy } from "../ui/lazy";
import { tableOf } from "../view/rows";
import { stageOf } from "./awaited";
import { useCampaign } from "./campaign";
import { personOf } from "./identity";
import {
  BackupWarning,
  ConfirmMembersButton,
  SeatRequestsBar,
  usePrefetch,
  WhoDialog,
} from "./later";
import { LookBanner } from "./look-controls";
import { MainArea, SkipLink } from "./main-area";
import { Menu } from "./menu";
import { ROUTES } from "./routes";
import { Notifications } from "./notifications";
import { useSession } from "./session";
import { readStored } from "./storage";
import { WhoButton } from "./who";

const TrialBar = lazy(async () => (await import("../setup/organiser")).TrialBar);

function CampaignNotices() {
  const { api, about, view, campaign } = useCampaign();
  const { seenBy } = useSession();
  const { moved, membersUnconfirmed, caller } = about;
  return (
    <>
      {readStored(TRIAL_KEY) === campaign && !seenBy && <TrialBar />}
      {caller?.id === "owner" && <BackupWarning api={api} />}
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
  const campaign = useCampaign();
  const { about, view, referee, live } = campaign;
  const person = personOf(useSession().about);
  const [askingWho, setAskingWho] = useState(false);
  usePrefetch(live);
  const routes = ROUTES.filter(
    ({ forReferees, listedAs }) =>
      (referee || !forReferees) && (!listedAs || view.pages.includes(listedAs)),
  ).map((each) => ({
    ...each,
    title: (each.titledAs && tableOf(view, each.titledAs)?.title) || each.title,
  }));
  const current = routes.find(({ id }) => id === route[0]) ?? routes[0] ?? ROUTES[0];
  const name = about.campaign?.name ?? "";

  return (
    <>
      <SkipLink />
      {referee && !about.closed && route[0] !== "setup" && <SeatRequestsBar />}
      <div class="frame">
        <header class="masthead">
          <div class="masthead-title">
            <a class="campaign-name" href="/" title="All campaigns">
              {name}
            </a>
            <span class="masthead-turn">{stageOf(campaign)}</span>
          </div>
          <Menu routes={routes} current={current} />
          <WhoButton onClick={() => setAskingWho(true)} />
        </header>
        {askingWho && <WhoDialog onClose={() => setAskingWho(false)} />}
        <div class="above-page">
          <p class="offline" role="status">
            {!live && "The server is out of reach. Reconnecting…"}
          </p>
          <LookBanner />
          <HistoryWarning />
          <CampaignNotices />
          <OutboxNotices />
          <Scoreboard view={view} title="Score" />
        </div>
        <MainArea title={`${current.title} · ${name} · ${person}`} route={route}>
          <FormDialogProvider>
            <current.page route={route.slice(1)} />
          </FormDialogProvider>
        </MainArea>
        {/* The map has a place of its own for news. */}
        {current.id !== "map" && <Notifications key={current.id} />}
      </div>
    </>
  );
}
