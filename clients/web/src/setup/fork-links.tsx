// Links to a new fork, for the members of its original.
import { useState } from "preact/hooks";
import type { Member } from "@muster/member_pb";
import { connect } from "../api/client";
import { useCampaign } from "../shell/campaign";
import { Refused } from "../ui/components";
import { useAction } from "../ui/hooks";
import { counted } from "../ui/text";
import { InvitationCard, linkTo, LoopbackWarning } from "./invitation-card";
import { memberName, nameAndPart } from "./member-names";
import { useMembers } from "./use-members";

/** `token` is the fork's referee's. The owner has none, and uses their own. */
export function ForkLinks({ fork, token }: { fork: string; token: string }) {
  const { api, about } = useCampaign();
  const [links, setLinks] = useState<{ member: Member; link: string }[]>([]);
  const [seatless, setSeatless] = useState<Member[]>([]);
  const action = useAction();
  const others = (useMembers().data ?? []).filter(
    ({ id, revoked, waiting, openInvitation }) =>
      !revoked && !waiting && !openInvitation && id !== about.caller?.id,
  );
  const answered = new Set([...links.map(({ member }) => member), ...seatless].map(({ id }) => id));
  const left = others.filter(({ id }) => !answered.has(id));

  // The outbox sends only this campaign's token. A fixed request id makes a second try as safe.
  const inviteAll = async () => {
    const inFork = token ? connect(token) : api;
    const { seats } = await inFork.campaigns.getCampaign({ campaign: fork });
    for (const member of left) {
      const { id, role, seat, name } = member;
      if (seat && !seats.some((each) => each.id === seat)) {
        setSeatless((earlier) => [...earlier, member]);
        continue;
      }
      const request = { campaign: fork, role, seat, name, requestId: `forked-${id}` };
      const link = linkTo(fork, (await inFork.members.invite(request)).token);
      setLinks((earlier) => [...earlier, { member, link }]);
    }
  };
  return (
    <>
      {left.length > 0 && (
        <>
          <p class="notice">
            If the others join the fork, play there can show them sealed orders and other things
            that are still secret here.
          </p>
          <div class="row">
            <button type="button" aria-disabled={action.busy} onClick={() => action.run(inviteAll)}>
              Make links for {counted(left.length, "member")}
            </button>
          </div>
        </>
      )}
      <Refused refusal={action.refusal} />
      {seatless.length > 0 && (
        <p>
          These had no seat yet at that moment, and get no link:{" "}
          {seatless.map((member) => memberName(about.seats, member)).join(", ")}.
        </p>
      )}
      {(token || links.length > 0) && (
        <>
          <p class="quiet" role="status">
            Each link is secret, and is gone when you leave this page.
            {token && " This browser keeps your own."}
            <LoopbackWarning />
          </p>
          <ul class="setup-cards">
            {token && <InvitationCard who="You" link={linkTo(fork, token)} />}
            {links.map(({ member, link }) => (
              <InvitationCard key={member.id} who={nameAndPart(about.seats, member)} link={link} />
            ))}
          </ul>
        </>
      )}
    </>
  );
}
