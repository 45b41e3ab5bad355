// The page behind an open invitation, where someone asks for a seat.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Api } from "../api/client";
import { leavesOutcomeUnknown } from "../api/refusal";
import { newRequestId, withRetries } from "../api/retry";
import { Labelled, Loaded, Refused } from "../ui/components";
import { useAction, useQuery } from "../ui/hooks";
import { workingLinksTo } from "./identity";
import { pathOf, setAsideInvitation, signInAsNewcomer } from "./sign-in";
import { askedAs, askingWith } from "./sign-in-invitations";
import { Doorway, LinkForm } from "./sign-in-page";

interface Invitation {
  api: Api;
  token: string;
  campaign: string;
  campaignName: string;
}

function NameForm({ api, token, campaign, campaignName }: Invitation) {
  const unanswered = askingWith(token);
  const [name, setName] = useState(unanswered.read()?.name ?? "");
  const action = useAction();
  const ask = () =>
    action.run(async () => {
      const earlier = unanswered.read();
      const asking = earlier ?? {
        name: name.trim(),
        requestId: newRequestId(),
        nonce: newRequestId(),
      };
      unanswered.write(asking);
      try {
        const own = await withRetries(
          () => api.members.askForSeat({ campaign, ...asking }),
          new AbortController().signal,
        );
        askedAs(own.token).write({ name: asking.name, campaignName });
        signInAsNewcomer(campaign, own.token);
        unanswered.write(undefined);
      } catch (error) {
        if (!leavesOutcomeUnknown(error, !!earlier)) unanswered.write(undefined);
        throw error;
      }
    });
  // eslint-disable-next-line react-hooks/exhaustive-deps -- it takes up what an earlier page left
  useEffect(() => unanswered.read() && ask(), []);
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    ask();
  };
  return (
    <form class="stack" onSubmit={onSubmit}>
      <p>Give your name, and a referee will let you in. Everyone in the campaign will see it.</p>
      <Labelled title="Your name">
        <input
          required
          autocomplete="name"
          readOnly={!!unanswered.read()}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </Labelled>
      <Refused refusal={action.refusal} />
      <button class="primary" aria-disabled={action.busy}>
        Ask for a seat
      </button>
    </form>
  );
}

/** Someone who has a link is not asked for a name, unless they say that it is for another person. */
function AlreadyHere(invitation: Invitation) {
  const [forAnother, setForAnother] = useState(!!askingWith(invitation.token).read());
  if (forAnother) return <NameForm {...invitation} />;
  return (
    <>
      <p class="notice" role="status">
        This is the open invitation, but this browser already has a link of its own, and keeps it.
      </p>
      <a class="button" href={pathOf(invitation.campaign)}>
        Open the campaign
      </a>
      <button type="button" onClick={() => setForAnother(true)}>
        Ask for a seat for someone else
      </button>
    </>
  );
}

/** `campaign` is the address's, and is empty if only the token was pasted. */
export function AskForSeat({ api, token, campaign }: Omit<Invitation, "campaignName">) {
  useLayoutEffect(() => setAsideInvitation(campaign, token), [campaign, token]);
  const found = useQuery(
    async (signal) => {
      const about = await api.members.askForSeat({ campaign, validateOnly: true }, { signal });
      return {
        invitation: { api, token, campaign: about.campaign, campaignName: about.campaignName },
        held: (await workingLinksTo(about.campaign, signal)).length > 0,
      };
    },
    [api, token, campaign],
  );
  return (
    <Doorway title={found.data?.invitation.campaignName}>
      <Loaded query={found}>
        {({ invitation, held }) =>
          held ? <AlreadyHere {...invitation} /> : <NameForm {...invitation} />
        }
      </Loaded>
      <details>
        <summary>I have a link of my own</summary>
        <LinkForm />
      </details>
    </Doorway>
  );
}
