// The log, newest first, beside a replay of it.
import { useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import { DialogButton } from "../ui/dialog-button";
import { useCampaign } from "../shell/campaign";
import { EntryCard } from "./entry-card";
import { EVERYTHING, type LogFilter, filterLog, isInPlay } from "./log";
import { Labelled, Loaded, Page, Section } from "../ui/components";
import { runsOf } from "../view/rows";
import { turnName, turnWord } from "../view/turns";
import { useLog } from "./use-log";
import { counted, seatName } from "../ui/text";
import { Bulletin } from "./bulletin";
import { EntryPage } from "./entry-page";
import { Replay } from "./replay";

const ENTRIES_AT_A_TIME = 80;

const ONLY: [LogFilter["only"], string][] = [
  ["", "Everything"],
  ["standing", "What stands"],
  ["dice", "Dice"],
  ["points", "Points moved"],
  ["corrections", "Corrections"],
];

function Filters({
  log,
  filter,
  onFilter,
}: {
  log: ShownEntry[];
  filter: LogFilter;
  onFilter: (filter: LogFilter) => void;
}) {
  const { view } = useCampaign();
  const { seats } = view;
  const members = new Map(
    log.flatMap(({ actor }) => (actor?.member ? [[actor.member, actor.name || actor.member]] : [])),
  );
  const menu = (title: string, key: keyof LogFilter, options: string[][]) => (
    <Labelled title={title}>
      <select
        value={filter[key]}
        onChange={(event) => onFilter({ ...filter, [key]: event.currentTarget.value })}
      >
        {options.map(([value, label = value]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </Labelled>
  );
  return (
    <div class="filters" role="search">
      <Labelled title="Search">
        <input
          type="search"
          value={filter.search}
          onInput={(event) => onFilter({ ...filter, search: event.currentTarget.value })}
        />
      </Labelled>
      {menu(turnWord(view), "turn", [
        ["", "All"],
        ...[...new Set(log.map(({ turn }) => turn))]
          .sort((a, b) => a - b)
          .map((turn) => [String(turn)]),
      ])}
      {menu("By", "seat", [
        ["", "Anyone"],
        ...seats.map(({ id }) => [id, seatName(seats, id)]),
        ["referee", "Referee"],
      ])}
      {menu("Member", "member", [
        ["", "Anyone"],
        ...[...members].sort(([, a], [, b]) => a.localeCompare(b)),
      ])}
      {menu("Show", "only", ONLY)}
    </div>
  );
}

function Entries({ log }: { log: ShownEntry[] }) {
  const { view } = useCampaign();
  const [filter, setFilter] = useState(EVERYTHING);
  const [most, setMost] = useState(ENTRIES_AT_A_TIME);
  const found = filterLog(log, filter).reverse();
  return (
    <div class="stack">
      <Filters log={log} filter={filter} onFilter={setFilter} />
      <p class="quiet" role="status">
        {counted(found.length, "entry", "entries")}
      </p>
      <div>
        {runsOf(found.slice(0, most), ({ turn }) => turn).map(([turn, entries]) => (
          <Section key={entries.at(-1)?.number} title={turnName(view, turn)}>
            <ol class="entry-list">
              {entries.map((entry) => (
                <li key={entry.number}>
                  <EntryCard entry={entry} log={log} />
                </li>
              ))}
            </ol>
          </Section>
        ))}
      </div>
      {found.length > most && (
        <button type="button" onClick={() => setMost(most + ENTRIES_AT_A_TIME)}>
          Show earlier entries
        </button>
      )}
    </div>
  );
}

function Chronicle() {
  const bulletin = (
    <DialogButton label="Bulletin" wide>
      {() => <Bulletin />}
    </DialogButton>
  );
  return (
    <Page
      title="Chronicle"
      lead="Everything that was done, by whom, and how the dice fell. No entry is ever deleted."
      tools={bulletin}
    >
      <Loaded query={useLog()}>
        {(log) => (
          <div class="columns">
            <Replay steps={log.filter(isInPlay)} />
            <Entries log={log} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

export function ChroniclePage({ route: [entry = ""] }: { route: string[] }) {
  return /^\d{1,18}$/.test(entry) ? (
    <EntryPage key={entry} number={BigInt(entry)} />
  ) : (
    <Chronicle />
  );
}
