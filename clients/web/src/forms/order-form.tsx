// An ordinary order's form: its fields, and then a note, files, real dice, and the button.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Roll } from "@muster/dice_pb";
import { type Form, FormRole } from "@muster/form_pb";
import { uploadsOf } from "../api/files";
import { refusalOf } from "../api/refusal";
import { Die } from "../art/dice";
import { useCampaign } from "../shell/campaign";
import { readStored, writeStored } from "../shell/storage";
import { FilePicker } from "../chronicle/attachments";
import type { Action } from "../ui/hooks";
import { Labelled } from "../ui/components";
import { CatchUpButton, type Seen, submit, wasReplaced } from "./submit";
import { type FormInput, orderOf } from "./offers";
import { DiePrompt } from "./real-dice";
import { argumentsOf } from "./values";

export const prefersRealDice = (campaign: string) => readStored(`real-dice/${campaign}`) === "yes";

/** A button marked "Cancel" would be pressed to close the form, and would take back every sealed order. */
function buttonText({ title, role }: Props["form"], { values = {} }: FormInput): string {
  if (role !== FormRole.TAKE_BACK_ORDERS) return title;
  return argumentsOf(values).length > 0 ? "Take back this order" : "Take back every order";
}

interface Props {
  form: Pick<Form, "title" | "role">;
  input: FormInput;
  action: Action;
  seen: Seen;
  /** Show the note and files at once. */
  evidence: boolean;
  /** Fields that are folded away with the note, until one of them is at fault. */
  rare: ComponentChildren;
  rareAtFault: boolean;
  /** A refusal that belongs to no field. */
  refused: ComponentChildren;
  onDone: () => void;
  children: ComponentChildren;
}

export function OrderForm({
  form,
  input,
  action,
  seen,
  evidence,
  rare,
  rareAtFault,
  refused,
  onDone,
  children,
}: Props) {
  const campaign = useCampaign();
  const [note, setNote] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const [typedDice, setTypedDice] = useState(prefersRealDice(campaign.campaign));
  // A game's photograph stays in sight, so there is no need to unfold the rest.
  const reportsGame = form.role === FormRole.REPORT_GAME;
  const [unfolded, setUnfolded] = useState(!reportsGame && (evidence || typedDice));
  if (rareAtFault && !unfolded) setUnfolded(true);
  // Dice belong to the order that they were rolled for, and go if it changes.
  const [rolled, setRolled] = useState<{
    for: string;
    dice: { face: number; sides: number }[];
    next?: Roll;
  }>();
  const order = orderOf(campaign, input);
  const rolling = typedDice && rolled?.for === JSON.stringify(order) ? rolled : undefined;

  const give = (dice: { face: number; sides: number }[]) =>
    action.run(async (send) => {
      const lastSeen = seen.atPress();
      const submission = {
        order,
        note,
        typedDice,
        dice: dice.map(({ face }) => face),
        files: await uploadsOf(files),
      };
      try {
        await submit(send, campaign.campaign, lastSeen, submission);
        onDone();
      } catch (error) {
        const { reason, nextRoll } = refusalOf(error);
        if (reason !== "TOO_FEW_DICE" || !nextRoll) throw error;
        setRolled({ for: JSON.stringify(order), dice, next: nextRoll });
      }
    });
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    give([]);
  };
  const chooseDice = (real: boolean) => {
    setTypedDice(real);
    writeStored(`real-dice/${campaign.campaign}`, real ? "yes" : undefined);
  };
  const next = rolling?.next;
  const filePicker = <FilePicker title="Photograph or files" onFiles={setFiles} />;

  return (
    <form class={reportsGame ? "stack game-report" : "stack"} onSubmit={onSubmit}>
      {children}
      {reportsGame && filePicker}
      <details open={unfolded} onToggle={(event) => setUnfolded(event.currentTarget.open)}>
        <summary>{reportsGame ? "More options" : "Note, photograph, real dice"}</summary>
        <div class="stack">
          {rare}
          <Labelled title="Note">
            <textarea
              rows={2}
              value={note}
              onInput={(event) => setNote(event.currentTarget.value)}
            />
          </Labelled>
          {!reportsGame && filePicker}
          <label class="check">
            <input
              type="checkbox"
              checked={typedDice}
              onChange={(event) => chooseDice(event.currentTarget.checked)}
            />
            I roll real dice
          </label>
        </div>
      </details>
      <div class="dialog-foot">
        {refused}
        {wasReplaced(action) ? (
          <CatchUpButton action={action} seen={seen} />
        ) : rolling && next ? (
          <>
            <DiePrompt
              roll={next}
              busy={action.busy}
              onFace={(face) => give([...rolling.dice, { face, sides: next.sides }])}
            />
            <div class="row">
              {rolling.dice.map((die, index) => (
                <Die key={index} {...die} />
              ))}
              <button type="button" class="link" onClick={() => setRolled(undefined)}>
                Start the dice again
              </button>
            </div>
          </>
        ) : (
          <button class="primary" aria-disabled={action.busy}>
            {buttonText(form, input)}
          </button>
        )}
      </div>
    </form>
  );
}
