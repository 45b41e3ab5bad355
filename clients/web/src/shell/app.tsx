// From an address to a page.
import { useCallback, useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import { type Api, connect } from "../api/client";
import { awaitsConfirmation } from "../api/refusal";
import { OutboxContext, useNewOutbox } from "../outbox/context";
import { Refused } from "../ui/components";
import { type Campaign, CampaignContext, useLiveCampaign } from "./campaign";
import { Frame } from "./frame";
import { isEnded, noteHolder } from "./identity";
import { AskForSeat, AwaitingAdmission, Home, MembersHome, TurnedAway } from "./later";
import { asSeenBy } from "./look";
import { connectLooking } from "./look-api";
import { StopLookingButton } from "./look-controls";
import { NewLink } from "./new-link";
import { SessionContext } from "./session";
import { type Arrival, awaitsAdmission, isOpenInvitation, keepToken, useAddress } from "./sign-in";
import { askedAs } from "./sign-in-invitations";
import { AwaitingConfirmation, Doorway, SignInPage } from "./sign-in-page";
import { everyLink, markEnded } from "./tokens";

type Visit = Arrival & { token: string };

interface OpeningProps extends Visit {
  api: Api;
  /** Opens it afresh, when a token that was refused may now work. */
  reopen: () => void;
}

function NotLetIn({
  refusal,
  api,
  token,
  campaign,
  seenBy,
  reopen,
}: OpeningProps & { refusal: Refusal }) {
  useEffect(() => {
    if (isEnded(refusal)) markEnded(token);
  }, [refusal, token]);
  if (awaitsConfirmation(refusal)) return <AwaitingConfirmation token={token} />;
  if (isOpenInvitation(refusal)) return <AskForSeat {...{ api, token, campaign }} />;
  if (awaitsAdmission(refusal))
    return <AwaitingAdmission {...{ api, token, campaign }} onAnswered={reopen} />;
  if (seenBy && !isEnded(refusal)) {
    return (
      <Doorway>
        <Refused refusal={refusal} />
        <StopLookingButton token={token} />
      </Doorway>
    );
  }
  const asked = refusal.reason === "TOKEN_REVOKED" && askedAs(token).read();
  return (
    <SignInPage refused={token}>
      {asked ? <TurnedAway {...asked} /> : <Refused refusal={refusal} />}
    </SignInPage>
  );
}

function LetIn({ open, token, route, seenBy }: Visit & { open: Campaign }) {
  const { about } = open;
  useLayoutEffect(() => {
    keepToken(token);
    noteHolder(token, about);
    askedAs(token).write(undefined);
  }, [token, about]);
  const session = useMemo(() => ({ token, about, seenBy }), [token, about, seenBy]);
  const shown = useMemo(() => (seenBy ? asSeenBy(open, seenBy) : open), [open, seenBy]);
  return (
    <SessionContext.Provider value={session}>
      <CampaignContext.Provider value={shown}>
        <Frame route={route} />
      </CampaignContext.Provider>
    </SessionContext.Provider>
  );
}

function OpenCampaign(props: OpeningProps) {
  const { campaign, refusal } = useLiveCampaign(props.api, props.campaign);
  if (refusal) return <NotLetIn {...props} refusal={refusal} />;
  if (!campaign) return <p class="loading">Unrolling the map…</p>;
  return props.isNew ? (
    <NewLink token={props.token} about={campaign.about} />
  ) : (
    <LetIn {...props} open={campaign} />
  );
}

function SignedIn(visit: Visit) {
  const { token, campaign, route, seenBy } = visit;
  const api = useMemo(
    () => (seenBy ? connectLooking(token, seenBy) : connect(token)),
    [token, seenBy],
  );
  const [openings, setOpenings] = useState(0);
  const reopen = useCallback(() => setOpenings((count) => count + 1), []);
  return (
    <OutboxContext.Provider value={useNewOutbox(api, seenBy ? undefined : token)}>
      {campaign ? (
        <OpenCampaign key={`${campaign} ${openings}`} {...visit} {...{ api, reopen }} />
      ) : (
        <Home {...{ api, token, route }} />
      )}
    </OutboxContext.Provider>
  );
}

export function App() {
  const arrival = useAddress();
  const { campaign, token, seenBy, bySpentLink } = arrival;
  // Nothing that was read for one viewer outlasts a change to another.
  if (token) return <SignedIn key={`${token} ${seenBy}`} {...arrival} token={token} />;
  if (!campaign && !bySpentLink && everyLink().length > 0) return <MembersHome />;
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
