// After a restore, the server's owner says whose links are to work again.
import { useState } from "preact/hooks";
import { DialogButton } from "../ui/dialog-button";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { Loaded, Refused } from "../ui/components";
import { counted } from "../ui/text";
import { memberName, partOf } from "./member-names";
import { useMembers } from "./use-members";

function ConfirmForm({ onDone }: { onDone: () => void }) {
  const { campaign, about } = useCampaign();
  const [revoke, setRevoke] = useState<string[]>([]);
  const action = useAction();
  const confirm = (event: SubmitEvent) => {
    event.preventDefault();
    action.run((send) => send("confirmMembers", { campaign, revoke }).then(onDone));
  };
  const toggle = (id: string) =>
    setRevoke(
      revoke.includes(id) ? revoke.filter((other) => other !== id) : [...revoke, id].sort(),
    );
  return (
    <Loaded query={useMembers()}>
      {(members) => (
        <form class="stack" onSubmit={confirm}>
          <p class="quiet">
            The backup does not know of links that were ended after it was made. Untick anyone whose
            link must not work.
          </p>
          <div>
            {members
              .filter(({ unconfirmed, revoked }) => unconfirmed && !revoked)
              .map((member) => (
                <label key={member.id} class="check">
                  <input
                    type="checkbox"
                    checked={!revoke.includes(member.id)}
                    onChange={() => toggle(member.id)}
                  />
                  {memberName(about.seats, member)}
                  {member.name && ` (${partOf(about.seats, member)})`}
                </label>
              ))}
          </div>
          <div class="dialog-foot">
            <Refused refusal={action.refusal} />
            <button class="primary" aria-disabled={action.busy}>
              Confirm{revoke.length > 0 && `, and end ${counted(revoke.length, "link")}`}
            </button>
          </div>
        </form>
      )}
    </Loaded>
  );
}

export function ConfirmMembersButton() {
  return (
    <DialogButton label="Confirm the members">
      {(close) => <ConfirmForm onDone={close} />}
    </DialogButton>
  );
}
