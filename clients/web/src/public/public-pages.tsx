// The public's pages. They lead nowhere that needs a link.
import { useState } from "preact/hooks";
import { Page as ViewPage, TableRole } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { EntryCard } from "../chronicle/entry-card";
import { EntryList } from "../chronicle/entry-list";
import { isNews } from "../chronicle/log";
import { useEntries, useEntry } from "../chronicle/use-entries";
import { CampaignMap } from "../map/campaign-map";
import { Legend } from "../map/legend";
import type { Picked } from "../map/pins";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Podium } from "../standings/podium";
import { RankedRows } from "../standings/standings-table";
import { Loaded, Page, Section } from "../ui/components";
import { capitalised } from "../ui/text";
import { rowsOf, tableOf } from "../view/rows";
import { turnName } from "../view/turns";
import { ViewTable } from "../view/view-table";

export function PublicStandings() {
  const { view } = useCampaign();
  const league = view.pages.includes(ViewPage.STANDINGS);
  const tables = [TableRole.STANDINGS, TableRole.TEAM_STANDINGS]
    .flatMap((role) => tableOf(view, role) ?? [])
    .filter(({ rows }) => rows.length > 0);
  return (
    <div class="standings-page">
      {league && <Podium view={view} />}
      <Page title={turnName(view)}>
        {view.ending && <p class="ending">{view.ending}</p>}
        {tables.length === 0 && <p class="empty">Nobody has joined yet.</p>}
        {tables.map((table) => (
          <Section key={table.role} title={table.title}>
            {league ? (
              <RankedRows table={table} runs={[rowsOf(table)]} printed="brief" />
            ) : (
              <ViewTable table={table} />
            )}
          </Section>
        ))}
      </Page>
    </div>
  );
}

export function PublicMap() {
  const { view } = useCampaign();
  const { map, seats } = view;
  const [picked, setPicked] = useState<Picked>();
  const mark = map?.marks.find(({ id }) => picked?.kind === "mark" && id === picked.id);
  const place = map?.places.find(({ id }) => id === (mark?.place ?? picked?.id));
  const seat = mark ? mark.seat : place?.owner;
  return (
    <div class="map-page public-map">
      <h1 class="visually-hidden">Map</h1>
      <div class="map-page-map">
        {map && (
          <CampaignMap
            {...{ map, seats, picked }}
            onPick={setPicked}
            title="Campaign map. Arrow keys pan; plus and minus zoom."
          />
        )}
      </div>
      <div class="map-page-panel" role="group" aria-label="The map's key" tabIndex={0}>
        <p role="status">
          {place && <b>{capitalised(mark ? `${mark.name}, at ${place.name}` : place.name)} </b>}
          {seat && <SeatLabel seats={seats} seat={seat} />}
        </p>
        <Legend view={view} />
      </div>
    </div>
  );
}

const ENTRIES_AT_A_TIME = 40;

function Entries() {
  const listing = { selection: { withVoid: true }, atATime: ENTRIES_AT_A_TIME, keep: isNews };
  return <EntryList found={useEntries("public", listing)} />;
}

function OneEntry({ number }: { number: bigint }) {
  const back = (
    <a class="button" href={href("chronicle")}>
      The chronicle
    </a>
  );
  return (
    <Page title={`Entry #${number}`} tools={back}>
      <Loaded query={useEntry(number)}>{(entry) => <EntryCard entry={entry} whole />}</Loaded>
    </Page>
  );
}

export function PublicChronicle({ route: [entry = ""] }: { route: string[] }) {
  if (/^[1-9]\d{0,17}$/.test(entry)) return <OneEntry number={BigInt(entry)} />;
  return (
    <Page title="Chronicle">
      <Entries />
    </Page>
  );
}
