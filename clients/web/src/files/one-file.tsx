// An import of one file, which may be one of a workbook's sheets.
import { useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import type { Findings } from "@muster/file_service_pb";
import type { Upload } from "../api/files";
import { Refused } from "../ui/components";
import { useAction, useQuery } from "../ui/hooks";
import { FileInput, FindingsList } from "./file-import";
import { sheetsAndFilesOf } from "./sheets";

interface Reply {
  findings?: Findings;
}

export interface OneFile<R extends Reply = Reply> {
  /** Those to choose from, if a workbook has several. */
  sheets: Upload[];
  file?: Upload;
  /** What was last found in it. It stays while the file is read again with an answer. */
  findings?: Findings;
  /** Unset until the file has been read as it now stands. */
  reply?: R;
  busy: boolean;
  refusal?: Refusal;
  pick: (picked: File[]) => void;
  read: (file: Upload) => void;
}

export function useOneFile<R extends Reply>(send: (file: Upload) => Promise<R>): OneFile<R> {
  const opening = useAction();
  const [sheets, setSheets] = useState<Upload[]>([]);
  const [file, setFile] = useState<Upload>();
  const { data, refusal, loading } = useQuery(
    async () => file && { content: file.content, reply: await send(file) },
    [file],
  );
  const read = (next: Upload) => {
    opening.clear();
    if (!next.workbook) setSheets([]);
    setFile(next);
  };
  const open = async (picked: File[]) => {
    setFile(undefined);
    setSheets([]);
    const [only, ...others] = await sheetsAndFilesOf(picked);
    if (only && others.length > 0) setSheets([only, ...others]);
    else setFile(only);
  };
  return {
    sheets,
    file,
    findings: data?.content === file?.content ? data?.reply.findings : undefined,
    reply: loading ? undefined : data?.reply,
    busy: opening.busy,
    refusal: opening.refusal ?? refusal,
    pick: (picked) => opening.run(() => open(picked)),
    read,
  };
}

export function OneFilePicker({ of, ...input }: { title: string; accept?: string; of: OneFile }) {
  return (
    <div class="stack import-picker">
      <FileInput {...input} busy={of.busy} onPick={of.pick} />
      {/* Each note and fault starts with the file's name. */}
      {of.file && of.findings?.notes.length === 0 && of.findings.faults.length === 0 && (
        <p class="quiet">{of.file.name}</p>
      )}
      {of.sheets.length > 0 && (
        <div class="row" role="group" aria-label="Which sheet?">
          <span>Which sheet?</span>
          {of.sheets.map((sheet) => (
            <button
              key={sheet.name}
              type="button"
              aria-pressed={sheet.name === of.file?.name}
              onClick={() => of.read(sheet)}
            >
              {sheet.name.slice(sheet.name.lastIndexOf("/") + 1)}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

export function OneFileFindings({ of: { refusal, file, findings, read } }: { of: OneFile }) {
  return (
    <>
      <Refused refusal={refusal} />
      {file && (
        <FindingsList
          findings={findings}
          files={[file]}
          onResend={(changed) => changed.forEach(read)}
        />
      )}
    </>
  );
}
