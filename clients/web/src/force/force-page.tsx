// One seat's things, purse and record, as far as the reader may see them.
import { FieldRole, type Form, FormRole } from "@muster/form_pb";
import { type Column, ColumnRole, ColumnType, TableRole, type View } from "@muster/view_pb";
import { RosterImport } from "../armies/roster-import";
import { Banner } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { GameList } from "../battles/game-list";
import { gamesOf } from "../battles/games";
import { FormButtons } from "../forms/form-buttons";
import { fieldWithRole } from "../forms/offers";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { leadersOf, ordinal, scoreIndex } from "../standings/ranks";
import { StandingsTable } from "../standings/standings-table";
import { Loaded, Page, Section } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { grouped, seatName } from "../ui/text";
import { peopleBySeat } from "../view/people";
import { rowsOf, tableOf } from "../view/rows";
import { type Acting, useActing } from "./acting";
import { Purse } from "./purse";
import { ThingList, ValueList } from "./thing-list";
import { thingsOf, thingTables, valuesIn } from "./things";
import { useViewOfThings } from "./use-things";
import "./force.css";

/** In a route, where no seat can have this id. */
const NOBODY = "~";
const GAMES_AT_FIRST = 6;

function UnownedLink() {
  const tables = thingTables(useCampaign().view);
  const mayBeAny = tables.some(
    (table) => table.rowsLeftOut > 0n || rowsOf(table).some((row) => !row.id(ColumnRole.SEAT)),
  );
  return mayBeAny ? <a href={href("force", NOBODY)}>Things that are nobody's</a> : null;
}

function Things({ view, seat, acting }: { view: View; seat: string; acting: Acting }) {
  const making = acting
    .withRole(FormRole.THINGS)
    .filter((form) => !fieldWithRole(form, FieldRole.THING));
  const [filing] = acting.withRole(FormRole.FILE_ROSTER);
  const name = seatName(view.seats, seat);
  return (
    <Section title="Force">
      <div class="row">
        <FormButtons forms={making} seat={acting.seat} prefill={acting.prefill} />
        {filing && (
          <DialogButton label="Import a roster" title={`A roster for ${name}`}>
            {(close) => (
              <RosterImport
                form={filing}
                army={seat}
                {...{ name }}
                seat={acting.seat}
                onDone={close}
              />
            )}
          </DialogButton>
        )}
      </div>
      <ThingList things={thingsOf(view, seat)} acting={acting} />
      <UnownedLink />
    </Section>
  );
}

function Force({ seat }: { seat: string }) {
  const { view, seat: own } = useCampaign();
  const acting = useActing(seat);
  const things = useViewOfThings(seat);
  const standings = tableOf(view, TableRole.STANDINGS);
  const standing = rowsOf(standings).find(({ key }) => key === seat);
  const listed = rowsOf(tableOf(view, TableRole.SEATS)).find(({ key }) => key === seat);
  const games = gamesOf(view, seat);
  const about = [
    standing &&
      leadersOf(standings).length > 0 &&
      `${ordinal(standing.text(ColumnRole.RANK))} of ${grouped(view.seats.length)}`,
    peopleBySeat(view).get(seat),
    listed?.text(ColumnRole.TEAM) && `Team ${listed.text(ColumnRole.TEAM)}`,
    listed?.text(ColumnRole.STATUS),
  ];
  const isFigure = ({ type, role }: Column) =>
    type === ColumnType.NUMBER && role !== ColumnRole.RANK;
  const figures = standings && standing ? valuesIn(standings, standing, isFigure) : [];
  const tieBreaks = standings?.columns.slice(0, scoreIndex(standings) + 1).filter(isFigure).length;
  const seating = acting
    .withRole(FormRole.PLAYERS)
    .filter((form) => seat === own || fieldWithRole(form, FieldRole.SEAT));
  const buttons = (title: string, forms: Form[]) =>
    forms.length > 0 && (
      <Section title={title}>
        <div class="row">
          <FormButtons forms={forms} seat={acting.seat} prefill={acting.prefill} />
        </div>
      </Section>
    );
  return (
    <div class="page force">
      <div class="page-head">
        <Banner arms={armsOf(view.seats, seat)} />
        <div>
          <h1>{seatName(view.seats, seat)}</h1>
          <p class="quiet">{about.filter(Boolean).join(" · ")}</p>
        </div>
      </div>
      <div class="record">
        <ValueList class="facts" values={figures.slice(0, tieBreaks)} />
        <ValueList class="thing-values" values={figures.slice(tieBreaks)} />
      </div>
      <div class="columns">
        <div>
          <Purse view={things.data ?? view} seat={seat} acting={acting} />
          <Loaded query={things}>
            {(whole) => <Things view={whole} seat={seat} acting={acting} />}
          </Loaded>
        </div>
        <div>
          {buttons("Dice", acting.withRole(FormRole.DICE))}
          <Section title="Games">
            <GameList games={games} atFirst={GAMES_AT_FIRST} seat={seat} />
            {games.length === 0 && <p class="empty">No game has been played.</p>}
          </Section>
          {buttons("Seat", seating)}
        </div>
      </div>
    </div>
  );
}

function Unowned() {
  const acting = useActing("");
  return (
    <Page title="Nobody's" lead="Things that have no owner.">
      <div class="section">
        <Loaded query={useViewOfThings("")}>
          {(view) => <ThingList things={thingsOf(view, "")} acting={acting} />}
        </Loaded>
      </div>
    </Page>
  );
}

/** For a reader who has no seat. */
function ForcePicker() {
  const standings = tableOf(useCampaign().view, TableRole.STANDINGS);
  return (
    <Page title="Forces" lead="Open a player's things, purse and record.">
      <div class="section">
        {standings?.rows.length ? (
          <StandingsTable table={standings} own="" />
        ) : (
          <p class="empty">Nobody has joined yet.</p>
        )}
        <UnownedLink />
      </div>
    </Page>
  );
}

export function ForcePage({ route: [wanted] }: { route: string[] }) {
  const { view, seat: own } = useCampaign();
  const seat = wanted ?? own;
  if (seat === NOBODY) return <Unowned />;
  return view.seats.some(({ id }) => id === seat) ? (
    <Force key={seat} seat={seat} />
  ) : (
    <ForcePicker />
  );
}
