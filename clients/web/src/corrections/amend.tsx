// Replacing or dropping one past command, and seeing what becomes of those after it.
import { useState } from "preact/hooks";
import { type Consequence, Fate } from "@muster/correction_service_pb";
import type { Field } from "@muster/form_pb";
import type { ShownEntry } from "@muster/log_pb";
import { allPages } from "../api/client";
import { purposeOf } from "../art/dice";
import type { Values } from "../forms/values";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import { Labelled } from "../ui/parts";
import { sentence, titled } from "../ui/words";
import { amendableFields } from "./amendable";
import { Correction } from "./correction";
import { DialogButton } from "./dialog-button";

const FATES: Record<Fate, string> = {
  [Fate.UNSPECIFIED]: "Affected",
  [Fate.CHANGED]: "Turns out otherwise",
  [Fate.DROPPED]: "Dropped",
  [Fate.REFUSED]: "No longer stands",
  [Fate.ACCEPTED]: "Becomes the referee's acceptance",
  [Fate.UNDECIDED]: "Hangs on a roll that was never made",
};

/** `losses.0.points` as "Losses 1 points". */
const nameOf = (key: string) => titled(key.split(".").map((part) => (/^\d+$/.test(part) ? Number(part) + 1 : part)).join(" "));

function Argument({ name, field, value, onValue }: { name: string; field?: Field; value: string; onValue: (value: string) => void }) {
  // Choices are as they stood for a blank form, so the server is left to judge them.
  const choices = field?.choices ?? [];
  return (
    <Labelled title={nameOf(name)}>
      {choices.length > 0 ? (
        <select name={name} value={value} onChange={(event) => onValue(event.currentTarget.value)}>
          <option value="">Leave it out</option>
          {value && !choices.some((choice) => choice.value === value) && <option value={value}>{titled(value)}</option>}
          {choices.map((choice) => <option key={choice.value} value={choice.value}>{choice.label}</option>)}
        </select>
      ) : (
        <input name={name} value={value} onInput={(event) => onValue(event.currentTarget.value)} />
      )}
    </Labelled>
  );
}

function Consequences({ items, onDrop }: { items: Consequence[]; onDrop: (entry: bigint) => void }) {
  return (
    <ul class="consequences">
      {items.map(({ entry, fate, before, after, refusal, nextRoll }) => (
        <li key={entry}>
          <h4>#{String(entry)} <span class={fate === Fate.REFUSED ? "tag alarm" : "tag"}>{FATES[fate]}</span></h4>
          <div class="side-by-side">
            <p class="quiet"><b>Before:</b> {before}</p>
            <p><b>After:</b> {after || sentence(refusal?.sentence ?? "") || (nextRoll ? `${nextRoll.count}D${nextRoll.sides} for ${purposeOf(nextRoll)}` : "—")}</p>
          </div>
          {fate === Fate.REFUSED && <button type="button" onClick={() => onDrop(entry)}>Drop #{String(entry)} too</button>}
        </li>
      ))}
    </ul>
  );
}

function AmendForm({ entry, onDone }: { entry: ShownEntry; onDone: () => void }) {
  const { api, campaign } = useCampaign();
  const was: Values = Object.fromEntries(entry.arguments.map(({ key, value }) => [key, value]));
  const [values, setValues] = useState(was);
  const [drop, setDrop] = useState(false);
  const [dropLater, setDropLater] = useState<bigint[]>([]);
  const [faces, setFaces] = useState("");
  const forms = useQuery(
    (signal) => {
      const then = { campaign, seat: entry.actor?.seat, at: { kind: { case: "entry" as const, value: entry.parent } } };
      return allPages((page) => api.play.listForms({ ...then, ...page }, { signal }), (page) => page.forms);
    },
    [entry.number],
  );
  const fields = amendableFields(forms.data?.find(({ verb }) => verb === entry.verb)?.fields ?? [], values);
  const changes = drop ? [] : Object.entries(values).filter(([key, value]) => value !== (was[key] ?? "")).map(([key, value]) => ({ key, value }));
  const dice = (faces.match(/\d+/g) ?? []).map(Number);
  return (
    <Correction
      subject={[changes, drop, dropLater.map(String), dice]}
      send={(request) => api.corrections.amend({ ...request, entry: entry.number, changes, drop, dropLater, dice })}
      explain={({ consequences }) => <Consequences items={consequences} onDrop={(later) => setDropLater([...dropLater, later])} />}
      onDone={onDone}
    >
      <blockquote>{entry.summary}</blockquote>
      <p class="quiet">Every later command is decided again, with the dice that it had.</p>
      <div class="amend-fields" hidden={drop}>
        {[...fields].map(([key, field]) => (
          <Argument key={key} name={key} field={field} value={values[key] ?? ""} onValue={(value) => setValues({ ...values, [key]: value })} />
        ))}
      </div>
      <label class="check">
        <input type="checkbox" checked={drop} onChange={(event) => setDrop(event.currentTarget.checked)} />
        Drop this command instead
      </label>
      {dropLater.length > 0 && (
        <p>
          Also dropped: {dropLater.map((later) => `#${later}`).join(", ")}.{" "}
          <button type="button" class="link" onClick={() => setDropLater([])}>Keep them</button>
        </p>
      )}
      <details>
        <summary>Real dice</summary>
        <Labelled title="Faces for rolls that were never made, in order">
          <input value={faces} placeholder="4, 2" onInput={(event) => setFaces(event.currentTarget.value)} />
        </Labelled>
      </details>
    </Correction>
  );
}

export function AmendButton({ entry }: { entry: ShownEntry }) {
  return <DialogButton label="Amend" title={`Amend #${entry.number}`} wide>{(close) => <AmendForm entry={entry} onDone={close} />}</DialogButton>;
}
