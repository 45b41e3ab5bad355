// A turn of paper orders and real dice, from a spreadsheet. It goes in whole or not at all.
import { useState } from "preact/hooks";
import type { ReadTurnSheetResponse } from "@muster/file_service_pb";
import type { Upload } from "../api/files";
import { submit } from "../forms/submit";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { Refused, StoppedEarly } from "../ui/components";
import { counted } from "../ui/text";
import {
  FindingsList,
  hasNoFaults,
  SPREADSHEET_TYPES,
  Templates,
  UploadPicker,
} from "../files/file-import";
import { useTemplates } from "../files/use-templates";

interface Props {
  /** For the rows that name none. */
  seat: string;
  onDone: () => void;
}

/** A sheet as the server read it, and the entry of the view when it was picked. */
type ReadSheet = ReadTurnSheetResponse & { files: Upload[]; lastSeen: bigint };

function Preview({
  sheet: { submissions, rows, preview, lastSeen },
  onDone,
}: {
  sheet: ReadSheet;
  onDone: () => void;
}) {
  const { campaign } = useCampaign();
  const giving = useAction();
  const give = () =>
    giving.run((send) => submit(send, campaign, lastSeen, ...submissions).then(onDone));
  // The server counts commands, and a person counts rows.
  const refusal = giving.refusal && {
    ...giving.refusal,
    sentence: giving.refusal.sentence.replace(
      /^command (\d+)/,
      (_, number: string) => `row ${rows[Number(number) - 1]}`,
    ),
  };
  const sentences =
    preview?.entries
      .flatMap(({ draft, summary, events }) =>
        draft ? [`Drafted: ${summary}`] : events.map(({ sentence }) => sentence),
      )
      .filter(Boolean) ?? [];
  return (
    <>
      <div class="import-list">
        <ul aria-label="What would happen">
          {sentences.map((sentence, index) => (
            <li key={index}>{sentence}</li>
          ))}
        </ul>
      </div>
      {preview?.stopped && <StoppedEarly />}
      <div class="dialog-foot">
        <Refused refusal={refusal} />
        <button type="button" class="primary" aria-disabled={giving.busy} onClick={give}>
          Give {counted(submissions.length, "order")}
        </button>
      </div>
    </>
  );
}

export function TurnSheet({ seat, onDone }: Props) {
  const { api, campaign, view } = useCampaign();
  const [sheet, setSheet] = useState<ReadSheet>();
  const reading = useAction();
  const readFile = async (files: Upload[]) => {
    setSheet(undefined);
    setSheet({
      ...(await api.files.readTurnSheet({ campaign, file: files[0], seat })),
      files,
      lastSeen: view.entry,
    });
  };
  return (
    <div class="stack import">
      <p class="quiet">
        A row for each order: its seat, its verb, any real dice, and a column for each field. They
        go in together or not at all.
      </p>
      <UploadPicker
        title="The sheet, as CSV"
        accept={SPREADSHEET_TYPES}
        action={reading}
        onPick={readFile}
      />
      <Templates title="Template" templates={useTemplates(({ table }) => table === "turn-sheet")} />
      {sheet && (
        <FindingsList
          findings={sheet.findings}
          files={sheet.files}
          onResend={(file) => reading.run(() => readFile([file]))}
        />
      )}
      {sheet && hasNoFaults(sheet.findings) && <Preview sheet={sheet} onDone={onDone} />}
    </div>
  );
}
