// Picking another entry for the same amendment to change, or to insert after.
import { useState } from "preact/hooks";
import { isInPlay } from "../../chronicle/log";
import { SearchField } from "../../chronicle/search-field";
import { TurnPicker } from "../../chronicle/turn-picker";
import { useEntries } from "../../chronicle/use-entries";
import { useCampaign } from "../../shell/campaign";
import { Labelled, Loaded } from "../../ui/components";
import { shortened } from "../../ui/text";
import { runsOf } from "../../view/rows";
import { turnName } from "../../view/turns";
import { newChange, newInsertion, type TypedEdit } from "./edits";

const SUMMARY_LENGTH = 90;
const ENTRIES_AT_A_TIME = 50;

interface Props {
  onAdd: (edit: TypedEdit) => void;
}

function EntryPicker({ onAdd }: Props) {
  const { view } = useCampaign();
  const [search, setSearch] = useState("");
  const [turn, setTurn] = useState("");
  const [picked, setPicked] = useState("");
  const found = useEntries(`${turn} ${search}`, {
    selection: { search, turn: turn ? Number(turn) : undefined },
    atATime: ENTRIES_AT_A_TIME,
    keep: isInPlay,
  });
  const entry = found.data?.find(({ number }) => String(number) === picked);
  const add = (label: string, edit: () => TypedEdit) => (
    <button key={label} type="button" onClick={() => onAdd(edit())}>
      {label}
    </button>
  );
  return (
    <>
      <div class="filters">
        <SearchField title="Search the entries" value={search} onSearch={setSearch} />
        <TurnPicker value={turn} blank="All" onPick={setTurn} />
      </div>
      <Loaded query={found}>
        {(played) => (
          <Labelled title="Entry to edit">
            <select
              value={entry ? picked : ""}
              onChange={(event) => setPicked(event.currentTarget.value)}
            >
              <option value="">{played.length > 0 ? "Choose…" : "None was found"}</option>
              {runsOf(played.toReversed(), (each) => each.turn).map(([of, entries]) => (
                <optgroup key={entries.at(-1)?.number} label={turnName(view, of)}>
                  {entries.map(({ number, summary }) => (
                    <option key={number} value={String(number)}>
                      {`#${number} ${shortened(summary, SUMMARY_LENGTH)}`}
                    </option>
                  ))}
                </optgroup>
              ))}
            </select>
          </Labelled>
        )}
      </Loaded>
      {found.more && (
        <button type="button" class="link" onClick={found.more}>
          List earlier entries too
        </button>
      )}
      {entry && (
        <div class="row">
          {entry.parent > 0n && add("Change or drop it", () => newChange(entry))}
          {entry.orders.map((_, index) =>
            add(`Change order ${index + 1}`, () => newChange(entry, index + 1)),
          )}
          {add("Insert after it", () => newInsertion(entry.number))}
        </div>
      )}
    </>
  );
}

export function FurtherEdit({ onAdd }: Props) {
  const [picking, setPicking] = useState(false);
  if (!picking) {
    return (
      <button type="button" class="link" onClick={() => setPicking(true)}>
        Add another edit
      </button>
    );
  }
  return (
    <EntryPicker
      onAdd={(edit) => {
        setPicking(false);
        onAdd(edit);
      }}
    />
  );
}
