// What every correction goes through: a reason, a preview, and a confirmation of exactly that.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import type { Comparison } from "@muster/view_pb";
import { type Upload, uploadsOf } from "../api/files";
import { useCampaign } from "../shell/campaign";
import { FilePicker } from "../ui/attachments";
import { useAction } from "../ui/hooks";
import { Labelled, Refused } from "../ui/parts";
import { BeforeAndAfter } from "./before-and-after";

export interface CorrectionRequest {
  campaign: string;
  reason: string;
  files: Upload[];
  requestId: string;
  validateOnly: boolean;
  expectedHead?: bigint;
}

interface Preview {
  entries: ShownEntry[];
  change?: Comparison;
  head: bigint;
  stopped?: boolean;
  blocked?: boolean;
}

interface Props<Reply> {
  /** What is being asked for, as JSON can hold it. A preview holds only while this stays the same. */
  subject: unknown;
  send: (request: CorrectionRequest) => Promise<Reply>;
  /** More of the preview, for one kind of correction. */
  explain?: (preview: Reply) => ComponentChildren;
  reasonOptional?: boolean;
  onDone: () => void;
  children?: ComponentChildren;
}

export function Correction<Reply extends Preview>({ subject, send, explain, reasonOptional, onDone, children }: Props<Reply>) {
  const { campaign, view, head } = useCampaign();
  const [reason, setReason] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const [previewed, setPreviewed] = useState<{ of: string; reply: Reply }>();
  const action = useAction();
  const shown = useRef<HTMLDivElement>(null);
  const asked = JSON.stringify(subject);
  const preview = previewed?.of === asked ? previewed.reply : undefined;
  const current = preview && preview.head >= head && !preview.blocked ? preview : undefined;

  useEffect(() => shown.current?.scrollIntoView({ block: "start" }), [previewed]);

  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    action.run(async (requestId) => {
      const request = { campaign, reason, requestId, files: current ? await uploadsOf(files) : [] };
      const reply = await send({ ...request, validateOnly: !current, expectedHead: current?.head });
      if (current) onDone();
      else setPreviewed({ of: asked, reply });
    });
  };

  return (
    <form class="stack" onSubmit={onSubmit}>
      {children}
      <Labelled title="Reason">
        <input required={!reasonOptional} placeholder="Every member can read it" value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
      </Labelled>
      <FilePicker title="Evidence" onFiles={setFiles} />
      {preview && (
        <div ref={shown} class="stack preview">
          <h3>What would happen</h3>
          <p>{preview.entries[0]?.summary}</p>
          {explain?.(preview)}
          {preview.stopped && <p class="notice">The preview stops at a roll or a reveal that has not been made. What follows it may fall.</p>}
          {preview.change && !preview.blocked && <BeforeAndAfter change={preview.change} before={view} />}
        </div>
      )}
      <div class="dialog-foot">
        <Refused refusal={action.refusal} />
        {preview && preview.head < head && !action.busy && <p class="notice">Play has gone on since this preview.</p>}
        <button class="primary" aria-disabled={action.busy}>
          {current ? "Confirm" : "Preview"}
        </button>
      </div>
    </form>
  );
}
