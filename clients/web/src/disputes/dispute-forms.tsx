// Opening a dispute, commenting on one, and ruling on it.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Role } from "@muster/member_pb";
import type { Subject } from "@muster/record_pb";
import { type Upload, uploadsOf } from "../api/files";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { FilePicker } from "../chronicle/attachments";
import { TurnPicker } from "../chronicle/turn-picker";
import { useEntries } from "../chronicle/use-entries";
import { type Send, useAction } from "../ui/hooks";
import { Labelled, Refused } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { shortened } from "../ui/text";
import { turnWord } from "../view/turns";

interface RemarkProps {
  title: string;
  button: string;
  write: (
    send: Send,
    request: { campaign: string; text: string; files: Upload[] },
  ) => Promise<unknown>;
  onDone: () => void;
  children?: ComponentChildren;
}

function RemarkForm({ title, button, write, onDone, children }: RemarkProps) {
  const { campaign } = useCampaign();
  const [text, setText] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const action = useAction();
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    action.run(async (send) =>
      write(send, { campaign, text, files: await uploadsOf(files) }).then(onDone),
    );
  };
  return (
    <form class="stack" onSubmit={onSubmit} onInput={action.clear}>
      <Labelled title={title}>
        <textarea
          required
          rows={3}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Labelled>
      {children}
      <FilePicker title="Evidence" onFiles={setFiles} />
      <div class="dialog-foot">
        <Refused refusal={action.refusal} />
        <button class="primary" aria-disabled={action.busy}>
          {button}
        </button>
      </div>
    </form>
  );
}

function ComplaintForm({ first, onDone }: { first: Subject["kind"]; onDone: () => void }) {
  const [subject, setSubject] = useState(first);
  const open: RemarkProps["write"] = async (send, request) => {
    const { dispute } = await send("openDispute", { ...request, subject: { kind: subject } });
    location.hash = href("disputes", dispute?.id ?? "");
  };
  return (
    <RemarkForm title="What is wrong" button="Open the dispute" write={open} onDone={onDone}>
      {subject.case === "turn" && (
        <TurnPicker
          value={String(subject.value)}
          onPick={(turn) => setSubject({ case: "turn", value: Number(turn) })}
        />
      )}
    </RemarkForm>
  );
}

/** A turn is only the one that its form starts from. */
export function DisputeButton({
  subject,
  label = "Dispute this",
}: {
  subject: Subject["kind"];
  label?: string;
}) {
  const { about, view } = useCampaign();
  if ([Role.SPECTATOR, Role.BOT].some((role) => role === about.caller?.role) || about.closed)
    return null;
  const what =
    subject.case === "entry"
      ? `entry #${subject.value}`
      : subject.case === "turn"
        ? `a ${turnWord(view).toLowerCase()}`
        : "this account";
  return (
    <DialogButton label={label} title={`Dispute ${what}`}>
      {(close) => <ComplaintForm first={subject} onDone={close} />}
    </DialogButton>
  );
}

export function CommentButton({ dispute }: { dispute: string }) {
  return (
    <DialogButton label="Comment">
      {(close) => (
        <RemarkForm
          title="Your comment"
          button="Add the comment"
          write={(send, request) => send("commentOnDispute", { ...request, dispute })}
          onDone={close}
        />
      )}
    </DialogButton>
  );
}

const SUMMARY_LENGTH = 90;
const CORRECTIONS_AT_A_TIME = 30;

function RulingForm({ dispute, onDone }: { dispute: string; onDone: () => void }) {
  const [picked, setPicked] = useState("");
  const corrections = useEntries("corrections", {
    selection: { onlyCorrections: true },
    atATime: CORRECTIONS_AT_A_TIME,
  });
  const rule: RemarkProps["write"] = (send, request) =>
    send("ruleOnDispute", { ...request, dispute, correction: BigInt(picked) });
  return (
    <RemarkForm title="Your ruling" button="End the dispute" write={rule} onDone={onDone}>
      <Labelled title="The correction that put it right">
        <select value={picked} onChange={(event) => setPicked(event.currentTarget.value)}>
          <option value="">None: nothing is changed</option>
          {corrections.data?.map(({ number, summary }) => (
            <option key={number} value={String(number)}>
              {`#${number} ${shortened(summary, SUMMARY_LENGTH)}`}
            </option>
          ))}
        </select>
      </Labelled>
      {corrections.more && (
        <button type="button" class="link" onClick={corrections.more}>
          List earlier corrections too
        </button>
      )}
      <Refused refusal={corrections.refusal} />
    </RemarkForm>
  );
}

export function RuleButton({ dispute }: { dispute: string }) {
  return (
    <DialogButton label="Give a ruling">
      {(close) => <RulingForm dispute={dispute} onDone={close} />}
    </DialogButton>
  );
}
