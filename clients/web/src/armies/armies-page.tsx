// A seat's armies: their rosters, their casualties, and when the replacements come.
import { useState } from "preact/hooks";
import { FormRole } from "@muster/form_pb";
import { ColumnRole, ColumnType, type Table, TableRole } from "@muster/view_pb";
import { Banner, SeatLabel } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { DialogButton } from "../ui/dialog-button";
import { useOpenForm } from "../forms/form-dialog";
import { isOffered, offersFor, useForms } from "../forms/offers";
import { RosterImport } from "./roster-import";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { useBalances } from "../books/balances";
import { Page, Section } from "../ui/components";
import {
  cellId,
  groupBy,
  type ViewRow,
  rowsOf,
  tableOf,
  where,
  withoutColumns,
} from "../view/rows";
import { UnitDetails } from "./unit-details";
import { ViewTable } from "../view/view-table";
import { capitalised, counted } from "../ui/text";

function Army({ army, mine }: { army: ViewRow; mine: boolean }) {
  const { view, about, seat: own } = useCampaign();
  const openForm = useOpenForm();
  const seat = army.id(ColumnRole.SEAT);
  const forms = useForms(mine ? seat : own).data ?? [];
  const offers = mine
    ? offersFor(forms, army.key).filter((offer) => isOffered(offer) && !offer.form.override)
    : [];
  const filing = offers.find(({ form }) => form.role === FormRole.FILE_ROSTER);
  const account = useBalances().data?.find(
    (balance) => balance.account === `army:${army.key}`,
  )?.account;
  const rosters = tableOf(view, TableRole.ROSTERS);
  const roster = rosters && where(rosters, (unit) => unit.id(ColumnRole.ARMY) === army.key);
  const points = army.text(ColumnRole.POINTS) && `${army.text(ColumnRole.POINTS)} pts`;
  return (
    <article class="card army" data-army={army.key}>
      <div class="army-head">
        <Banner
          arms={armsOf(view.seats, seat)}
          torn={!view.map?.marks.some(({ id }) => id === army.key)}
        />
        <div>
          <h2>{capitalised(army.text(ColumnRole.NAME))}</h2>
          <p class="quiet">
            {[
              army.text(ColumnRole.PLACE) && `At ${army.text(ColumnRole.PLACE)}`,
              army.text(ColumnRole.STATUS),
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </div>
        <b>{account ? <a href={href("books", account)}>{points}</a> : points}</b>
      </div>
      {roster && roster.rows.length > 0 ? (
        <ViewTable
          table={{
            ...withoutRedundantColumns(roster),
            title: `Roster of ${army.text(ColumnRole.NAME)}`,
          }}
          without={[ColumnRole.ARMY]}
        />
      ) : (
        roster && (
          <p class="quiet">
            {seat === own || about.seesEverything
              ? "No roster is filed."
              : "No roster that you may see."}
          </p>
        )
      )}
      <UnitDetails army={army.key} name={army.text(ColumnRole.NAME)} />
      <div class="row">
        {offers.map(({ form, field }) => (
          <button
            key={form.verb}
            type="button"
            onClick={() => openForm({ form, seat, values: { [field.key]: army.key } })}
          >
            {form.title}
          </button>
        ))}
        {filing && (
          <DialogButton
            label="Import a roster"
            title={`A roster for ${army.text(ColumnRole.NAME)}`}
          >
            {(close) => (
              <RosterImport
                form={filing.form}
                army={army.key}
                name={army.text(ColumnRole.NAME)}
                seat={seat}
                onDone={close}
              />
            )}
          </DialogButton>
        )}
      </div>
    </article>
  );
}

/** Leaves out the columns that say nothing of these rows: all zeros, or the same text as an earlier column. */
function withoutRedundantColumns(table: Table): Table {
  const ids = table.columns.map((_, index) => table.rows.map(({ cells }) => cellId(cells[index])));
  return withoutColumns(table, ({ type }, index) => {
    const own = ids[index] ?? [];
    if (type === ColumnType.NUMBER) return own.every((id) => id === "0");
    return ids.slice(0, index).some((earlier) => earlier.every((id, row) => id === own[row]));
  });
}

function Calendar({ waiting, turn }: { waiting: ViewRow[]; turn: number }) {
  const byTurn = groupBy(waiting, (row) => Math.max(turn, Number(row.id(ColumnRole.TURN))));
  const days = Array.from(
    { length: Math.max(turn + 5, ...byTurn.keys()) - turn + 1 },
    (_, later) => turn + later,
  );
  return (
    <ol class="calendar">
      {days.map((day) => (
        <li
          key={day}
          class={byTurn.has(day) ? "marked" : undefined}
          aria-current={day === turn ? "date" : undefined}
        >
          <b>Turn {day}</b>
          {day === turn && <small> now</small>}
          {byTurn.get(day)?.map((row) => (
            <p key={row.key}>
              {row.text(ColumnRole.MODELS)} × {row.text(ColumnRole.UNIT)}{" "}
              <small>at {row.text(ColumnRole.PLACE)}</small>
            </p>
          ))}
        </li>
      ))}
    </ol>
  );
}

export function ArmiesPage({ route: [wanted] }: { route: string[] }) {
  const { view, seat: own, referee, about } = useCampaign();
  const [seat, setSeat] = useState(wanted ?? (own || view.seats[0]?.id) ?? "");
  const armies = rowsOf(tableOf(view, TableRole.ARMIES)).filter(
    (army) => army.id(ColumnRole.SEAT) === seat,
  );
  const replacements = tableOf(view, TableRole.REPLACEMENTS);
  const casualties = replacements && where(replacements, (row) => row.id(ColumnRole.SEAT) === seat);
  const waiting = rowsOf(casualties);
  const tools = view.seats.map(({ id }) => (
    <button
      key={id}
      type="button"
      class="seat-tab"
      aria-pressed={id === seat}
      onClick={() => setSeat(id)}
    >
      <SeatLabel seats={view.seats} seat={id} />
    </button>
  ));
  return (
    <Page
      title="Armies"
      lead={replacements && "Totals are public. Rosters and replacements are their owner's secret."}
      tools={tools}
    >
      <div class="section">
        <div class="cards armies">
          {armies.map((army) => (
            <Army key={army.key} army={army} mine={referee || seat === own} />
          ))}
        </div>
        {armies.length === 0 && <p class="empty">No army is in the field.</p>}
      </div>
      {casualties && (seat === own || about.seesEverything) && (
        <>
          <Section title="Replacements">
            <Calendar waiting={waiting} turn={view.turn} />
          </Section>
          <Section title="Casualties">
            <p class="quiet">
              {counted(
                waiting.reduce((sum, row) => sum + Number(row.id(ColumnRole.MODELS)), 0),
                "model",
              )}{" "}
              lost and not yet back.
            </p>
            {waiting.length > 0 && <ViewTable table={casualties} without={[ColumnRole.SEAT]} />}
          </Section>
        </>
      )}
    </Page>
  );
}
