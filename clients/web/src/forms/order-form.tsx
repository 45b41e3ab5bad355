// An ordinary order's form: its fields, and then a note, files, real dice, and the button.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Form, FormRole } from "@muster/form_pb";
import { uploadsOf } from "../api/files";
import { refusalOf } from "../api/refusal";
import { useCampaign } from "../shell/campaign";
import { readStored, writeStored } from "../shell/storage";
import { FilePicker } from "../chronicle/attachments";
import type { Action } from "../ui/hooks";
import { Labelled } from "../ui/components";
import { DialogFoot } from "../ui/dialog-foot";
import { warningsOf } from "./choice-details";
import { DicePanel } from "./dice-panel";
import { CatchUpButton, type Seen, submit, wasReplaced } from "./submit";
import { type FormInput, orderOf } from "./offers";
import { Warnings } from "./terms";
import { useRealDice } from "./use-real-dice";
import { useSending } from "./use-sending";
import { argumentsOf } from "./values";

const UNCHECKED =
  "The server is out of reach, so it cannot say what this order would agree to or lose.";

export const prefersRealDice = (campaign: string) => readStored(`real-dice/${campaign}`) === "yes";

/** A button marked "Cancel" would be pressed to close the form, and would take back every sealed order. */
function buttonText({ title, role }: Props["form"], { values = {} }: FormInput): string {
  if (role !== FormRole.TAKE_BACK_ORDERS) return title;
  return argumentsOf(values).length > 0 ? "Take back this order" : "Take back every order";
}

interface Props {
  form: Pick<Form, "title" | "role">;
  /** The server's latest answer. */
  filled: Form | undefined;
  /** Whether that answers what is filled in now: it does, it soon will, or the server is out of reach. */
  check: "done" | "awaited" | "failed";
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
  filled,
  check,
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
  const [prefersDice, setPrefersDice] = useState(prefersRealDice(campaign.campaign));
  const offersDice = !!filled?.realDice;
  // A game's photograph stays in sight, so there is no need to unfold the rest.
  const reportsGame = form.role === FormRole.REPORT_GAME;
  const [toggled, setUnfolded] = useState<boolean>();
  const unfolded = toggled ?? (!reportsGame && (evidence || (offersDice && prefersDice)));
  if (rareAtFault && !unfolded) setUnfolded(true);
  const order = orderOf(campaign, input);
  const real = useRealDice(order, offersDice && prefersDice);
  const typedDice = offersDice && prefersDice && !real.barred;

  const give = () =>
    action.run(async (send) => {
      const lastSeen = seen.atPress();
      const dice = typedDice ? real.dice.map(({ face }) => face) : [];
      const submission = { order, note, typedDice, dice };
      try {
        // Files are not sent with an order that is known to be refused.
        if (files.length > 0 && check === "done" && filled?.problem) {
          const submissions = [{ ...submission, lastSeen }];
          await campaign.api.play.submit({
            campaign: campaign.campaign,
            validateOnly: true,
            submissions,
          });
        }
        const whole = { ...submission, files: await uploadsOf(files) };
        await submit(send, campaign.campaign, lastSeen, whole);
        onDone();
      } catch (error) {
        if (!real.learn(refusalOf(error))) throw error;
      }
    });
  const rolling = typedDice && real.begun && (!!real.next || real.dice.length > 0);
  const warnings = [
    ...(check === "failed" ? [UNCHECKED] : filled ? warningsOf(filled) : []),
    ...(real.barred ? [`${real.barred} Muster will roll any that it needs.`] : []),
  ];
  const sending = useSending({
    toRead: [
      ...(filled?.terms ?? []),
      ...warnings,
      ...(rolling ? real.dice.map(({ face }) => `${face}`) : []),
    ],
    checking: check === "awaited" || real.checking,
    busy: action.busy || (!filled && check === "awaited"),
    stage: wasReplaced(action),
    send: typedDice && real.next ? real.begin : give,
  });
  const chooseDice = (wanted: boolean) => {
    setUnfolded(true);
    setPrefersDice(wanted);
    writeStored(`real-dice/${campaign.campaign}`, wanted ? "yes" : undefined);
  };
  const filePicker = <FilePicker title="Photograph or files" onFiles={setFiles} />;
  const extras = offersDice ? "Note, photograph, real dice" : "Note, photograph";
  const how = real.barred ? ", with Muster's dice" : rolling ? ", with these dice" : "";
  const sendButton = <button {...sending.button}>{buttonText(form, input) + how}</button>;

  return (
    <form class={reportsGame ? "stack game-report" : "stack"} {...sending.form}>
      {children}
      {reportsGame && filePicker}
      <details open={unfolded} onToggle={(event) => setUnfolded(event.currentTarget.open)}>
        <summary>{reportsGame ? "More options" : extras}</summary>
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
          {offersDice && (
            <label class="check">
              <input
                type="checkbox"
                checked={prefersDice}
                onChange={(event) => chooseDice(event.currentTarget.checked)}
              />
              I roll real dice
            </label>
          )}
        </div>
      </details>
      <DialogFoot>
        {refused}
        <Warnings warnings={warnings} />
        {wasReplaced(action) ? (
          <CatchUpButton action={action} seen={seen} />
        ) : rolling ? (
          <DicePanel real={real}>{sendButton}</DicePanel>
        ) : (
          sendButton
        )}
      </DialogFoot>
    </form>
  );
}
