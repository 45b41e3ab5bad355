// A new link for someone whose link has ended, as every link does in an imported campaign.
import { useState } from "preact/hooks";
import type { Member } from "@muster/member_pb";
import { useCampaign } from "../shell/campaign";
import { Dialog, Refused } from "../ui/components";
import { useAction } from "../ui/hooks";
import { InvitationCard, linkTo, LoopbackWarning } from "./invitation-card";
import { memberName, nameAndPart } from "./member-names";

export function InviteAgain({ member, onClose }: { member: Member; onClose: () => void }) {
  const { campaign, about } = useCampaign();
  const [token, setToken] = useState<string>();
  const action = useAction();
  const { role, seat, name } = member;
  const invite = () =>
    action.run(async (send) =>
      setToken((await send("invite", { campaign, role, seat, name })).token),
    );
  return (
    <Dialog title={`Invite ${memberName(about.seats, member)} again`} onClose={onClose}>
      <div class="stack">
        <p class="quiet" role="status">
          {token
            ? "The link is secret, and is gone when you close this."
            : "They get a new link, with the same name and part. The old one stays ended."}
          <LoopbackWarning />
        </p>
        {token ? (
          <ul>
            <InvitationCard who={nameAndPart(about.seats, member)} link={linkTo(campaign, token)} />
          </ul>
        ) : (
          <div class="dialog-foot">
            <Refused refusal={action.refusal} />
            <button type="button" class="primary" aria-disabled={action.busy} onClick={invite}>
              Make the link
            </button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
