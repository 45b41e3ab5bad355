// From an address to a page.
import { useEffect, useMemo } from "preact/hooks";
import { type Api, connect } from "../api/client";
import { Refused } from "../ui/parts";
import { CampaignContext, useLiveCampaign } from "./campaign";
import { Frame } from "./frame";
import { Gate, Porch } from "./gate";
import { Home } from "./home";
import { keepToken, useAddress } from "./sign-in";

function OpenCampaign({ api, id, route }: { api: Api; id: string; route: string[] }) {
  const { campaign, refusal } = useLiveCampaign(api, id);
  useEffect(() => campaign && keepToken(), [campaign]);
  if (refusal) {
    return (
      <Gate>
        <Refused refusal={refusal} />
      </Gate>
    );
  }
  if (!campaign) return <p class="unrolling">Unrolling the map…</p>;
  return (
    <CampaignContext.Provider value={campaign}>
      <Frame route={route} />
    </CampaignContext.Provider>
  );
}

export function App() {
  const { campaign, token, route } = useAddress();
  const api = useMemo(() => (token ? connect(token) : undefined), [token]);
  if (!api) return <Gate />;
  if (campaign) return <OpenCampaign key={token} api={api} id={campaign} route={route} />;
  return (
    <Porch>
      <Home key={token} api={api} route={route} />
    </Porch>
  );
}
