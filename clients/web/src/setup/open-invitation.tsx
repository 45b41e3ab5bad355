// One link for a whole club, with which anyone can ask for a seat.
import { useState } from "preact/hooks";
import type { Member } from "@muster/member_pb";
import { useCampaign } from "../shell/campaign";
import { madeInvitation } from "../shell/sign-in-invitations";
import { Refused, Section } from "../ui/components";
import { useAction } from "../ui/hooks";
import { InvitationCard, linkTo, LoopbackWarning } from "./invitation-card";
import { Revoking } from "./revoking";

function Standing({ invitation }: { invitation: Member }) {
  const { campaign } = useCampaign();
  const [ending, setEnding] = useState(false);
  const token = madeInvitation(campaign, invitation.id).read();
  return (
    <>
      {token ? (
        <ul class="setup-cards">
          <InvitationCard who="Anyone" link={linkTo(campaign, token)} />
        </ul>
      ) : (
        <p>
          One is open, but this browser does not have its link. If the link is lost, end it and make
          another.
        </p>
      )}
      <div class="row">
        <button type="button" onClick={() => setEnding(true)}>
          End the open invitation…
        </button>
      </div>
      {ending && <Revoking member={invitation} onClose={() => setEnding(false)} />}
    </>
  );
}

export function OpenInvitation({ members }: { members: Member[] }) {
  const { campaign } = useCampaign();
  const [made, setMade] = useState<Member>();
  const action = useAction();
  // The list of members comes a moment after the reply.
  const known = made && !members.some(({ id }) => id === made.id) ? [...members, made] : members;
  const standing = known.filter(({ openInvitation, revoked }) => openInvitation && !revoked);
  const make = () =>
    action.run(async (send) => {
      const { member, token } = await send("invite", { campaign, open: true });
      if (member && token) madeInvitation(campaign, member.id).write(token);
      setMade(member);
    });
  return (
    <Section title="Open invitation">
      <p class="quiet">
        One link for the whole club. Whoever opens it gives their name, and sees nothing until you
        let them in.
        {standing.length > 0 && <LoopbackWarning />}
      </p>
      {standing.map((invitation) => (
        <Standing key={invitation.id} invitation={invitation} />
      ))}
      {standing.length === 0 && (
        <div class="row">
          <button type="button" disabled={action.busy} onClick={make}>
            Make an open invitation
          </button>
        </div>
      )}
      <Refused refusal={action.refusal} />
    </Section>
  );
}
