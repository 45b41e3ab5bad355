// Typing in real dice, one roll at a time, as the server asks for them.
import { useState } from "preact/hooks";
import type { Roll } from "@muster/dice_pb";
import { Die, purposeOf } from "../art/dice";
import { Labelled } from "../ui/components";

/** Up to this many sides, each face is a button. */
const MOST_BUTTONS = 6;

export function DiePrompt({
  roll,
  busy,
  onFace,
}: {
  roll: Roll;
  busy: boolean;
  onFace: (face: number) => void;
}) {
  const [typed, setTyped] = useState("");
  const face = Number(typed);
  const possible = Number.isInteger(face) && face >= 1 && face <= roll.sides;
  const enter = () => {
    if (!possible || busy) return;
    setTyped("");
    onFace(face);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    enter();
  };
  return (
    <fieldset class="die-prompt">
      <legend aria-live="polite">
        Roll a D{roll.sides} for {purposeOf(roll)}
        {roll.count > 1 && ` (die ${roll.faces.length + 1} of ${roll.count})`}
      </legend>
      <div class="row">
        {roll.sides <= MOST_BUTTONS ? (
          Array.from({ length: roll.sides }, (_, index) => (
            <button
              key={index}
              type="button"
              class="die-button"
              aria-disabled={busy}
              onClick={() => busy || onFace(index + 1)}
            >
              <Die face={index + 1} sides={roll.sides} />
            </button>
          ))
        ) : (
          <>
            <Labelled title="It shows">
              <input
                inputMode="numeric"
                value={typed}
                onInput={(event) => setTyped(event.currentTarget.value)}
                onKeyDown={onKeyDown}
              />
            </Labelled>
            <button type="button" disabled={!possible} aria-disabled={busy} onClick={enter}>
              Enter the die
            </button>
          </>
        )}
      </div>
    </fieldset>
  );
}
