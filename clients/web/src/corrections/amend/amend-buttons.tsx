// The ways into an amendment.
import type { ShownEntry } from "@muster/log_pb";
import { useCampaign } from "../../shell/campaign";
import { Loaded } from "../../ui/components";
import { DialogButton } from "../../ui/dialog-button";
import { useQuery } from "../../ui/hooks";
import { AmendForm } from "./amend-form";
import { newChange, newInsertion } from "./edits";

/** `order` is one of the sealed orders that the entry sent, from 1, or 0 for the entry's own command. */
export function AmendButton({ entry, order = 0 }: { entry: ShownEntry; order?: number }) {
  return (
    <DialogButton label={order > 0 ? `Amend order ${order}` : "Amend"} title="Amendment" wide>
      {(close) => <AmendForm first={() => newChange(entry, order)} onDone={close} />}
    </DialogButton>
  );
}

export function InsertButton({ after }: { after: bigint }) {
  return (
    <DialogButton label="Insert a command after it" title="Amendment" wide>
      {(close) => <AmendForm first={() => newInsertion(after)} onDone={close} />}
    </DialogButton>
  );
}

function AmendByNumber({ number, onDone }: { number: bigint; onDone: () => void }) {
  const { api, campaign } = useCampaign();
  const found = useQuery((signal) => api.ledger.getEntry({ campaign, number }, { signal }), []);
  return (
    <Loaded query={found}>
      {({ entry }) => entry && <AmendForm first={() => newChange(entry)} onDone={onDone} />}
    </Loaded>
  );
}

/** For a page that has an entry's number and not the entry. */
export function AmendNumberButton({ label, number }: { label: string; number: bigint }) {
  return (
    <DialogButton label={label} wide>
      {(close) => <AmendByNumber number={number} onDone={close} />}
    </DialogButton>
  );
}
