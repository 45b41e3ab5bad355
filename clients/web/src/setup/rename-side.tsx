// Renaming a side. Its name is a setting in every rule system, so this is a correction.
import { useState } from "preact/hooks";
import { Correction } from "../corrections/correction";
import { useCampaign } from "../shell/campaign";
import { Labelled } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { seatName } from "../ui/text";

function SideForm({ onDone }: { onDone: () => void }) {
  const { seats } = useCampaign().about;
  const [seat, setSeat] = useState(seats[0]?.id ?? "");
  const [name, setName] = useState("");
  // An id of digits would be read as a row's number.
  const row = /^\d+$/.test(seat) ? seats.findIndex(({ id }) => id === seat) : seat;
  const changes = [{ key: `seats.${row}.name`, value: name }];
  return (
    <Correction
      kind="adjust"
      request={{ change: { case: "settings", value: { changes } } }}
      onDone={onDone}
    >
      <Labelled title="Side">
        <select value={seat} onChange={(event) => setSeat(event.currentTarget.value)}>
          {seats.map(({ id }) => (
            <option key={id} value={id}>
              {seatName(seats, id)}
            </option>
          ))}
        </select>
      </Labelled>
      <Labelled title="New name">
        <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </Labelled>
    </Correction>
  );
}

export function RenameSide() {
  if (useCampaign().about.seats.length === 0) return null;
  return (
    <DialogButton label="Rename a side" wide>
      {(close) => <SideForm onDone={close} />}
    </DialogButton>
  );
}
