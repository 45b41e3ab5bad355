// The page at `/`: the campaigns of every link that is held, and the owner's tools.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Campaign } from "@muster/campaign_service_pb";
import { allPages, type Api } from "../api/client";
import { OutboxNotices } from "../outbox/notices";
import { BackupWarning } from "../setup/daily-backups";
import { DeleteCampaign } from "../setup/deleting";
import { lazy } from "../ui/lazy";
import { useQuery } from "../ui/hooks";
import { Page, Refused, Section } from "../ui/components";
import { useFirstFew } from "../ui/long-list";
import { useReadings } from "../ui/use-readings";
import { href } from "./address";
import { CampaignCard } from "./home-card";
import "./home.css";
import { isEnded, isKnownOwner, isOwner, noteHolder, noteOwner, OWNER } from "./identity";
import { ForgetButton } from "./link-list";
import { MainArea, SkipLink } from "./main-area";
import { LinkForm, Preferences, SignInPage } from "./sign-in-page";
import { isOpenInvitation, keepToken, leaveRoot } from "./sign-in";
import { AskForSeat } from "./sign-in-asking";
import { everyLink, forgetTokensOf, linkOf, markEnded } from "./tokens";

const NewCampaign = lazy(async () => (await import("../setup/organiser")).NewCampaign);
const ServerTools = lazy(async () => (await import("../setup/organiser")).ServerTools);

/** Each card that is shown has the server open its campaign. */
const CARDS_AT_FIRST = 24;

interface FrameProps {
  title: string;
  route: string[];
  owner?: boolean;
  children: ComponentChildren;
}

function HomeFrame({ title, route, owner, children }: FrameProps) {
  return (
    <div class="frame owner-frame">
      <header class="masthead">
        <SkipLink />
        <a class="campaign-name" href="/">
          Muster
        </a>
        <Preferences />
        {owner && <span class="masthead-member">{OWNER}</span>}
      </header>
      <div class="above-page">
        <OutboxNotices />
      </div>
      <MainArea {...{ title, route }}>{children}</MainArea>
    </div>
  );
}

interface ListProps {
  /** Every campaign of the server, for its owner. */
  served?: Campaign[];
  /** What else a served campaign's card holds. */
  toolsOf?: (campaign: Campaign) => ComponentChildren;
}

/** Those in which a member's link is held come first. */
function CampaignList({ served = [], toolsOf }: ListProps) {
  const readings = useReadings();
  const names = new Map<string, string | undefined>();
  for (const { campaign, campaignName } of everyLink())
    if (campaign) names.set(campaign, campaignName ?? names.get(campaign));
  for (const { id, name } of served) names.set(id, name);
  const { shown, more } = useFirstFew([...names], CARDS_AT_FIRST);
  if (names.size === 0) return <p class="empty">There are no campaigns here yet.</p>;
  return (
    <>
      <ul class="campaign-list">
        {shown.map(([id, name]) => (
          <CampaignCard key={id} {...{ id, name, readings }}>
            {served.filter((campaign) => campaign.id === id).map((campaign) => toolsOf?.(campaign))}
          </CampaignCard>
        ))}
      </ul>
      {more}
    </>
  );
}

function AddLink() {
  return (
    <Section title="Add a link">
      <LinkForm />
    </Section>
  );
}

/** For a browser that holds members' links, and not the owner's. */
export function MembersHome() {
  return (
    <HomeFrame title="Your campaigns" route={[]}>
      <Page title="Your campaigns">
        <div class="home">
          <CampaignList />
          <AddLink />
        </div>
      </Page>
    </HomeFrame>
  );
}

/** The server's campaigns if the token is the owner's, and otherwise nothing: the page moves on. */
async function readAsOwner(api: Api, token: string, signal: AbortSignal) {
  const served = await allPages(
    (page) => api.campaigns.listCampaigns(page, { signal }),
    (page) => page.campaigns,
  );
  // A member's list holds just their own campaign.
  const own =
    served.length === 1 &&
    !isKnownOwner(token) &&
    (await api.campaigns.getCampaign({ campaign: served[0]?.id }, { signal }));
  if (own && !isOwner(own)) {
    noteHolder(token, own);
    return leaveRoot(own.campaign?.id ?? "");
  }
  keepToken(token);
  noteOwner(token);
  return served;
}

/** For the token that is in use at the root. */
export function Home({ api, token, route }: { api: Api; token: string; route: string[] }) {
  const [deleted, setDeleted] = useState(0);
  const { data: served, refusal } = useQuery(
    (signal) => readAsOwner(api, token, signal),
    [api, token, deleted],
  );
  useEffect(() => {
    if (refusal && isEnded(refusal)) markEnded(token);
  }, [refusal, token]);
  if (refusal && isOpenInvitation(refusal)) return <AskForSeat {...{ api, token }} campaign="" />;
  const link = linkOf(token);
  if (refusal) {
    return (
      <SignInPage refused={token}>
        <Refused refusal={refusal} />
        {link && !link.untried && isEnded(refusal) && <ForgetButton link={link} />}
      </SignInPage>
    );
  }
  if (!served) return <p class="loading">Reading the ledger…</p>;

  if (route[0] === "new" || (served.length === 0 && route[0] !== "campaigns")) {
    return (
      <HomeFrame owner title="A new campaign" route={route}>
        {served.length === 0 && (
          <p class="home-aside">
            Moving from another server? <a href={href("campaigns")}>Bring a campaign here</a>
          </p>
        )}
        <NewCampaign api={api} token={token} />
      </HomeFrame>
    );
  }
  const toolsOf = ({ id, name }: Campaign) => (
    <DeleteCampaign
      key={id}
      {...{ api, name }}
      campaign={id}
      onDeleted={() => {
        forgetTokensOf(id);
        setDeleted(deleted + 1);
      }}
    />
  );
  const start = (
    <a class="button" href={href("new")}>
      Start a new campaign
    </a>
  );
  return (
    <HomeFrame owner title="Campaigns" route={route}>
      <Page title="Campaigns" tools={start}>
        <div class="home">
          <BackupWarning api={api} />
          <CampaignList {...{ served, toolsOf }} />
          <ServerTools api={api} />
          <AddLink />
          {link && (
            <div class="held-link">
              <p>This browser holds the owner's token, which opens every campaign.</p>
              <ForgetButton link={link} />
            </div>
          )}
        </div>
      </Page>
    </HomeFrame>
  );
}
