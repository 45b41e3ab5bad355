// Real dice for a changed or inserted command, in place of any that it had.
import { Fate } from "@muster/correction_service_pb";
import type { Roll } from "@muster/dice_pb";
import { pause } from "../../api/retry";
import { purposeOf } from "../../art/dice";
import { Icon } from "../../art/icons";
import { TYPING_MS, useForms } from "../../forms/offers";
import { DiePrompt } from "../../forms/real-dice";
import { useCampaign } from "../../shell/campaign";
import { Refused } from "../../ui/components";
import { useQuery } from "../../ui/hooks";
import { type Edit, editOf, fingerprint, type TypedEdit, type TypedRoll, typedRoll } from "./edits";

interface Props {
  edit: TypedEdit;
  /** The edits that are played before it. */
  earlier: Edit[];
  onDice: (dice: TypedRoll[] | undefined) => void;
}

const rollsOf = (edit: TypedEdit) => (edit.kind === "change" ? edit.entry.rolls : []);

function RollInputs({
  typed: { roll, faces },
  onFaces,
  onRemove,
}: {
  typed: TypedRoll;
  onFaces: (faces: string[]) => void;
  onRemove: () => void;
}) {
  const purpose = purposeOf(roll);
  return (
    <li role="group" aria-label={purpose}>
      <span>
        {purpose} <small class="quiet">{`${roll.count}D${roll.sides}`}</small>
      </span>
      <span class="row">
        {faces.map((face, index) => (
          <input
            key={index}
            type="number"
            inputMode="numeric"
            required
            min={1}
            max={roll.sides}
            aria-label={`Die ${index + 1}`}
            value={face}
            onInput={(event) => onFaces(faces.with(index, event.currentTarget.value))}
          />
        ))}
        <button type="button" class="icon-button" aria-label="Remove this roll" onClick={onRemove}>
          <Icon name="close" />
        </button>
      </span>
    </li>
  );
}

function DiceInputs({ edit, earlier, onDice, dice }: Props & { dice: TypedRoll[] }) {
  const { api, campaign } = useCampaign();
  // No later edit is sent, so a roll that the server asks for is this command's.
  const edits = [...earlier, editOf(edit)];
  const tried = useQuery(
    async (signal) => {
      await pause(TYPING_MS, signal);
      // A preview that goes to the end needs a reason, which is not written anywhere.
      const request = { campaign, edits, reason: "dice", validateOnly: true };
      return api.corrections.amend(request, { signal });
    },
    [fingerprint(edits)],
  );
  const unmade = tried.data?.consequences.find(
    ({ entry, fate, nextRoll }) => entry === edit.number && fate === Fate.UNDECIDED && nextRoll,
  )?.nextRoll;
  // With no faces, the server would use the dice that the command had, and ask for none.
  const [first] = dice.length === 0 ? rollsOf(edit) : [];
  const next = tried.loading
    ? undefined
    : (tried.refusal?.nextRoll ?? unmade ?? (first && { ...first, faces: [] }));
  const add = (roll: Roll, face: number) =>
    onDice(
      roll.faces.length > 0 && dice.at(-1)?.roll.label === roll.label
        ? dice.with(-1, { roll, faces: [...(dice.at(-1)?.faces ?? []), String(face)] })
        : [...dice, typedRoll(roll, [face])],
    );
  return (
    <>
      <ul class="typed-rolls" role="presentation">
        {dice.map((typed, index) => (
          <RollInputs
            key={index}
            typed={typed}
            onFaces={(faces) => onDice(dice.with(index, { ...typed, faces }))}
            onRemove={() => onDice(dice.toSpliced(index, 1))}
          />
        ))}
      </ul>
      {next && <DiePrompt roll={next} busy={false} onFace={(face) => add(next, face)} />}
      {!next && <Refused refusal={tried.refusal} />}
      {dice.length > 0 ? (
        <button type="button" class="link" onClick={() => onDice([])}>
          Start the dice again
        </button>
      ) : (
        !next &&
        !tried.refusal && (
          <p class="quiet">Each die is asked for here, once the command is whole and needs one.</p>
        )
      )}
    </>
  );
}

export function PastDice(props: Props) {
  const { edit, onDice } = props;
  const rolls = rollsOf(edit);
  // Today's setting counts, even for a time when it was otherwise.
  const offered = useForms("").data?.some(({ realDice }) => realDice);
  if (!offered && !edit.dice) return null;
  return (
    <>
      <label class="check">
        <input
          type="checkbox"
          checked={!!edit.dice}
          onChange={(event) =>
            onDice(event.currentTarget.checked ? rolls.map((roll) => typedRoll(roll)) : undefined)
          }
        />
        {rolls.length > 0 ? "Replace its dice" : "Give it real dice"}
      </label>
      {edit.dice && <DiceInputs {...props} dice={edit.dice} />}
    </>
  );
}
