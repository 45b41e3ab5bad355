// The page at `/`: the owner's campaigns, and the way to a new one.
import { useEffect, useState } from "preact/hooks";
import type { Campaign } from "@muster/campaign_service_pb";
import { allPages, type Api } from "../api/client";
import { DeleteCampaign } from "../setup/deleting";
import { lazy } from "../ui/lazy";
import { type Query, useQuery } from "../ui/hooks";
import { Loaded, Page } from "../ui/components";
import { href } from "./address";
import { LinkForm, OwnerFrame } from "./sign-in-page";
import { isOpenInvitation, keepToken } from "./sign-in";
import { AskForSeat } from "./sign-in-asking";

const NewCampaign = lazy(async () => (await import("../setup/organiser")).NewCampaign);

interface CampaignsProps {
  api: Api;
  campaigns: Query<Campaign[]>;
  onDeleted: (campaign: string) => void;
}

function Campaigns({ api, campaigns, onDeleted }: CampaignsProps) {
  return (
    <Page
      title="Campaigns"
      tools={
        <a class="button" href={href("new")}>
          Start a new campaign
        </a>
      }
    >
      <Loaded query={campaigns}>
        {(all) => (
          <ul class="campaign-list">
            {all.map(({ id, name }) => (
              <li key={id} class="card">
                <a href={`/${encodeURIComponent(id)}`}>{name}</a>
                <DeleteCampaign
                  api={api}
                  campaign={id}
                  name={name}
                  onDeleted={() => onDeleted(id)}
                />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {campaigns.refusal && <LinkForm />}
    </Page>
  );
}

export function Home({ api, token, route }: { api: Api; token: string; route: string[] }) {
  const [deleted, setDeleted] = useState("");
  const campaigns = useQuery(
    (signal) =>
      allPages(
        (page) => api.campaigns.listCampaigns(page, { signal }),
        (page) => page.campaigns,
      ),
    [api, deleted],
  );
  useEffect(() => campaigns.data && keepToken(), [campaigns.data]);
  if (campaigns.refusal && isOpenInvitation(campaigns.refusal))
    return <AskForSeat {...{ api, token }} campaign="" />;
  return (
    <OwnerFrame>
      {route[0] === "new" || campaigns.data?.length === 0 ? (
        <NewCampaign api={api} />
      ) : (
        <Campaigns {...{ api, campaigns }} onDeleted={setDeleted} />
      )}
    </OwnerFrame>
  );
}
