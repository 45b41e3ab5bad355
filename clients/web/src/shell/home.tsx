// The page at `/`: the owner's campaigns, and the way to a new one.
import { useEffect, useState } from "preact/hooks";
import { allPages, type Api } from "../api/client";
import { DeleteCampaign } from "../setup/deleting";
import { NewCampaign } from "../setup/new-campaign";
import { useQuery } from "../ui/hooks";
import { Loaded, Page } from "../ui/components";
import { href } from "./address";
import { LinkForm } from "./sign-in-page";
import { keepToken } from "./sign-in";

export function Home({ api, route }: { api: Api; route: string[] }) {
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
  if (route[0] === "new" || campaigns.data?.length === 0) return <NewCampaign api={api} />;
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
                  onDeleted={() => setDeleted(id)}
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
