// An entry's files. Only a plain raster image is shown in the page; anything else is saved.
import { useEffect, useState } from "preact/hooks";
import type { Attachment } from "@muster/entry_pb";
import { gather, rasterType, save } from "../api/files";
import { Icon } from "../art/icons";
import { useCampaign } from "../shell/campaign";
import { useAction, useQuery } from "./hooks";
import { Refused } from "./parts";
import { grouped, hex } from "./words";

function AttachedFile({ entry, file, shown }: { entry: bigint; file: Attachment; shown: boolean }) {
  const { api, campaign } = useCampaign();
  const read = (signal?: AbortSignal) => gather(api.ledger.getAttachment({ campaign, entry, sha256: file.sha256 }, { signal }));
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
      <button type="button" class="link" onClick={() => saving.run(async () => save(await read(), file.name))}>
        <Icon name="save" /> {file.name} ({grouped(Math.ceil(Number(file.size) / 1000))} KB)
      </button>
      <Refused refusal={saving.refusal} />
    </li>
  );
}

/** Without `pictures`, nothing is fetched until it is asked for. */
export function Attachments({ entry, files, pictures = true }: { entry: bigint; files: Attachment[]; pictures?: boolean }) {
  if (files.length === 0) return null;
  return (
    <ul class="attachments">
      {files.map((file) => (
        <AttachedFile key={hex(file.sha256) + file.name} entry={entry} file={file} shown={pictures} />
      ))}
    </ul>
  );
}

export function FilePicker({ title, onFiles }: { title: string; onFiles: (files: File[]) => void }) {
  return (
    <label class="field">
      <span class="field-name">{title}</span>
      <input type="file" multiple onChange={(event) => onFiles([...(event.currentTarget.files ?? [])])} />
    </label>
  );
}
