// Each open battle's sheet and what can be done about it, and the battles already fought.
import { ColumnRole, RowState, TableRole } from "@muster/view_pb";
import { allPages } from "../api/client";
import { SeatLabel, Shield, Swords } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { useOpenForm } from "../forms/form-dialog";
import { isOffered, offersFor, useForms } from "../forms/offers";
import { Scenarios } from "./scenarios";
import { useCampaign } from "../shell/campaign";
import { EntryCard } from "../chronicle/entry-card";
import { useQuery } from "../ui/hooks";
import { Page, Section } from "../ui/components";
import { isReport, Reported } from "./reported";
import { type ViewRow, rowsOf, tableOf, where } from "../view/rows";
import { ViewTable } from "../view/view-table";
import { capitalised } from "../ui/text";

function Lines({ lines }: { lines: ViewRow[] }) {
  return (
    <dl class="sheet-lines">
      {lines.map((line) => (
        <div key={line.key}>
          <dt>
            {capitalised(line.text(ColumnRole.NAME))}{" "}
            {line.text(ColumnRole.POINTS) && <b>{line.text(ColumnRole.POINTS)} pts</b>}
          </dt>
          <dd>{line.text(ColumnRole.DETAIL)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The reader's own orders about a battle. A referee also gets those that each side owes. */
function BattleOrders({
  battle,
  seat,
  forSide,
}: {
  battle: string;
  seat: string;
  forSide?: boolean;
}) {
  const { view } = useCampaign();
  const openForm = useOpenForm();
  const owed = view.waiting
    .filter((waiting) => waiting.seat === seat)
    .flatMap(({ verbs }) => verbs);
  const isOwed = (verb: string) => owed.includes(verb);
  const offers = offersFor(useForms(seat).data ?? [], battle)
    .filter((offer) => isOffered(offer) && (!forSide || isOwed(offer.form.verb)))
    .sort((a, b) => Number(isOwed(b.form.verb)) - Number(isOwed(a.form.verb)));
  return (
    <div class="row">
      {offers.map(({ form, field }, index) => (
        <button
          key={form.verb}
          type="button"
          class={index === 0 && isOwed(form.verb) && !forSide ? "primary" : undefined}
          onClick={() =>
            openForm({ form, seat, values: { [field.key]: battle }, evidence: isOwed(form.verb) })
          }
        >
          {form.title}
          {forSide && ` for ${view.seats.find(({ id }) => id === seat)?.name ?? seat}`}
        </button>
      ))}
    </div>
  );
}

/** The entries about a battle that came with a note or a photograph. */
function BattleNotes({ battle }: { battle: ViewRow }) {
  const {
    api,
    campaign,
    head,
    view: { turn: now },
  } = useCampaign();
  const turn = Number(battle.id(ColumnRole.TURN));
  const entries = useQuery(
    async (signal) => {
      const turns = Array.from({ length: now - turn + 1 }, (_, later) => turn + later);
      const read = (turn: number) =>
        allPages(
          (page) => api.ledger.listEntries({ campaign, turn, ...page }, { signal }),
          (page) => page.entries,
        );
      return (await Promise.all(turns.map(read))).flat();
    },
    [head, turn, now],
  );
  const told = entries.data?.filter(
    (entry) =>
      (entry.note || entry.attachments.length > 0) &&
      entry.arguments.some(({ value }) => value === battle.key),
  );
  return (
    <>
      {told?.map((entry) => (
        <EntryCard key={entry.number} entry={entry} whole />
      ))}
    </>
  );
}

function BattleSheet({ battle }: { battle: ViewRow }) {
  const { view, seat, referee } = useCampaign();
  const lines = rowsOf(tableOf(view, TableRole.BATTLE_SHEETS)).filter(
    (line) => line.id(ColumnRole.BATTLE) === battle.key && !isReport(line),
  );
  const sides = battle.values(ColumnRole.SIDES);
  const due = battle.text(ColumnRole.DUE);
  return (
    <article class="card sheet" data-battle={battle.key}>
      <div class="sheet-head">
        <div class="sheet-arms">
          {sides.map((side, index) => (
            <>
              {index > 0 && <Swords />}
              <Shield arms={armsOf(view.seats, side)} />
            </>
          ))}
        </div>
        <h2>
          {capitalised(
            view.map?.marks.find(({ id }) => id === battle.key)?.name ??
              battle.text(ColumnRole.PLACE),
          )}
        </h2>
        <p class="quiet">
          Turn {battle.text(ColumnRole.TURN)}
          <span class="tag">{battle.text(ColumnRole.STATUS)}</span>
          {due && (
            <span class={battle.state === RowState.OVERDUE ? "tag alarm" : "tag"}>Due {due}</span>
          )}
        </p>
      </div>
      <Reported view={view} battle={battle.key} />
      <BattleOrders battle={battle.key} seat={seat} />
      <Scenarios battle={battle.key} sides={sides} />
      <div class="sheet-sides">
        {sides.map((side) => (
          <div key={side} class="stack">
            <h3>
              <SeatLabel seats={view.seats} seat={side} />
            </h3>
            <Lines lines={lines.filter((line) => line.id(ColumnRole.SEAT) === side)} />
            {referee && side !== seat && <BattleOrders battle={battle.key} seat={side} forSide />}
          </div>
        ))}
      </div>
      <Lines lines={lines.filter((line) => !sides.includes(line.id(ColumnRole.SEAT)))} />
      <BattleNotes battle={battle} />
    </article>
  );
}

export function BattlesPage({ route: [wanted] }: { route: string[] }) {
  const { view, seat } = useCampaign();
  const table = tableOf(view, TableRole.BATTLES);
  const isSettled = (battle: ViewRow) => battle.state === RowState.SETTLED;
  const rank = (battle: ViewRow) =>
    battle.key === wanted ? 0 : battle.values(ColumnRole.SIDES).includes(seat) ? 1 : 2;
  const open = rowsOf(table)
    .filter((battle) => !isSettled(battle))
    .sort((a, b) => rank(a) - rank(b));
  const past = (title: string, decided: boolean) => {
    const ended =
      table &&
      where(table, (battle) => isSettled(battle) && !!battle.id(ColumnRole.WINNER) === decided);
    return (
      !!ended?.rows.length && (
        <Section title={title}>
          <ViewTable
            table={{ ...ended, title, rows: ended.rows.toReversed() }}
            without={[ColumnRole.NAME, ColumnRole.STATUS]}
          />
        </Section>
      )
    );
  };
  return (
    <Page title="Battles" lead="Play it on the table. One side reports, and the other confirms.">
      <div class="section">
        {open.map((battle) => (
          <BattleSheet key={battle.key} battle={battle} />
        ))}
        {open.length === 0 && <p class="empty">No battle is waiting to be played.</p>}
      </div>
      {past("Fought", true)}
      {past("Ended with no result", false)}
    </Page>
  );
}
