// Making an earlier entry the tip: undo, redo and rewind.
import { useState } from "preact/hooks";
import type { RewindRequest, RewindResponse } from "@muster/correction_service_pb";
import { EntryRolls } from "../chronicle/entry-rolls";
import { useCampaign } from "../shell/campaign";
import { Labelled } from "../ui/components";
import { counted } from "../ui/text";
import { Correction } from "./correction";
import { DialogButton } from "../ui/dialog-button";

type Target = RewindRequest["target"];

function Effects({
  preview: { entries, voided, restored, seen, undone },
  reroll,
}: {
  preview: RewindResponse;
  reroll: boolean;
}) {
  const { referee } = useCampaign();
  return (
    <>
      {undone.length > 0 && (
        <section aria-label="What goes">
          <p>
            <b>This is taken back:</b>
          </p>
          <ul class="consequences">
            {undone.map(({ entry, summary }) => (
              <li key={entry}>
                #{String(entry)} {summary}
              </li>
            ))}
          </ul>
        </section>
      )}
      <p>
        {voided.length > 0 && `${counted(voided.length, "entry", "entries")} would be void. `}
        {restored.length > 0 &&
          `${counted(restored.length, "entry", "entries")} would stand again.`}
      </p>
      {entries.slice(1).map(({ number, summary, record }) => (
        <p key={number} class={record?.kind.case === "disputeReopened" ? "notice" : undefined}>
          {summary}
        </p>
      ))}
      {seen.length > 0 && (
        <section class="notice stack" aria-label="Already seen">
          <p>
            <b>These have been seen, and cannot be unseen.</b>
          </p>
          <ul class="consequences">
            {seen.map(({ entry, summary, rolls, revealed }) => (
              <li key={entry}>
                <p>
                  #{String(entry)} {summary}{" "}
                  {revealed && <span class="tag alarm">Opened a secret</span>}
                </p>
                <EntryRolls rolls={rolls} />
              </li>
            ))}
          </ul>
          {seen.some(({ rolls }) => rolls.length > 0) && (
            <p>
              {reroll
                ? "The dice will be rolled afresh."
                : `The same roll will get the same dice again${referee ? ", unless you tick “Roll afresh” below" : ""}.`}
            </p>
          )}
        </section>
      )}
    </>
  );
}

function RewindForm({ first, onDone }: { first: Target; onDone: () => void }) {
  const { referee } = useCampaign();
  const [target, setTarget] = useState(first);
  const [reroll, setReroll] = useState(false);
  const oneStep = target.case === "undo" || target.case === "redo";
  const freshDice = (
    <label class="check">
      <input
        type="checkbox"
        checked={reroll}
        onChange={(event) => setReroll(event.currentTarget.checked)}
      />
      Roll afresh, in place of the dice that the void entries had
    </label>
  );
  return (
    <Correction
      kind="rewind"
      request={{ target, reroll }}
      reasonOptional={oneStep && !reroll}
      explain={(preview) => <Effects preview={preview} reroll={reroll} />}
      choices={referee && freshDice}
      onDone={onDone}
    >
      <p class="quiet">Nothing is deleted: later entries stay readable, marked void.</p>
      {target.case === "toTurn" && (
        <Labelled title="To just before this turn began">
          <input
            type="number"
            required
            min={1}
            defaultValue={target.value}
            onInput={(event) =>
              setTarget({ case: "toTurn", value: Number(event.currentTarget.value) })
            }
          />
        </Labelled>
      )}
    </Correction>
  );
}

export function RewindButton({ label, target }: { label: string; target: Target }) {
  return (
    <DialogButton label={label} wide>
      {(close) => <RewindForm first={target} onDone={close} />}
    </DialogButton>
  );
}
