// Making an earlier entry the tip: undo, redo and rewind.
import { useState } from "preact/hooks";
import type { RewindRequest } from "@muster/correction_service_pb";
import { useCampaign } from "../shell/campaign";
import { Labelled } from "../ui/parts";
import { counted } from "../ui/words";
import { Correction } from "./correction";
import { DialogButton } from "./dialog-button";

type Target = RewindRequest["target"];

function RewindForm({ first, onDone }: { first: Target; onDone: () => void }) {
  const { api } = useCampaign();
  const [target, setTarget] = useState(first);
  const [reroll, setReroll] = useState(false);
  const oneStep = target.case === "undo" || target.case === "redo";
  return (
    <Correction
      subject={[String(target.value), reroll]}
      reasonOptional={oneStep}
      send={(request) => api.corrections.rewind({ ...request, target, reroll })}
      explain={({ voided, restored }) => (
        <p>
          {voided.length > 0 && `${counted(voided.length, "entry", "entries")} would be void. `}
          {restored.length > 0 && `${counted(restored.length, "entry", "entries")} would stand again.`}
        </p>
      )}
      onDone={onDone}
    >
      <p class="quiet">Nothing is deleted: later entries stay readable, marked void.</p>
      {target.case === "toTurn" && (
        <Labelled title="To just before this turn began">
          <input type="number" required min={1} defaultValue={target.value} onInput={(event) => setTarget({ case: "toTurn", value: Number(event.currentTarget.value) })} />
        </Labelled>
      )}
      {!oneStep && (
        <label class="check">
          <input type="checkbox" checked={reroll} onChange={(event) => setReroll(event.currentTarget.checked)} />
          Roll afresh, in place of the dice that the void entries had
        </label>
      )}
    </Correction>
  );
}

export function RewindButton({ label, target }: { label: string; target: Target }) {
  return <DialogButton label={label} wide>{(close) => <RewindForm first={target} onDone={close} />}</DialogButton>;
}
