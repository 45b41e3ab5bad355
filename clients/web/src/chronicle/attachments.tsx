// An entry's files. Only a plain raster image is shown in the page; anything else is saved.
import { useEffect, useState } from "preact/hooks";
import type { Attachment } from "@muster/entry_pb";
import type { Actor } from "@muster/member_pb";
import { gather, rasterType, save, sendInstead } from "../api/files";
import { Icon } from "../art/icons";
import { shrinkPicture } from "../files/shrink-picture";
import { ConfirmButton } from "../ui/confirm";
import { DialogButton } from "../ui/dialog-button";
import { useCampaign } from "../shell/campaign";
import { useAction, useQuery } from "../ui/hooks";
import { Labelled, Refused } from "../ui/components";
import { grouped, hex } from "../ui/text";

const kilobytes = (size: number | bigint) => `${grouped(Math.ceil(Number(size) / 1000))} KB`;

function WithdrawForm({
  entry,
  file,
  onDone,
}: {
  entry: bigint;
  file: Attachment;
  onDone: () => void;
}) {
  const { campaign } = useCampaign();
  const [reason, setReason] = useState("");
  const action = useAction();
  const withdraw = () =>
    action.run((send) =>
      send("withdrawAttachment", { campaign, entry, sha256: file.sha256, reason }).then(onDone),
    );
  return (
    <div class="stack">
      <p class="notice">
        The server erases {file.name} for good, and keeps its name and hash. Copies that were
        already taken are not erased.
      </p>
      <Labelled title="Reason, which everyone can read">
        <input value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
      </Labelled>
      <div class="dialog-foot">
        <Refused refusal={action.refusal} />
        <ConfirmButton busy={action.busy} onConfirm={withdraw}>
          Erase the file
        </ConfirmButton>
      </div>
    </div>
  );
}

function AttachedFile({
  entry,
  file,
  shown,
  withdrawable,
}: {
  entry: bigint;
  file: Attachment;
  shown: boolean;
  withdrawable: boolean;
}) {
  const { api, campaign } = useCampaign();
  const read = (signal?: AbortSignal) =>
    gather(api.ledger.getAttachment({ campaign, entry, sha256: file.sha256 }, { signal }));
  const { data: image } = useQuery(
    async (signal) => {
      if (!shown || !/\.(png|jpe?g|gif|webp)$/i.test(file.name)) return undefined;
      const content = await read(signal);
      const type = rasterType(new Uint8Array(await content.slice(0, 12).arrayBuffer()));
      return type ? new Blob([content], { type }) : undefined;
    },
    [entry, shown, file.name],
  );
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = image && URL.createObjectURL(image);
    setUrl(made);
    return () => made && URL.revokeObjectURL(made);
  }, [image]);
  const saving = useAction();
  return (
    <li>
      {url && <img src={url} alt={`Attached picture: ${file.name}`} />}
      <button
        type="button"
        class="link"
        onClick={() => saving.run(async () => save(await read(), file.name))}
      >
        <Icon name="save" /> {file.name} ({kilobytes(file.size)})
      </button>
      {withdrawable && (
        <div class="row">
          <DialogButton label="Withdraw this file">
            {(close) => <WithdrawForm entry={entry} file={file} onDone={close} />}
          </DialogButton>
        </div>
      )}
      <Refused refusal={saving.refusal} />
    </li>
  );
}

interface Props {
  entry: bigint;
  sender: Actor | undefined;
  files: Attachment[];
  /** Without it the files are only listed, and nothing is fetched until it is asked for. */
  pictures?: boolean;
}

export function Attachments({ entry, sender, files, pictures = true }: Props) {
  const { referee, about } = useCampaign();
  if (files.length === 0) return null;
  const withdrawable = pictures && (referee || sender?.member === about.caller?.id);
  return (
    <ul class="attachments">
      {files.map((file) => {
        const key = hex(file.sha256) + file.name;
        return file.withdrawn ? (
          <li key={key} class="quiet">
            {file.name} was withdrawn.
          </li>
        ) : (
          <AttachedFile key={key} {...{ entry, file, withdrawable }} shown={pictures} />
        );
      })}
    </ul>
  );
}

/** Pictures are shrunk as they are picked, and `uploadsOf` gives the smaller ones. */
export function FilePicker({
  title,
  onFiles,
}: {
  title: string;
  onFiles: (files: File[]) => void;
}) {
  const [picked, setPicked] = useState<{ file: File; smaller: Promise<File> }[]>([]);
  const notes = useQuery(
    () =>
      Promise.all(
        picked.map(async ({ file, smaller }) => {
          const sent = await smaller;
          return sent === file
            ? ""
            : `${file.name} will be sent as a JPEG of ${kilobytes(sent.size)}.`;
        }),
      ),
    [picked],
  );
  const pick = (files: File[]) => {
    const shrinking = files.map((file) => ({
      file,
      smaller: shrinkPicture(file).catch(() => file),
    }));
    for (const { file, smaller } of shrinking) sendInstead(file, smaller);
    setPicked(shrinking);
    onFiles(files);
  };
  const note = !notes.loading && notes.data?.join(" ").trim();
  return (
    <div class="field">
      <Labelled title={title}>
        <input
          type="file"
          multiple
          onChange={(event) => pick([...(event.currentTarget.files ?? [])])}
        />
      </Labelled>
      {note && (
        <p class="field-help" role="status">
          {note}
        </p>
      )}
    </div>
  );
}
