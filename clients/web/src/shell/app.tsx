// From an address to a page.
import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import { type Api, connect } from "../api/client";
import { awaitsConfirmation } from "../api/refusal";
import { OutboxContext, useNewOutbox } from "../outbox/context";
import { SeatRequestsBar } from "../setup/seat-requests";
import { Refused } from "../ui/components";
import { CampaignContext, useLiveCampaign } from "./campaign";
import { Frame } from "./frame";
import { AwaitingConfirmation, SignInPage, SignOutButton } from "./sign-in-page";
import { Home } from "./home";
import { awaitsAdmission, isOpenInvitation, keepToken, useAddress } from "./sign-in";
import { AskForSeat } from "./sign-in-asking";
import { askedAs } from "./sign-in-invitations";
import { AwaitingAdmission, TurnedAway } from "./sign-in-waiting";

interface OpenCampaignProps {
  api: Api;
  token: string;
  id: string;
  route: string[];
  /** Opens it afresh, when a token that was refused may now work. */
  reopen: () => void;
}

function OpenCampaign({ api, token, id, route, reopen }: OpenCampaignProps) {
  const { campaign, refusal } = useLiveCampaign(api, id);
  useEffect(() => {
    if (!campaign) return;
    keepToken({ isMember: campaign.about.caller?.id !== "owner" });
    askedAs(token).write(undefined);
  }, [campaign, token]);
  if (refusal && awaitsConfirmation(refusal)) return <AwaitingConfirmation />;
  if (refusal && isOpenInvitation(refusal)) return <AskForSeat {...{ api, token }} campaign={id} />;
  if (refusal && awaitsAdmission(refusal))
    return <AwaitingAdmission {...{ api, token }} campaign={id} onAnswered={reopen} />;
  if (refusal) {
    const asked = refusal.reason === "TOKEN_REVOKED" && askedAs(token).read();
    return (
      <SignInPage foot={<SignOutButton />}>
        {asked ? <TurnedAway {...asked} /> : <Refused refusal={refusal} />}
      </SignInPage>
    );
  }
  if (!campaign) return <p class="loading">Unrolling the map…</p>;
  return (
    <CampaignContext.Provider value={campaign}>
      {campaign.referee && !campaign.about.closed && route[0] !== "setup" && <SeatRequestsBar />}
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
  const [openings, setOpenings] = useState(0);
  const reopen = useCallback(() => setOpenings((count) => count + 1), []);
  return (
    <OutboxContext.Provider value={useNewOutbox(api, token)}>
      {campaign ? (
        <OpenCampaign
          key={`${campaign} ${openings}`}
          id={campaign}
          {...{ api, token, route, reopen }}
        />
      ) : (
        <Home {...{ api, token, route }} />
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
