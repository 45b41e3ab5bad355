// An army list from a file: read, looked over and corrected, and only then filed.
import { useState } from "preact/hooks";
import type { ReadRosterResponse, RosterUnit } from "@muster/file_service_pb";
import { FieldType, type Form } from "@muster/form_pb";
import type { Upload } from "../api/files";
import { pause } from "../api/retry";
import { warningsOf } from "../forms/choice-details";
import { fillForm, orderOf, TYPING_MS } from "../forms/offers";
import { CatchUpButton, submit, useSeen, warnsOfLoss, wasReplaced } from "../forms/submit";
import { Warnings } from "../forms/terms";
import { useSending } from "../forms/use-sending";
import { type Values, valuesOf } from "../forms/values";
import { useCampaign } from "../shell/campaign";
import { ConfirmButton } from "../ui/confirm";
import { useAction, useQuery } from "../ui/hooks";
import { Refused, ScrollingTable } from "../ui/components";
import { counted, grouped, sentence, withLabels } from "../ui/text";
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
  const rows = units.flatMap(({ name, points, details }, row) =>
    [
      { key: "name", value: name },
      { key: "models", value: counts[row] ?? "" },
      { key: "points", value: String(points) },
      ...details.filter(({ key }) => taken.includes(key.split(".")[0] ?? "")),
    ].map(({ key, value }) => ({ key: `units.${row}.${key}`, value })),
  );
  const input = { verb: form.verb, seat, values: { army, ...valuesOf(rows) } };
  const file = (agreed: Values = {}) => {
    const order = orderOf(open, { ...input, values: { ...input.values, ...agreed } });
    filing.run((send) => submit(send, campaign, seen.atPress(), { order }).then(onDone));
  };
  const filled = useQuery(
    (signal) => pause(TYPING_MS, signal).then(() => fillForm(open, input, signal)),
    [counts, open.view],
  );
  const warnings = filled.data ? warningsOf(filled.data) : [];
  const sending = useSending({
    toRead: warnings,
    checking: filled.loading && open.live,
    busy: filing.busy,
    stage: wasReplaced(filing),
    send: file,
  });
  const loss = warnsOfLoss(filing.refusal) ? filing.refusal : undefined;
  const models = counts.reduce((sum, count) => sum + Number(count), 0);
  const points = units.reduce((sum, unit) => sum + unit.points, 0n);
  const doubts = units.filter(({ doubt }) => doubt).length;
  const refused = units[Number(/^units\.(\d+)\./.exec(filing.refusal?.field ?? "")?.[1])];
  return (
    <form class="stack" {...sending.form}>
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
                  onInput={(event) => {
                    filing.clear();
                    setCounts(counts.with(row, event.currentTarget.value));
                  }}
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
              ? {
                  ...filing.refusal,
                  sentence: `${refused.name}: ${withLabels(filing.refusal.sentence)}`,
                }
              : filing.refusal
          }
        />
        <p role="status">
          {counted(units.length, "unit")}, {counted(models, "model")}, {counted(points, "point")}.
        </p>
        <Warnings warnings={warnings} />
        {wasReplaced(filing) ? (
          <CatchUpButton action={filing} seen={seen} />
        ) : (
          <button {...sending.button}>File this roster</button>
        )}
        {loss && (
          <ConfirmButton
            class=""
            busy={filing.busy}
            onConfirm={() => file({ [loss.field]: "true" })}
          >
            File it, and lose them
          </ConfirmButton>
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
