// Ending a token: a member's, an open invitation's, or that of someone who is turned away.
import { useState } from "preact/hooks";
import type { Member, Seat } from "@muster/member_pb";
import { useCampaign } from "../shell/campaign";
import { Dialog, Labelled, Refused } from "../ui/components";
import { useAction } from "../ui/hooks";
import { memberName } from "./member-names";

function wordsFor(seats: Seat[], member: Member) {
  const { waiting, openInvitation } = member;
  const name = memberName(seats, member);
  if (waiting) return { title: `Turn ${name} away`, button: "Turn them away" };
  const title = openInvitation ? "End the open invitation" : `End the link of ${name}`;
  return { title, button: "End the link" };
}

export function Revoking({ member, onClose }: { member: Member; onClose: () => void }) {
  const { campaign, about } = useCampaign();
  const [reason, setReason] = useState("");
  const action = useAction();
  const words = wordsFor(about.seats, member);
  const revoke = (event: Event) => {
    event.preventDefault();
    action.run((send) => send("revoke", { campaign, member: member.id, reason }).then(onClose));
  };
  return (
    <Dialog title={words.title} onClose={onClose}>
      <form class="stack" onSubmit={revoke}>
        {member.openInvitation && (
          <p class="quiet">
            Nobody else can ask with it. Those who already have keep their own links.
          </p>
        )}
        <Labelled title="Reason, which everyone can read">
          <input
            type="text"
            value={reason}
            onInput={(event) => setReason(event.currentTarget.value)}
          />
        </Labelled>
        <div class="dialog-foot">
          <Refused refusal={action.refusal} />
          <button type="submit" class="primary" disabled={action.busy}>
            {words.button}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
