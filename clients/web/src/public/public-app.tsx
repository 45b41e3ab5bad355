// A published campaign, for anyone: its standings, map, chronicle and bulletin.
import type { ComponentType } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Page, TableRole } from "@muster/view_pb";
import { connect } from "../api/client";
import { Icon, type IconName } from "../art/icons";
import { OutboxContext, useNewOutbox } from "../outbox/context";
import { href, parseAddress } from "../shell/address";
import { stageOf } from "../shell/awaited";
import { type Campaign, CampaignContext } from "../shell/campaign";
import { MainArea, SkipLink } from "../shell/main-area";
import { Doorway } from "../shell/sign-in-page";
import { Refused } from "../ui/components";
import { tableOf } from "../view/rows";
import { PublicBulletin } from "./public-bulletin";
import { PublicChronicle, PublicMap, PublicStandings } from "./public-pages";
import "./public.css";
import { usePublished } from "./use-published";

interface PublicPage {
  id: string;
  title: string;
  icon: IconName;
  page: ComponentType<{ route: string[] }>;
  shownIn?: (campaign: Campaign) => boolean;
}

const CHRONICLE: PublicPage = {
  id: "chronicle",
  title: "Chronicle",
  icon: "chronicle",
  page: PublicChronicle,
};

const PAGES: PublicPage[] = [
  {
    id: "standings",
    title: "Standings",
    icon: "standings",
    page: PublicStandings,
    shownIn: ({ view }) => !!tableOf(view, TableRole.STANDINGS),
  },
  {
    id: "map",
    title: "Map",
    icon: "map",
    page: PublicMap,
    shownIn: ({ view }) => view.pages.includes(Page.MAP),
  },
  CHRONICLE,
  { id: "bulletin", title: "Bulletin", icon: "briefing", page: PublicBulletin },
];

function useRoute(): string[] {
  const [route, setRoute] = useState(parseAddress(location).route);
  useEffect(() => {
    const moved = () => setRoute(parseAddress(location).route);
    addEventListener("hashchange", moved);
    return () => removeEventListener("hashchange", moved);
  }, []);
  return route;
}

function PublicFrame({ campaign }: { campaign: Campaign }) {
  const route = useRoute();
  const pages = PAGES.filter(({ shownIn }) => shownIn?.(campaign) ?? true);
  const usual = campaign.view.pages.includes(Page.STANDINGS) ? "standings" : "map";
  const current = pages.find(({ id }) => id === (route[0] ?? usual)) ?? pages[0] ?? CHRONICLE;
  const name = campaign.about.campaign?.name;
  return (
    <div class="frame">
      <header class="masthead">
        <SkipLink />
        <div class="masthead-title">
          <span class="campaign-name">{name}</span>
          <span class="masthead-turn">{stageOf(campaign)}</span>
        </div>
        <nav class="menu" aria-label="Pages">
          {pages.map(({ id, title, icon }) => (
            <a key={id} href={href(id)} aria-current={id === current.id ? "page" : undefined}>
              <Icon name={icon} />
              {title}
            </a>
          ))}
        </nav>
      </header>
      <div class="above-page">
        <p class="offline" role="status">
          {!campaign.live && "The server is out of reach. Reconnecting…"}
        </p>
      </div>
      <MainArea title={`${current.title} · ${name}`} route={route}>
        <current.page route={route.slice(1)} />
      </MainArea>
    </div>
  );
}

/** It is no secret, and opens a campaign only while that is published. */
const publicToken = (campaign: string) => `public:${encodeURIComponent(campaign)}`;

export function PublicApp({ campaign: id }: { campaign: string }) {
  const api = useMemo(() => connect(publicToken(id)), [id]);
  const outbox = useNewOutbox(api, undefined);
  const { campaign, refusal } = usePublished(api, id);
  if (refusal) {
    return (
      <Doorway title="Nothing to show">
        <Refused refusal={refusal} />
      </Doorway>
    );
  }
  if (!campaign) return <p class="loading">Unrolling the map…</p>;
  return (
    <OutboxContext.Provider value={outbox}>
      <CampaignContext.Provider value={campaign}>
        <PublicFrame campaign={campaign} />
      </CampaignContext.Provider>
    </OutboxContext.Provider>
  );
}
