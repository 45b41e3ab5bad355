// Picking a moment of the campaign: now, the end of a turn, or just after an entry.
import { useState } from "preact/hooks";
import { pause } from "../api/retry";
import { useCampaign } from "../shell/campaign";
import { Labelled } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { capitalised, shortened } from "../ui/text";
import { BEGINNING, describeWhen, NOW, parseWhen, spellWhen, type When } from "./moments";

const AN_ENTRY = "entry";
const LOOK_UP_AFTER_MS = 200;
const MOST_OF_A_SUMMARY = 160;

/** What happened in the entry, so that a number can be checked. */
function EntrySummary({ number }: { number: bigint }) {
  const { api, campaign, head } = useCampaign();
  const exists = number >= 1n && number <= head;
  const { data, loading } = useQuery(
    async (signal) => {
      if (!exists) return undefined;
      await pause(LOOK_UP_AFTER_MS, signal);
      return (await api.ledger.getEntry({ campaign, number }, { signal })).entry;
    },
    [api, campaign, number, exists],
  );
  const summary = data && !loading ? data.summary || "A secret entry." : "";
  return (
    <p class="quiet" role="status">
      {exists ? shortened(summary, MOST_OF_A_SUMMARY) : `The entries go from 1 to ${head}.`}
    </p>
  );
}

interface Props {
  title: string;
  when: When;
  onPick: (when: When) => void;
}

export function MomentPicker({ title, when, onPick }: Props) {
  const { view, head } = useCampaign();
  const [byEntry, setByEntry] = useState(when.case === "entry" && when.value !== BEGINNING.value);
  const ended = Array.from({ length: Math.max(0, view.turn - 1) }, (_, index) => index + 1);
  // An address may name any turn.
  const turns =
    when.case === "turn" && !ended.includes(when.value) ? [...ended, when.value] : ended;
  const choose = (value: string) => {
    setByEntry(value === AN_ENTRY);
    onPick(parseWhen(value) ?? { case: "entry", value: head });
  };
  return (
    <div class="stack">
      <Labelled title={title}>
        <select
          value={byEntry ? AN_ENTRY : spellWhen(when)}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {[BEGINNING, ...turns.map((value): When => ({ case: "turn", value })), NOW].map(
            (each) => (
              <option key={spellWhen(each)} value={spellWhen(each)}>
                {capitalised(describeWhen(view, each))}
              </option>
            ),
          )}
          <option value={AN_ENTRY}>Just after an entry…</option>
        </select>
      </Labelled>
      {byEntry && when.case === "entry" && (
        <>
          <Labelled title="The entry's number">
            <input
              type="number"
              required
              min={1}
              max={String(head)}
              defaultValue={String(when.value)}
              onInput={({ currentTarget: { value } }) =>
                onPick(parseWhen(`entry-${value}`) ?? { case: "entry", value: 0n })
              }
            />
          </Labelled>
          <EntrySummary number={when.value} />
        </>
      )}
    </div>
  );
}
