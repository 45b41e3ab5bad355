// Changing the name of a member, or of the campaign.
import { useState } from "preact/hooks";
import type { Member } from "@muster/member_pb";
import { useCampaign } from "../shell/campaign";
import { Dialog, Labelled, Refused } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { type Send, useAction } from "../ui/hooks";
import { memberName } from "./member-names";

interface Props {
  present: string;
  help: string;
  write: (send: Send, name: string) => Promise<unknown>;
  onDone: () => void;
}

function NameForm({ present, help, write, onDone }: Props) {
  const [name, setName] = useState(present);
  const action = useAction();
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    action.run((send) => write(send, name).then(onDone));
  };
  return (
    <form class="stack" onSubmit={onSubmit} onInput={action.clear}>
      <p class="quiet">{help}</p>
      <Labelled title="New name">
        <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </Labelled>
      <div class="dialog-foot">
        <Refused refusal={action.refusal} />
        <button class="primary" aria-disabled={action.busy}>
          Change the name
        </button>
      </div>
    </form>
  );
}

export function RenameMemberDialog({ member, onClose }: { member: Member; onClose: () => void }) {
  const { campaign, about } = useCampaign();
  const own = member.id === about.caller?.id;
  return (
    <Dialog
      title={own ? "Your name" : `Rename ${memberName(about.seats, member)}`}
      onClose={onClose}
    >
      <NameForm
        present={member.name}
        help="Every member sees it, in past entries too."
        write={(send, name) => send("renameMember", { campaign, member: member.id, name })}
        onDone={onClose}
      />
    </Dialog>
  );
}

export function RenameCampaign() {
  const { campaign, about } = useCampaign();
  return (
    <DialogButton label="Rename the campaign">
      {(close) => (
        <NameForm
          present={about.campaign?.name ?? ""}
          help="Its address and its members' links stay as they are."
          write={(send, name) => send("renameCampaign", { campaign, name })}
          onDone={close}
        />
      )}
    </DialogButton>
  );
}
