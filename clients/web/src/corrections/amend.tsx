// Replacing or dropping one past command, and seeing what becomes of those after it.
import { useState } from "preact/hooks";
import { type AmendResponse, type Consequence, Fate } from "@muster/correction_service_pb";
import type { Field } from "@muster/form_pb";
import type { ShownEntry } from "@muster/log_pb";
import { allPages } from "../api/client";
import { purposeOf } from "../art/dice";
import { OrderText } from "../chronicle/order-text";
import { valuesOf } from "../forms/values";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import { Labelled } from "../ui/components";
import { sentence, titled } from "../ui/text";
import { amendableFields } from "./amendable";
import { Correction } from "./correction";
import { DialogButton } from "../ui/dialog-button";

const FATES: Record<Fate, string> = {
  [Fate.UNSPECIFIED]: "Affected",
  [Fate.CHANGED]: "Turns out otherwise",
  [Fate.DROPPED]: "Dropped",
  [Fate.REFUSED]: "No longer stands",
  [Fate.ACCEPTED]: "Becomes the referee's acceptance",
  [Fate.UNDECIDED]: "Hangs on a roll that was never made",
};

/** `losses.0.points` as "Losses 1 points". */
const nameOf = (key: string) =>
  titled(
    key
      .split(".")
      .map((part) => (/^\d+$/.test(part) ? Number(part) + 1 : part))
      .join(" "),
  );

function Argument({
  name,
  field,
  value,
  onValue,
}: {
  name: string;
  field?: Field;
  value: string;
  onValue: (value: string) => void;
}) {
  // Choices are as they stood for a blank form, so the server is left to judge them.
  const choices = field?.choices ?? [];
  return (
    <Labelled title={nameOf(name)}>
      {choices.length > 0 ? (
        <select name={name} value={value} onChange={(event) => onValue(event.currentTarget.value)}>
          <option value="">Leave it out</option>
          {value && !choices.some((choice) => choice.value === value) && (
            <option value={value}>{titled(value)}</option>
          )}
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </select>
      ) : (
        <input name={name} value={value} onInput={(event) => onValue(event.currentTarget.value)} />
      )}
    </Labelled>
  );
}

function Consequences({ items }: { items: Consequence[] }) {
  return (
    <ul class="consequences">
      {items.map(({ entry, fate, before, after, refusal, nextRoll }) => (
        <li key={entry}>
          <h4>
            #{String(entry)}{" "}
            <span class={fate === Fate.REFUSED ? "tag alarm" : "tag"}>{FATES[fate]}</span>
          </h4>
          <div class="side-by-side">
            <p class="quiet">
              <b>Before:</b> {before}
            </p>
            <p>
              <b>After:</b>{" "}
              {after ||
                sentence(refusal?.sentence ?? "") ||
                (nextRoll ? `${nextRoll.count}D${nextRoll.sides} for ${purposeOf(nextRoll)}` : "—")}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}

/** The later commands that would be lost. One that hangs on a new roll is not: if it falls, the amendment is refused. */
function atRisk({ consequences }: AmendResponse, amended: bigint): Consequence[] {
  return consequences.filter(
    ({ entry, fate }) => entry !== amended && (fate === Fate.REFUSED || fate === Fate.DROPPED),
  );
}

function DropChoices({
  risks,
  ticked,
  onTicked,
}: {
  risks: Consequence[];
  ticked: bigint[];
  onTicked: (entries: bigint[]) => void;
}) {
  if (risks.length === 0) return null;
  const toggle = (entry: bigint) =>
    onTicked(
      ticked.includes(entry) ? ticked.filter((other) => other !== entry) : [...ticked, entry],
    );
  return (
    <fieldset class="field">
      <legend class="field-name">Later commands in the way</legend>
      <p class="field-help">Nothing is dropped unless you tick it.</p>
      {risks.map(({ entry, before }) => (
        <label key={entry} class="check">
          <input type="checkbox" checked={ticked.includes(entry)} onChange={() => toggle(entry)} />
          Drop #{String(entry)}: {before}
        </label>
      ))}
    </fieldset>
  );
}

/** `order` is one of the sealed orders that the entry sent, from 1, or 0 for the entry's own command. */
function AmendForm({
  entry,
  order,
  onDone,
}: {
  entry: ShownEntry;
  order: number;
  onDone: () => void;
}) {
  const { api, campaign } = useCampaign();
  const command = entry.orders[order - 1] ?? entry;
  const was = valuesOf(command.arguments);
  const [values, setValues] = useState(was);
  const [drop, setDrop] = useState(false);
  const [risks, setRisks] = useState<Consequence[]>([]);
  const [dropLater, setDropLater] = useState<bigint[]>([]);
  const [faces, setFaces] = useState("");
  const forms = useQuery(
    (signal) => {
      const then = {
        campaign,
        seat: command.actor?.seat,
        at: { kind: { case: "entry" as const, value: entry.parent } },
      };
      return allPages(
        (page) => api.play.listForms({ ...then, ...page }, { signal }),
        (page) => page.forms,
      );
    },
    [entry.number],
  );
  const fields = amendableFields(
    forms.data?.find(({ verb }) => verb === command.verb)?.fields ?? [],
    values,
  );
  const changes = drop
    ? []
    : Object.entries(values)
        .filter(([key, value]) => value !== (was[key] ?? ""))
        .map(([key, value]) => ({ key, value }));
  const dice = (faces.match(/\d+/g) ?? []).map(Number);
  return (
    <Correction
      kind="amend"
      request={{ entry: entry.number, order, changes, drop, dropLater, dice }}
      explain={({ consequences, stopped }) => (
        <>
          <Consequences items={consequences} />
          {stopped && (
            <p>
              If a later command then falls, play stays as it was. The roll is kept, and the next
              preview names what fell.
            </p>
          )}
        </>
      )}
      onPreview={(preview) => {
        // What is ticked stays in sight, even if the preview stopped before it.
        const fresh = atRisk(preview, entry.number);
        setRisks([
          ...fresh,
          ...risks.filter(
            (risk) =>
              dropLater.includes(risk.entry) && !fresh.some((other) => other.entry === risk.entry),
          ),
        ]);
      }}
      choices={<DropChoices risks={risks} ticked={dropLater} onTicked={setDropLater} />}
      onDone={onDone}
    >
      <blockquote>{order > 0 ? <OrderText order={command} /> : entry.summary}</blockquote>
      <p class="quiet">Every later command is decided again, with the dice that it had.</p>
      <div class="amend-fields" hidden={drop}>
        {[...fields].map(([key, field]) => (
          <Argument
            key={key}
            name={key}
            field={field}
            value={values[key] ?? ""}
            onValue={(value) => setValues({ ...values, [key]: value })}
          />
        ))}
      </div>
      <label class="check">
        <input
          type="checkbox"
          checked={drop}
          onChange={(event) => setDrop(event.currentTarget.checked)}
        />
        Drop this command instead
      </label>
      <details>
        <summary>Real dice</summary>
        <Labelled title="Faces for rolls that were never made, in order">
          <input
            value={faces}
            placeholder="4, 2"
            onInput={(event) => setFaces(event.currentTarget.value)}
          />
        </Labelled>
      </details>
    </Correction>
  );
}

export function AmendButton({ entry, order = 0 }: { entry: ShownEntry; order?: number }) {
  const label = order > 0 ? `Amend order ${order}` : "Amend";
  return (
    <DialogButton label={label} title={`${label} ${order > 0 ? "of " : ""}#${entry.number}`} wide>
      {(close) => <AmendForm entry={entry} order={order} onDone={close} />}
    </DialogButton>
  );
}
