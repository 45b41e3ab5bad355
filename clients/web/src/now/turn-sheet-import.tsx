// A turn of paper orders and real dice, from a spreadsheet. It goes in whole or not at all.
import type { ReadTurnSheetResponse } from "@muster/file_service_pb";
import { submit } from "../forms/submit";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { Refused, StoppedEarly } from "../ui/components";
import { counted } from "../ui/text";
import { hasNoFaults, SPREADSHEET_TYPES, Templates } from "../files/file-import";
import { OneFileFindings, OneFilePicker, useOneFile } from "../files/one-file";
import { useTemplates } from "../files/use-templates";

interface Props {
  /** For the rows that name none. */
  seat: string;
  onDone: () => void;
}

/** A sheet as the server read it, and the entry of the view when it was picked. */
type ReadSheet = ReadTurnSheetResponse & { lastSeen: bigint };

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
  const sheet = useOneFile(async (file) => ({
    ...(await api.files.readTurnSheet({ campaign, file, seat, answers: file.answers })),
    lastSeen: view.entry,
  }));
  return (
    <div class="stack import">
      <p class="quiet">
        A row for each order: its seat, its verb, any real dice, and a column for each field. They
        go in together or not at all.
      </p>
      <OneFilePicker title="The sheet, as CSV or .xlsx" accept={SPREADSHEET_TYPES} of={sheet} />
      <Templates title="Template" templates={useTemplates(({ table }) => table === "turn-sheet")} />
      <OneFileFindings of={sheet} />
      {sheet.reply && hasNoFaults(sheet.reply.findings) && (
        <Preview sheet={sheet.reply} onDone={onDone} />
      )}
    </div>
  );
}
