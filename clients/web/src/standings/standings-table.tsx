// Standings that fit a phone: the results' headings shrink to a letter, and tie-breaks are left out.
import { useState } from "preact/hooks";
import { ColumnRole, ColumnType, type Table, TableRole } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { ScrollingTable } from "../ui/components";
import { SearchBox, useFirstFew } from "../ui/long-list";
import { cellText, matches, seatName } from "../ui/text";
import { peopleBySeat } from "../view/people";
import { columnOf, rowsOf, type ViewRow } from "../view/rows";
import { rowsAround, scoreIndex } from "./ranks";
import "./standings.css";

const ROWS_AT_FIRST = 12;

interface Props {
  table: Table;
  /** Runs of rows. A gap is drawn between one and the next. */
  runs: ViewRow[][];
  /** The key of the reader's own row. */
  own?: string;
  /** For paper, with no links: with every column, or as on a phone. */
  printed?: "whole" | "brief";
}

export function RankedRows({ table, runs, own, printed }: Props) {
  const { view } = useCampaign();
  const people = peopleBySeat(view);
  const ofSeats = table.role === TableRole.STANDINGS;
  const score = scoreIndex(table);
  const look = (index: number) =>
    index === score ? "number score" : index > score && !printed ? "number wide-only" : "number";
  const figures = table.columns
    .map((column, index) => ({ ...column, index }))
    .filter(({ type, role }) => type === ColumnType.NUMBER && role !== ColumnRole.RANK)
    .filter(({ index }) => printed !== "brief" || index <= score);
  const name = (row: ViewRow) => {
    if (!ofSeats) return row.text(ColumnRole.NAME);
    const label = <SeatLabel seats={view.seats} seat={row.key} />;
    const about = [people.get(row.key), row.text(ColumnRole.TEAM), row.text(ColumnRole.STATUS)];
    return (
      <>
        {printed ? label : <a href={href("force", row.key)}>{label}</a>}
        <small>{about.filter(Boolean).join(" · ")}</small>
      </>
    );
  };
  return (
    <div class="standings">
      <ScrollingTable title={table.title}>
        <thead>
          <tr>
            <th scope="col" class="number" aria-label={columnOf(table, ColumnRole.RANK)?.title}>
              #
            </th>
            <th scope="col">
              {columnOf(table, ofSeats ? ColumnRole.SEAT : ColumnRole.NAME)?.title}
            </th>
            {figures.map(({ key, title, index }) => (
              <th key={key} scope="col" class={look(index)} title={title}>
                {index < score && printed !== "whole" ? (
                  <>
                    {[...title][0]}
                    {!printed && <span class="rest-of-word">{[...title].slice(1).join("")}</span>}
                  </>
                ) : (
                  title
                )}
              </th>
            ))}
          </tr>
        </thead>
        {runs
          .filter((rows) => rows.length > 0)
          .map((rows, run) => (
            <tbody key={run}>
              {rows.map((row) => (
                <tr key={row.key} data-rank-of={row.key} aria-current={row.key === own}>
                  <td class="number">{row.text(ColumnRole.RANK)}</td>
                  <th scope="row">{name(row)}</th>
                  {figures.map(({ key, index }) => (
                    <td key={key} class={look(index)}>
                      {cellText(row.cells[index])}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
      </ScrollingTable>
    </div>
  );
}

/** The leaders and the reader's own row, with a search for anyone else's. */
export function StandingsTable({ table, own }: { table: Table; own: string }) {
  const { view } = useCampaign();
  const [search, setSearch] = useState("");
  const people = peopleBySeat(view);
  const found = rowsOf(table).filter((row) =>
    matches(
      search,
      row.text(ColumnRole.NAME) || seatName(view.seats, row.key),
      row.text(ColumnRole.TEAM),
      people.get(row.key),
    ),
  );
  const { shown, more } = useFirstFew(found, ROWS_AT_FIRST);
  return (
    <>
      {table.rows.length > ROWS_AT_FIRST && (
        <SearchBox title="Find a name" value={search} onSearch={setSearch} />
      )}
      <RankedRows table={table} runs={[shown, rowsAround(found, own, shown.length)]} own={own} />
      {found.length === 0 && <p class="quiet">Nobody has that name.</p>}
      {more}
    </>
  );
}
