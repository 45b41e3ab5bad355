// A seat's armies: their rosters, their casualties, and when the replacements come.
import { useState } from "preact/hooks";
import type { Table } from "@muster/view_pb";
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
import { groupBy, type KeyedRow, rowsOf, tableOf, where } from "../view/rows";
import { UnitDetails } from "./unit-details";
import { ViewTable } from "../view/view-table";
import { capitalised, counted, titled } from "../ui/text";

function Army({ army, mine }: { army: KeyedRow; mine: boolean }) {
  const { view, about, seat: own } = useCampaign();
  const openForm = useOpenForm();
  const seat = army.id("seat");
  const forms = useForms(mine ? seat : own).data ?? [];
  const offers = mine ? offersFor(forms, army.key).filter((offer) => isOffered(offer) && !offer.form.override) : [];
  const account = useBalances().data?.find((balance) => balance.account === `army:${army.key}`)?.account;
  const rosters = tableOf(view, "rosters");
  const roster = rosters && where(rosters, (unit) => unit.id("army") === army.key);
  const points = army.text("points") && `${army.text("points")} pts`;
  return (
    <article class="card army" data-army={army.key}>
      <div class="army-head">
        <Banner arms={armsOf(view.seats, seat)} torn={!view.map?.marks.some(({ id }) => id === army.key)} />
        <div>
          <h2>{capitalised(army.text("id"))}</h2>
          <p class="quiet">{[army.text("at") && `At ${army.text("at")}`, army.text("status")].filter(Boolean).join(" · ")}</p>
        </div>
        <b>{account ? <a href={href("books", account)}>{points}</a> : points}</b>
      </div>
      {roster && roster.rows.length > 0 ? (
        <ViewTable table={{ ...roster, title: `Roster of ${army.text("id")}` }} without={["army", ...redundantColumns(roster)]} />
      ) : (
        roster && <p class="quiet">{seat === own || about.seesEverything ? "No roster is filed." : "No roster that you may see."}</p>
      )}
      <UnitDetails army={army.key} name={army.text("id")} />
      <div class="row">
        {offers.map(({ form: { verb }, field }) => (
          <button key={verb} type="button" onClick={() => openForm({ verb, seat, values: { [field.key]: army.key } })}>{titled(verb)}</button>
        ))}
        {offers.some(({ form }) => form.verb === "roster") && (
          <DialogButton label="Import a roster" title={`A roster for ${army.text("id")}`}>
            {(close) => <RosterImport army={army.key} name={army.text("id")} seat={seat} onDone={close} />}
          </DialogButton>
        )}
      </div>
    </article>
  );
}

/** Columns that say nothing of these rows: all zeros, or the same as an earlier column. */
function redundantColumns(table: Table): string[] {
  const rows = rowsOf(table);
  const keys = table.columns.map(({ key }) => key);
  const repeats = (key: string, index: number) =>
    keys.slice(0, index).some((earlier) => rows.every((row) => /\D/.test(row.id(key)) && row.id(key) === row.id(earlier)));
  return keys.filter((key, index) => rows.every((row) => row.id(key) === "0") || repeats(key, index));
}

function Calendar({ waiting, turn }: { waiting: KeyedRow[]; turn: number }) {
  const byTurn = groupBy(waiting, (row) => Math.max(turn, Number(row.id("ready"))));
  const days = Array.from({ length: Math.max(turn + 5, ...byTurn.keys()) - turn + 1 }, (_, later) => turn + later);
  return (
    <ol class="calendar">
      {days.map((day) => (
        <li key={day} class={byTurn.has(day) ? "marked" : undefined} aria-current={day === turn ? "date" : undefined}>
          <b>Turn {day}</b>
          {day === turn && <small> now</small>}
          {byTurn.get(day)?.map((row) => (
            <p key={row.key}>{row.text("models")} × {row.text("unit")} <small>at {row.text("home")}</small></p>
          ))}
        </li>
      ))}
    </ol>
  );
}

export function ArmiesPage({ route: [wanted] }: { route: string[] }) {
  const { view, seat: own, referee, about } = useCampaign();
  const [seat, setSeat] = useState(wanted ?? (own || view.seats[0]?.id) ?? "");
  const armies = rowsOf(tableOf(view, "armies")).filter((army) => army.id("seat") === seat);
  const replacements = tableOf(view, "replacements");
  const casualties = replacements && where(replacements, (row) => row.id("seat") === seat);
  const waiting = rowsOf(casualties);
  const tools = view.seats.map(({ id }) => (
    <button key={id} type="button" class="seat-tab" aria-pressed={id === seat} onClick={() => setSeat(id)}>
      <SeatLabel seats={view.seats} seat={id} />
    </button>
  ));
  return (
    <Page title="Armies" lead={replacements && "Totals are public. Rosters and replacements are their owner's secret."} tools={tools}>
      <div class="section">
        <div class="cards armies">
          {armies.map((army) => <Army key={army.key} army={army} mine={referee || seat === own} />)}
        </div>
        {armies.length === 0 && <p class="empty">No army is in the field.</p>}
      </div>
      {casualties && (seat === own || about.seesEverything) && (
        <>
          <Section title="Replacements">
            <Calendar waiting={waiting} turn={view.turn} />
          </Section>
          <Section title="Casualties">
            <p class="quiet">{counted(waiting.reduce((sum, row) => sum + Number(row.id("models")), 0), "model")} lost and not yet back.</p>
            {waiting.length > 0 && <ViewTable table={casualties} without={["seat"]} />}
          </Section>
        </>
      )}
    </Page>
  );
}
