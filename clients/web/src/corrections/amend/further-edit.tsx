// Picking another entry for the same amendment to change, or to insert after.
import { useState } from "preact/hooks";
import { isInPlay } from "../../chronicle/log";
import { useLog } from "../../chronicle/use-log";
import { useCampaign } from "../../shell/campaign";
import { Labelled, Loaded } from "../../ui/components";
import { shortened } from "../../ui/text";
import { runsOf } from "../../view/rows";
import { turnName } from "../../view/turns";
import { newChange, newInsertion, type TypedEdit } from "./edits";

const SUMMARY_LENGTH = 90;

interface Props {
  onAdd: (edit: TypedEdit) => void;
}

function EntryPicker({ onAdd }: Props) {
  const { view } = useCampaign();
  const [picked, setPicked] = useState("");
  return (
    <Loaded query={useLog()}>
      {(log) => {
        const played = log.filter(isInPlay);
        const entry = played.find(({ number }) => String(number) === picked);
        const add = (label: string, edit: () => TypedEdit) => (
          <button key={label} type="button" onClick={() => onAdd(edit())}>
            {label}
          </button>
        );
        return (
          <>
            <Labelled title="Entry to edit">
              <select value={picked} onChange={(event) => setPicked(event.currentTarget.value)}>
                <option value="">Choose…</option>
                {runsOf(played, ({ turn }) => turn).map(([turn, entries]) => (
                  <optgroup key={entries[0]?.number} label={turnName(view, turn)}>
                    {entries.map(({ number, summary }) => (
                      <option key={number} value={String(number)}>
                        {`#${number} ${shortened(summary, SUMMARY_LENGTH)}`}
                      </option>
                    ))}
                  </optgroup>
                ))}
              </select>
            </Labelled>
            {entry && (
              <div class="row">
                {entry.parent > 0n && add("Change or drop it", () => newChange(entry))}
                {entry.orders.map((_, index) =>
                  add(`Change order ${index + 1}`, () => newChange(entry, index + 1)),
                )}
                {add("Insert after it", () => newInsertion(entry.number))}
              </div>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

export function FurtherEdit({ onAdd }: Props) {
  const [picking, setPicking] = useState(false);
  if (!picking) {
    return (
      <button type="button" class="link" onClick={() => setPicking(true)}>
        Add another edit
      </button>
    );
  }
  return (
    <EntryPicker
      onAdd={(edit) => {
        setPicking(false);
        onAdd(edit);
      }}
    />
  );
}
