// The poster of a campaign that is told by its standings, under its map or else its leaders' banners.
import { Page, TableRole, type View } from "@muster/view_pb";
import { CampaignMap } from "../map/campaign-map";
import { Legend } from "../map/legend";
import { Podium } from "../standings/podium";
import { RankedRows } from "../standings/standings-table";
import { grouped } from "../ui/text";
import { rowsOf, tableOf } from "../view/rows";

/** As many rows as stay legible in one column. */
const IN_A_COLUMN = { underMap: 12, alone: 25 };
const MOST_TEAMS = 8;

export function LeagueTables({ view }: { view: View }) {
  const map = view.pages.includes(Page.MAP) ? view.map : undefined;
  const standings = tableOf(view, TableRole.STANDINGS);
  const teams = tableOf(view, TableRole.TEAM_STANDINGS);
  const rows = rowsOf(standings);
  const most = map ? IN_A_COLUMN.underMap : IN_A_COLUMN.alone;
  const shown = rows.slice(0, 2 * most);
  const half = Math.ceil(shown.length / 2);
  const columns = shown.length > most ? [shown.slice(0, half), shown.slice(half)] : [shown];
  const look = !map && rows.length <= most / 2 ? "poster-league roomy" : "poster-league";
  return (
    <>
      {map ? (
        <>
          <div class="poster-map">
            <CampaignMap map={map} seats={view.seats} title="Campaign map" printed />
          </div>
          <Legend view={view} printed />
        </>
      ) : (
        <Podium view={view} printed />
      )}
      {standings && (
        <div class={look}>
          {columns.map((run, index) => (
            <RankedRows
              key={index}
              table={standings}
              runs={[run]}
              printed={columns.length > 1 ? "brief" : "whole"}
            />
          ))}
        </div>
      )}
      {shown.length < rows.length && (
        <p class="quiet">And {grouped(rows.length - shown.length)} more players.</p>
      )}
      {!!teams?.rows.length && (
        <div class={look}>
          <RankedRows table={teams} runs={[rowsOf(teams).slice(0, MOST_TEAMS)]} printed="whole" />
        </div>
      )}
    </>
  );
}
