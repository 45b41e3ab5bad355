// The pages, in the order of the menu.
import type { ComponentType } from "preact";
import { allPages, type Api } from "../api/client";
import type { IconName } from "../art/icons";
import { MapPage } from "../pages/map-page";
import { NowPage } from "../pages/now";
import { useQuery } from "../ui/hooks";
import { Loaded, Page } from "../ui/parts";

export interface Place {
  /** The first part of its route. */
  id: IconName;
  title: string;
  /** It is given the rest of the route. */
  page: ComponentType<{ route: string[] }>;
  forReferees?: boolean;
}

export const PLACES: [Place, ...Place[]] = [
  { id: "map", title: "Map", page: MapPage },
  { id: "now", title: "Now", page: NowPage },
];

/** The page at `/`. */
export function Home({ api }: { api: Api; route: string[] }) {
  const campaigns = useQuery(() => allPages(api.campaigns.listCampaigns, (page) => page.campaigns), [api]);
  return (
    <Page title="Campaigns">
      <Loaded query={campaigns}>
        {(list) => list.map(({ id, name }) => <p key={id}><a href={`/${id}`}>{name}</a></p>)}
      </Loaded>
    </Page>
  );
}
