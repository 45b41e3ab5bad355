// The pages of someone who has asked for a seat, and has not been let in.
import { useEffect } from "preact/hooks";
import type { Api } from "../api/client";
import { isAccessDenied, refusalOf } from "../api/refusal";
import { pause } from "../api/retry";
import { InvitationCard, linkTo } from "../setup/invitation-card";
import { awaitsAdmission } from "./sign-in";
import { type Asked, askedAs } from "./sign-in-invitations";
import { Doorway, OtherLinks, SignOutButton } from "./sign-in-page";

const ASK_AGAIN_MS = 3000;

/** Resolves when a referee has answered either way, or `signal` aborts. */
async function untilAnswered(api: Api, campaign: string, signal: AbortSignal) {
  while (!signal.aborted) {
    await pause(ASK_AGAIN_MS, signal);
    if (document.hidden) continue;
    try {
      return void (await api.campaigns.getCampaign({ campaign }, { signal }));
    } catch (error) {
      if (isAccessDenied(error) && !awaitsAdmission(refusalOf(error))) return;
    }
  }
}

interface Props {
  api: Api;
  token: string;
  campaign: string;
  onAnswered: () => void;
}

export function AwaitingAdmission({ api, token, campaign, onAnswered }: Props) {
  useEffect(() => {
    const leaving = new AbortController();
    void untilAnswered(api, campaign, leaving.signal).then(
      () => leaving.signal.aborted || onAnswered(),
    );
    return () => leaving.abort();
  }, [api, campaign, onAnswered]);
  const asked = askedAs(token).read();
  return (
    <Doorway title={asked?.campaignName}>
      <p class="notice" role="status">
        You have asked for a seat{asked && ` as ${asked.name}`}. This page opens by itself once a
        referee lets you in.
      </p>
      <p>You can close it, and come back in this browser.</p>
      <details>
        <summary>Your own link, to keep</summary>
        <div class="stack">
          <p class="quiet">
            It signs you in on any device, so keep it secret. It is not shown once you are in.
          </p>
          <ul>
            <InvitationCard who="You" link={linkTo(campaign, token)} />
          </ul>
        </div>
      </details>
      <OtherLinks except={token} />
      <SignOutButton />
    </Doorway>
  );
}

export function TurnedAway({ name, campaignName }: Asked) {
  return (
    <p class="notice" role="status">
      A referee of {campaignName} has turned down the request for a seat as {name}. If that is a
      mistake, speak to them, and then open their invitation again.
    </p>
  );
}
