// An army list from a file: read, looked over and corrected, and only then filed.
import { useState } from "preact/hooks";
import type { ReadRosterResponse, RosterUnit } from "@muster/file_service_pb";
import { FieldType, type Form } from "@muster/form_pb";
import type { Upload } from "../api/files";
import { seatToName } from "../forms/offers";
import { CatchUpButton, submit, useSeen, warnsOfLoss, wasReplaced } from "../forms/submit";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { Refused, ScrollingTable } from "../ui/components";
import { counted, grouped, sentence } from "../ui/text";
import { FindingsList, Templates, UploadPicker } from "../files/file-import";
import { useTemplates } from "../files/use-templates";

interface Props {
  /** The form whose role is to file a roster. */
  form: Form;
  army: string;
  seat: string;
  onDone: () => void;
}

function Preview({ form, army, seat, units, onDone }: Props & { units: RosterUnit[] }) {
  const open = useCampaign();
  const { campaign } = open;
  const seen = useSeen();
  const [counts, setCounts] = useState(units.map(({ models }) => String(models)));
  const filing = useAction();
  const blankRow = form.fields.find(({ type }) => type === FieldType.GROUP)?.rows[0];
  const taken = blankRow?.fields.map(({ key }) => key.split(".").at(-1)) ?? [];
  const file = (...agreed: { key: string; value: string }[]) => {
    const fields = units.flatMap(({ name, points, details }, row) =>
      [
        { key: "name", value: name },
        { key: "models", value: counts[row] ?? "" },
        { key: "points", value: String(points) },
        ...details.filter(({ key }) => taken.includes(key.split(".")[0] ?? "")),
      ].map(({ key, value }) => ({ key: `units.${row}.${key}`, value })),
    );
    const order = {
      verb: form.verb,
      seat: seatToName(open, seat),
      arguments: [{ key: "army", value: army }, ...fields, ...agreed],
    };
    filing.run((send) => submit(send, campaign, seen.atPress(), { order }).then(onDone));
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    file();
  };
  const loss = warnsOfLoss(filing.refusal) ? filing.refusal : undefined;
  const models = counts.reduce((sum, count) => sum + Number(count), 0);
  const points = units.reduce((sum, unit) => sum + unit.points, 0n);
  const doubts = units.filter(({ doubt }) => doubt).length;
  const refused = units[Number(/^units\.(\d+)\./.exec(filing.refusal?.field ?? "")?.[1])];
  return (
    <form class="stack" onSubmit={onSubmit} onInput={filing.clear}>
      {doubts > 0 && <p class="notice">Check the {counted(doubts, "count")} marked below.</p>}
      <ScrollingTable title="Units in the file">
        <thead>
          <tr>
            <th scope="col">Unit</th>
            <th scope="col" class="number">
              Models
            </th>
            <th scope="col" class="number">
              Points
            </th>
          </tr>
        </thead>
        <tbody>
          {units.map((unit, row) => (
            <tr key={row} class={unit.doubt ? "import-doubt" : undefined}>
              <th scope="row">
                {unit.name}
                {unit.doubt && <small id={`doubt-${row}`}>{sentence(unit.doubt)}</small>}
              </th>
              <td class="number">
                <input
                  type="number"
                  class="import-count"
                  required
                  min={1}
                  max={String(unit.points)}
                  aria-label={`Models in ${unit.name}`}
                  aria-describedby={unit.doubt ? `doubt-${row}` : undefined}
                  value={counts[row]}
                  onInput={(event) => setCounts(counts.with(row, event.currentTarget.value))}
                />
              </td>
              <td class="number">{grouped(unit.points)}</td>
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      <div class="dialog-foot">
        <Refused
          refusal={
            filing.refusal && refused
              ? { ...filing.refusal, sentence: `${refused.name}: ${filing.refusal.sentence}` }
              : filing.refusal
          }
        />
        <p role="status">
          {counted(units.length, "unit")}, {counted(models, "model")}, {counted(points, "point")}.
        </p>
        {wasReplaced(filing) ? (
          <CatchUpButton action={filing} seen={seen} />
        ) : (
          <button class="primary" aria-disabled={filing.busy}>
            File this roster
          </button>
        )}
        {loss && (
          <button
            type="button"
            aria-disabled={filing.busy}
            onClick={() => file({ key: loss.field, value: "true" })}
          >
            File it, and lose them
          </button>
        )}
      </div>
    </form>
  );
}

export function RosterImport({ name, ...props }: Props & { name?: string }) {
  const { api } = useCampaign();
  const [read, setRead] = useState<ReadRosterResponse & { files: Upload[] }>();
  const reading = useAction();
  const readFile = async (files: Upload[]) => {
    setRead(undefined);
    setRead({
      ...(await api.files.readRoster({ file: files[0], army: props.army, armyName: name })),
      files,
    });
  };
  return (
    <div class="stack import">
      {/* Any file may be picked, since phones grey out the kinds that they do not know. */}
      <UploadPicker
        title="A BattleScribe or New Recruit file, or a CSV"
        action={reading}
        onPick={readFile}
      />
      <Templates title="Template" templates={useTemplates(({ table }) => table === "roster")} />
      {read && (
        <FindingsList
          findings={read.findings}
          files={read.files}
          onResend={(file) => reading.run(() => readFile([file]))}
        />
      )}
      {read && read.units.length > 0 && <Preview {...props} units={read.units} />}
    </div>
  );
}
