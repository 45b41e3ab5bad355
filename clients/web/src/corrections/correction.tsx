// What every correction goes through: a reason, a preview, and a confirmation of exactly that.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import type { Comparison } from "@muster/view_pb";
import { uploadsOf } from "../api/files";
import { refusalOf } from "../api/refusal";
import { type ReplyOf, type RequestOf, writeOf } from "../outbox/writes";
import { useCampaign } from "../shell/campaign";
import { FilePicker } from "../chronicle/attachments";
import { useAction } from "../ui/hooks";
import { Labelled, Refused, StoppedEarly } from "../ui/components";
import { ConfirmButton, Review } from "../ui/confirm";
import { BeforeAndAfter } from "./before-and-after";

type Kind = "rewind" | "amend" | "adjust";

interface Preview {
  entries: ShownEntry[];
  change?: Comparison;
  head: bigint;
  stopped?: boolean;
  blocked?: boolean;
}

interface Props<K extends Kind> {
  kind: K;
  /** What is being asked for. A preview holds only while this stays the same. */
  request: RequestOf<K>;
  /** More of the preview, for one kind of correction. */
  explain?: (preview: ReplyOf<K>) => ComponentChildren;
  /** Sees each preview as it comes. */
  onPreview?: (preview: ReplyOf<K>) => void;
  /** Controls that go under the preview, and stay when it no longer holds. */
  choices?: ComponentChildren;
  reasonOptional?: boolean;
  onDone: () => void;
  children?: ComponentChildren;
}

export function Correction<K extends Kind>({
  kind,
  request,
  explain,
  onPreview,
  choices,
  reasonOptional,
  onDone,
  children,
}: Props<K>) {
  const { api, campaign, view, head } = useCampaign();
  const [reason, setReason] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const [previewed, setPreviewed] = useState<{ of: string; reply: ReplyOf<K> & Preview }>();
  const action = useAction();
  const shown = useRef<HTMLDivElement>(null);
  const asked = JSON.stringify(request, (_, value: unknown) =>
    typeof value === "bigint" ? String(value) : value,
  );
  const preview = previewed?.of === asked ? previewed.reply : undefined;
  const current = preview && preview.head >= head && !preview.blocked ? preview : undefined;

  useEffect(() => shown.current?.scrollIntoView({ block: "start" }), [previewed]);
  const { clear } = action;
  useEffect(() => {
    clear();
    // If it came back when a field was put back as it was, it would take the focus from that field.
    setPreviewed((last) => (last?.of === asked ? last : undefined));
  }, [clear, asked]);

  const showPreview = async () => {
    const trial = { ...request, campaign, reason, validateOnly: true };
    const reply = (await writeOf(kind).call(api, trial)) as ReplyOf<K> & Preview;
    setPreviewed({ of: asked, reply });
    onPreview?.(reply);
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    action.run(showPreview);
  };
  const confirm = ({ head: expectedHead }: Preview) =>
    action.run(async (send) => {
      const confirmed = { ...request, campaign, reason, expectedHead };
      try {
        await send(kind, { ...confirmed, files: await uploadsOf(files) });
        onDone();
      } catch (error) {
        // The server has made a roll and kept it, so a preview can now say what stands in the way.
        if (refusalOf(error).reason === "AMENDMENT_BLOCKED") await showPreview();
        throw error;
      }
    });

  return (
    <form class="stack" onSubmit={onSubmit}>
      {children}
      <Labelled title="Reason">
        <input
          required={!reasonOptional}
          placeholder="Every member can read it"
          value={reason}
          onInput={(event) => setReason(event.currentTarget.value)}
        />
      </Labelled>
      <FilePicker title="Evidence" onFiles={setFiles} />
      {preview && (
        <div ref={shown}>
          <Review title="What would happen" class="stack preview" shown={preview}>
            <h3>What would happen</h3>
            <p>{preview.entries[0]?.summary}</p>
            {explain?.(preview)}
            {preview.stopped && <StoppedEarly />}
            {preview.change && !preview.blocked && (
              <BeforeAndAfter change={preview.change} before={view} partial={preview.stopped} />
            )}
          </Review>
        </div>
      )}
      {choices}
      <div class="dialog-foot">
        <Refused refusal={action.refusal} />
        {preview && preview.head < head && !action.busy && (
          <p class="notice">Play has gone on since this preview.</p>
        )}
        {current ? (
          <ConfirmButton shown={current} busy={action.busy} onConfirm={() => confirm(current)}>
            Confirm
          </ConfirmButton>
        ) : (
          <button class="primary" aria-disabled={action.busy}>
            Preview
          </button>
        )}
      </div>
    </form>
  );
}
