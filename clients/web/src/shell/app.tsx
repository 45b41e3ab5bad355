// From an address to a page.
import { useEffect, useMemo } from "preact/hooks";
import { type Api, connect } from "../api/client";
import { awaitsConfirmation } from "../api/refusal";
import { OutboxContext, useNewOutbox } from "../outbox/context";
import { Refused } from "../ui/components";
import { CampaignContext, useLiveCampaign } from "./campaign";
import { Frame } from "./frame";
import { AwaitingConfirmation, SignInPage, OwnerFrame, SignOutButton } from "./sign-in-page";
import { Home } from "./home";
import { keepToken, useAddress } from "./sign-in";

function OpenCampaign({ api, id, route }: { api: Api; id: string; route: string[] }) {
  const { campaign, refusal } = useLiveCampaign(api, id);
  useEffect(
    () => campaign && keepToken({ isMember: campaign.about.caller?.id !== "owner" }),
    [campaign],
  );
  if (refusal && awaitsConfirmation(refusal)) return <AwaitingConfirmation />;
  if (refusal) {
    return (
      <SignInPage foot={<SignOutButton />}>
        <Refused refusal={refusal} />
      </SignInPage>
    );
  }
  if (!campaign) return <p class="loading">Unrolling the map…</p>;
  return (
    <CampaignContext.Provider value={campaign}>
      <Frame route={route} />
    </CampaignContext.Provider>
  );
}

function SignedIn({
  token,
  campaign,
  route,
}: {
  token: string;
  campaign: string;
  route: string[];
}) {
  const api = useMemo(() => connect(token), [token]);
  return (
    <OutboxContext.Provider value={useNewOutbox(api, token)}>
      {campaign ? (
        <OpenCampaign key={campaign} api={api} id={campaign} route={route} />
      ) : (
        <OwnerFrame>
          <Home api={api} route={route} />
        </OwnerFrame>
      )}
    </OutboxContext.Provider>
  );
}

export function App() {
  const { campaign, token, route, bySpentLink } = useAddress();
  if (token) return <SignedIn key={token} {...{ token, campaign, route }} />;
  return (
    <SignInPage>
      {bySpentLink && (
        <p class="notice" role="status">
          That link has been signed out of this browser. If it is yours, copy it from the message or
          the QR code that it came in, and paste it below.
        </p>
      )}
    </SignInPage>
  );
}
