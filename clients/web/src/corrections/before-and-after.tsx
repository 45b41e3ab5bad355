// A change side by side: on the map, in the books, and in the game's tables.
import {
  ColumnRole,
  type Comparison,
  type Difference,
  TableRole,
  type View,
} from "@muster/view_pb";
import { CampaignMap } from "../map/campaign-map";
import { accountName, unitName, useBalances } from "../books/balances";
import { useCampaign } from "../shell/campaign";
import { ScrollingTable } from "../ui/components";
import { useFirstFew } from "../ui/long-list";
import { columnOf, rowsOf } from "../view/rows";
import { cellText, grouped, signed, titled } from "../ui/text";
import { LineChanges } from "./line-changes";
import { changedPlaces, mapAfter } from "./map-change";

function subjectOf(view: View, { table, row, column }: Difference): string {
  if (table === "status") return view.facts.find(({ key }) => key === row)?.title ?? titled(row);
  if (table === "names") return `The name of ${row}`;
  const source = view.tables.find(({ key }) => key === table);
  const found = rowsOf(source).find(({ key }) => key === row);
  const ofSeat = view.openPlay && found?.id(ColumnRole.SEAT) === row;
  const sides = view.openPlay && found?.text(ColumnRole.SIDES);
  const name = sides || found?.text(ofSeat ? ColumnRole.SEAT : ColumnRole.NAME) || row;
  const heading = source?.columns.find(({ key }) => key === column)?.title ?? column;
  return `${source?.title ?? titled(table)}: ${name}${heading && `, ${heading}`}`;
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

const DIFFERENCES_AT_FIRST = 25;
/** A longer text than this is squeezed in a table's cell on a phone. */
const MOST_IN_A_CELL = 16;

const isLong = ({ before, after }: Difference) =>
  [before, after].map(cellText).some((text) => text.includes("\n") || text.length > MOST_IN_A_CELL);
/** Such as a script, which is compared line by line. */
const isLongSetting = (difference: Difference) =>
  difference.table === "settings" && isLong(difference);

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
  const balances = useBalances().data ?? [];
  const ringed = changedPlaces(change.map);
  const moved = !!change.map;
  // A fact that only repeats an account is left to the books.
  const differences = change.differences.filter(
    ({ table, row }) =>
      table !== "status" || !change.accounts.some(({ account }) => account === row),
  );
  const { shown, more } = useFirstFew(
    view.openPlay
      ? differences
          .filter((each) => !isRepeat(before, each))
          .sort((a, b) => Number(isRank(before, a)) - Number(isRank(before, b)))
      : differences,
    view.openPlay ? DIFFERENCES_AT_FIRST : Infinity,
  );
  const inCells = shown.filter((each) => !isLongSetting(each));
  const maps =
    before.map && moved
      ? ([
          ["Before", before.map],
          ["After", mapAfter(before.map, change.map)],
        ] as const)
      : [];
  return (
    <div class="stack">
      <div class="side-by-side">
        {maps.map(([title, map]) => (
          <figure key={title}>
            <figcaption>{title}</figcaption>
            <CampaignMap
              map={map}
              seats={before.seats}
              title={`The map ${title.toLowerCase()}`}
              ringed={ringed}
              centre={ringed[0]}
            />
          </figure>
        ))}
      </div>
      {!moved && !partial && !!before.map?.places.length && (
        <p class="quiet">The map does not change.</p>
      )}
      {change.accounts.length === 0 ? (
        !partial && <p class="quiet">No total changes.</p>
      ) : (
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
            {change.accounts.map(({ account, unit, currency, before, after }) => (
              <tr key={account}>
                <th scope="row">{accountName(view, balances, account)}</th>
                <td class="number">{grouped(before)}</td>
                <td class="number">{grouped(after)}</td>
                <td class={after < before ? "number debit" : "number"}>
                  {signed(after - before)} {unitName(view, { unit, currency })}
                </td>
              </tr>
            ))}
          </tbody>
        </ScrollingTable>
      )}
      {inCells.length > 0 && (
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
          <tbody>
            {inCells.map((difference, index) => (
              <tr key={index}>
                <th scope="row">{subjectOf(before, difference)}</th>
                <td>{cellText(difference.before) || "—"}</td>
                <td>{cellText(difference.after) || "—"}</td>
              </tr>
            ))}
          </tbody>
        </ScrollingTable>
      )}
      {shown.filter(isLongSetting).map((difference, index) => (
        <figure key={index}>
          <figcaption>{subjectOf(before, difference)}</figcaption>
          <LineChanges before={cellText(difference.before)} after={cellText(difference.after)} />
        </figure>
      ))}
      {more}
    </div>
  );
}
