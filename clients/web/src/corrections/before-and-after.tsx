// A change side by side: on the map, in the books, and in the game's tables.
import {
  type AccountChange,
  ColumnRole,
  type Comparison,
  type Difference,
  TableRole,
  type View,
} from "@muster/view_pb";
import { CampaignMap } from "../map/campaign-map";
import { unitName } from "../books/balances";
import { useCampaign } from "../shell/campaign";
import { ScrollingTable } from "../ui/components";
import { useFirstFew } from "../ui/long-list";
import { columnOf, groupBy } from "../view/rows";
import { capitalised, cellText, grouped, signed } from "../ui/text";
import { LineChanges } from "./line-changes";
import { changedPlaces, mapAfter } from "./map-change";
import "./before-and-after.css";

/** The turn, the phase and the facts. They go first, and each has one value. */
const isStatus = ({ table }: Difference) => table === "status";

/** What differs, within its table. */
function subjectOf(difference: Difference): string {
  const { tableTitle, rowName, columnTitle } = difference;
  const parts = isStatus(difference) ? [rowName] : [rowName, columnTitle];
  return capitalised(parts.filter(Boolean).join(", ")) || tableTitle;
}

/** In open play: it only repeats an account or a game's own row. */
function isRepeat(view: View, { table, column }: Difference): boolean {
  const source = view.tables.find(({ key }) => key === table);
  return (
    source?.role === TableRole.BATTLE_SHEETS ||
    !!source?.columns.find(({ key }) => key === column)?.currency
  );
}

/** One result can move the ranks of a hundred players, which then go last. */
const isRank = (view: View, { table, column }: Difference) =>
  columnOf(
    view.tables.find(({ key }) => key === table),
    ColumnRole.RANK,
  )?.key === column;

const AT_FIRST_IN_OPEN_PLAY = 25;
const AT_FIRST = 100;
/** A longer text than this is squeezed in a table's cell on a phone. */
const MOST_IN_A_CELL = 16;

const isLong = ({ before, after }: Difference) =>
  [before, after].map(cellText).some((text) => text.includes("\n") || text.length > MOST_IN_A_CELL);
/** Such as a script, which is compared line by line. */
const isLongSetting = (difference: Difference) =>
  difference.table === "settings" && isLong(difference);

function Maps({ change, before }: { change: Comparison; before: View }) {
  const { view } = useCampaign();
  if (!before.map) return null;
  const ringed = changedPlaces(change.map);
  // Seats may have been added since.
  const { seats } = view.seats.length > before.seats.length ? view : before;
  const maps = { Before: before.map, After: mapAfter(before.map, change.map) };
  return (
    <div class="side-by-side">
      {Object.entries(maps).map(([title, map]) => (
        <figure key={title}>
          <figcaption>{title}</figcaption>
          <CampaignMap
            map={map}
            seats={seats}
            title={`The map ${title.toLowerCase()}`}
            ringed={ringed}
            centre={ringed[0]}
          />
        </figure>
      ))}
    </div>
  );
}

function Accounts({ accounts }: { accounts: AccountChange[] }) {
  const { view } = useCampaign();
  const { shown, more } = useFirstFew(accounts, AT_FIRST);
  return (
    <>
      <ScrollingTable title="Changes to the books">
        <thead>
          <tr>
            <th scope="col">In the books</th>
            {["Before", "After", "Change"].map((title) => (
              <th key={title} scope="col" class="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ account, title, unit, currency, before, after }) => (
            <tr key={account}>
              <th scope="row">{capitalised(title)}</th>
              <td class="number">{grouped(before)}</td>
              <td class="number">{grouped(after)}</td>
              <td class={after < before ? "number debit" : "number"}>
                {signed(after - before)} {unitName(view, { unit, currency })}
              </td>
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      {more}
    </>
  );
}

function DifferenceRow({ difference }: { difference: Difference }) {
  const { column, before, after } = difference;
  // A whole row came or went. Its values need the table's width.
  if (!column && !(before && after)) {
    return (
      <tr>
        <td colSpan={3}>
          <b>{after ? "Added" : "Removed"}:</b> {subjectOf(difference)}
          <small class="quiet">{capitalised(cellText(after ?? before))}</small>
        </td>
      </tr>
    );
  }
  return (
    <tr>
      <th scope="row">{subjectOf(difference)}</th>
      <td>{cellText(before) || "—"}</td>
      <td>{cellText(after) || "—"}</td>
    </tr>
  );
}

function DifferencesTable({ differences }: { differences: Difference[] }) {
  return (
    <ScrollingTable title="Changes to the game">
      <thead>
        <tr>
          {["In the game", "Before", "After"].map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      {[...groupBy(differences, ({ tableTitle }) => tableTitle)].map(([title, rows]) => (
        <tbody key={title} class="differences">
          {title && (
            <tr>
              <th scope="rowgroup" colSpan={3}>
                {title}
              </th>
            </tr>
          )}
          {rows.map((difference, index) => (
            <DifferenceRow key={index} difference={difference} />
          ))}
        </tbody>
      ))}
    </ScrollingTable>
  );
}

/** `partial` says that the change goes on beyond what is known, so nothing can be said to stay as it is. */
export function BeforeAndAfter({
  change,
  before,
  partial,
}: {
  change: Comparison;
  before: View;
  partial?: boolean;
}) {
  const { view } = useCampaign();
  // A fact that only repeats an account is left to the books.
  const accounts = new Set(change.accounts.map(({ account }) => account));
  const placeOf = (each: Difference) =>
    isStatus(each) ? 0 : view.openPlay && isRank(before, each) ? 2 : 1;
  const { shown, more } = useFirstFew(
    change.differences
      .filter((each) =>
        isStatus(each) ? !accounts.has(each.row) : !(view.openPlay && isRepeat(before, each)),
      )
      .sort((a, b) => placeOf(a) - placeOf(b)),
    view.openPlay ? AT_FIRST_IN_OPEN_PLAY : AT_FIRST,
  );
  const inCells = shown.filter((each) => !isLongSetting(each));
  return (
    <div class="stack">
      {change.map ? (
        <Maps change={change} before={before} />
      ) : (
        !partial && !!before.map?.places.length && <p class="quiet">The map does not change.</p>
      )}
      {change.accounts.length > 0 ? (
        <Accounts accounts={change.accounts} />
      ) : (
        !partial && <p class="quiet">No total changes.</p>
      )}
      {inCells.length > 0 && <DifferencesTable differences={inCells} />}
      {shown.filter(isLongSetting).map((difference, index) => (
        <figure key={index}>
          <figcaption>{subjectOf(difference)}</figcaption>
          <LineChanges before={cellText(difference.before)} after={cellText(difference.after)} />
        </figure>
      ))}
      {more}
    </div>
  );
}
