// What every import is made of: a picker, what the server found, and templates to start from.
import type { FileFault, Findings, Template } from "@muster/file_service_pb";
import { forExcel, save, type Upload } from "../api/files";
import { Labelled } from "../ui/components";
import { counted, titled } from "../ui/text";
import { EncodingPicker } from "./encoding-picker";
import { FileQuestions } from "./file-questions";
import "./files.css";

export const SPREADSHEET_TYPES = ".csv,.tsv,.txt,.xlsx";

interface InputProps {
  title: string;
  accept?: string;
  multiple?: boolean;
  busy: boolean;
  onPick: (files: File[]) => void;
}

export function FileInput({ title, accept, multiple, busy, onPick }: InputProps) {
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const files = [...(input.files ?? [])];
    // So that the same file, once mended, can be picked again.
    input.value = "";
    if (files.length > 0) onPick(files);
  };
  return (
    <Labelled title={title}>
      <input type="file" accept={accept} multiple={multiple} disabled={busy} onChange={pick} />
    </Labelled>
  );
}

export const hasNoFaults = (findings: Findings | undefined) => !findings?.faults.length;

interface FindingsProps {
  findings: Findings | undefined;
  /** The files that were read. */
  files: Upload[];
  /** Reads these of them again, now that they have an encoding or answers. */
  onResend: (files: Upload[]) => void;
}

export function FindingsList({ findings, files, onResend }: FindingsProps) {
  if (!findings) return null;
  const { notes } = findings;
  const needsEncoding = (fault: FileFault, { name }: Upload) =>
    fault.reason === "AMBIGUOUS_ENCODING" && fault.file === name;
  const ambiguous = files.filter((file) =>
    findings.faults.some((fault) => needsEncoding(fault, file)),
  );
  // The picker takes the place of such a fault's sentence, which names a flag of the command line.
  const faults = findings.faults.filter(
    (fault) => !ambiguous.some((file) => needsEncoding(fault, file)),
  );
  return (
    <>
      {ambiguous.map((file) => (
        <EncodingPicker key={file.name} file={file} onPick={(picked) => onResend([picked])} />
      ))}
      <FileQuestions findings={findings} files={files} onAnswer={onResend} />
      {faults.length > 0 && (
        <div class="refusal import-list" role="alert">
          <b>{counted(faults.length, "fault")} found, and nothing was imported.</b>
          <ul>
            {faults.map(({ sentence }, index) => (
              <li key={index}>{sentence}</li>
            ))}
          </ul>
        </div>
      )}
      {notes.length > 0 && (
        <div class="quiet import-list" role="status">
          <ul>
            {notes.map((note, index) => (
              <li key={index}>{note}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

/** These two are for a campaign in play. The rest are lists of its settings. */
export const isForSetUp = ({ table }: Template) => table !== "roster" && table !== "turn-sheet";

const saveTemplate = ({ table, csv }: Template) => save(forExcel(csv), `${table}.csv`);

export function Templates({
  title,
  templates = [],
}: {
  title: string;
  templates: Template[] | undefined;
}) {
  return (
    <div class="row import-templates" role="group" aria-label={title}>
      <span class="quiet">{title}:</span>
      {templates.map((template) => (
        <button
          key={template.table}
          type="button"
          class="link"
          onClick={() => saveTemplate(template)}
        >
          {titled(template.table)}
        </button>
      ))}
    </div>
  );
}
