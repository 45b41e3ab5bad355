// An import of one file, which may be one of a workbook's sheets.
import { useState } from "preact/hooks";
import type { Findings } from "@muster/file_service_pb";
import type { Upload } from "../api/files";
import { Refused } from "../ui/components";
import { type Action, useAction } from "../ui/hooks";
import { FileInput, FindingsList } from "./file-import";
import { sheetsAndFilesOf } from "./sheets";

interface Reply {
  findings?: Findings;
}

export interface OneFile<R extends Reply = Reply> {
  action: Action;
  /** Those to choose from, if a workbook has several. */
  sheets: Upload[];
  file?: Upload;
  reply?: R;
  pick: (picked: File[]) => void;
  read: (file: Upload) => void;
}

export function useOneFile<R extends Reply>(send: (file: Upload) => Promise<R>): OneFile<R> {
  const action = useAction();
  const [sheets, setSheets] = useState<Upload[]>([]);
  const [last, setLast] = useState<{ file: Upload; reply: R }>();
  const read = async (file: Upload) => {
    setLast(undefined);
    if (!file.workbook) setSheets([]);
    setLast({ file, reply: await send(file) });
  };
  const pick = async (picked: File[]) => {
    setLast(undefined);
    setSheets([]);
    const [only, ...others] = await sheetsAndFilesOf(picked);
    if (only && others.length > 0) setSheets([only, ...others]);
    else if (only) await read(only);
  };
  return {
    action,
    sheets,
    ...last,
    pick: (picked) => action.run(() => pick(picked)),
    read: (file) => action.run(() => read(file)),
  };
}

export function OneFilePicker({ of, ...input }: { title: string; accept?: string; of: OneFile }) {
  return (
    <div class="stack import-picker">
      <FileInput {...input} busy={of.action.busy} onPick={of.pick} />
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
              {sheet.name.replace(` (${sheet.workbook})`, "")}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

export function OneFileFindings({ of: { action, file, reply, read } }: { of: OneFile }) {
  return (
    <>
      <Refused refusal={action.refusal} />
      {file && (
        <FindingsList
          findings={reply?.findings}
          files={[file]}
          onResend={(changed) => changed.forEach(read)}
        />
      )}
    </>
  );
}
