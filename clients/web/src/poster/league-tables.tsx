// The tables of a campaign that is told by its standings.
import { Page, TableRole, type View } from "@muster/view_pb";
import { RankedRows } from "../standings/standings-table";
import { rowsOf, tableOf } from "../view/rows";

/** As many rows as stay legible in one column of a single page. */
const IN_A_COLUMN = { underMap: 12, alone: 25 };
/** How many rows stay on the first page of several. A map takes the whole of it. */
const LEADERS = { underMap: 0, alone: 16 };

interface Props {
  view: View;
  /** Everything on one page, or one of the two parts of a longer poster. */
  part: "all" | "leaders" | "rest";
}

export function LeagueTables({ view, part }: Props) {
  const place = view.pages.includes(Page.MAP) && view.map ? "underMap" : "alone";
  const standings = tableOf(view, TableRole.STANDINGS);
  const teams = tableOf(view, TableRole.TEAM_STANDINGS);
  const rows = rowsOf(standings).slice(
    part === "rest" ? LEADERS[place] : 0,
    part === "leaders" ? LEADERS[place] : undefined,
  );
  const half = Math.ceil(rows.length / 2);
  const halved = part === "all" && rows.length > IN_A_COLUMN[place];
  const columns = halved ? [rows.slice(0, half), rows.slice(half)] : [rows];
  const roomy = part === "all" && place === "alone" && rows.length <= IN_A_COLUMN.alone / 2;
  const look = roomy ? "poster-league roomy" : "poster-league";
  return (
    <>
      {standings && rows.length > 0 && (
        <div class={look}>
          {columns.map((run, index) => (
            <RankedRows
              key={index}
              table={standings}
              runs={[run]}
              printed={halved ? "brief" : "whole"}
            />
          ))}
        </div>
      )}
      {part !== "leaders" && !!teams?.rows.length && (
        <div class={look}>
          <RankedRows table={teams} runs={[rowsOf(teams)]} printed="whole" />
        </div>
      )}
    </>
  );
}
