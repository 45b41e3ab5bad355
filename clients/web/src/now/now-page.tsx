// Where things stand, what is owed, and every form that the server offers.
import { useState } from "preact/hooks";
import type { Form } from "@muster/form_pb";
import { type Fact, type Table, TableRole } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { DialogButton } from "../ui/dialog-button";
import { SeatPicker, useOpenForm } from "../forms/form-dialog";
import { plain } from "../forms/fields";
import { isAnyTime, isOpen, useForms } from "../forms/offers";
import { TurnSheet } from "./turn-sheet-import";
import { useCampaign } from "../shell/campaign";
import { Loaded, Page, Section } from "../ui/components";
import { groupBy } from "../view/rows";
import { SealedOrders, sealedBy } from "./sealed-orders";
import { ViewTable } from "../view/view-table";
import { owedBy, WaitingList } from "./waiting";
import { cellText, sentence, titled } from "../ui/text";

function Facts({ facts, names }: { facts: Fact[]; names: (fact: Fact) => string }) {
  return (
    <dl class="facts">
      {facts.map((fact) => (
        <div key={fact.key}>
          <dt>{names(fact)}</dt>
          <dd>{cellText(fact.value)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Standing() {
  const { facts, seats } = useCampaign().view;
  const bySeat = groupBy(facts, ({ seat }) => seat);
  return (
    <Section title="Where things stand">
      <Facts facts={bySeat.get("") ?? []} names={({ title }) => title} />
      <div class="cards sides">
        {seats
          .filter(({ id }) => bySeat.has(id))
          .map(({ id }) => (
            <div key={id} class="card">
              <h3 class="card-title">
                <SeatLabel seats={seats} seat={id} />
              </h3>
              <Facts facts={bySeat.get(id) ?? []} names={({ shortTitle }) => shortTitle} />
            </div>
          ))}
      </div>
    </Section>
  );
}

export function FormList({ forms, seat }: { forms: Form[]; seat: string }) {
  const openForm = useOpenForm();
  return (
    <ul class="verbs">
      {forms.map((form) => (
        <li key={form.verb}>
          <button
            type="button"
            aria-describedby={`help-${form.verb}`}
            onClick={() => openForm({ form, seat })}
          >
            {form.title}
          </button>
          <span id={`help-${form.verb}`}>{plain(form.help)}</span>
        </li>
      ))}
    </ul>
  );
}

export function Reasons({ items }: { items: Pick<Form, "verb" | "title" | "unavailable">[] }) {
  return (
    <dl class="reasons">
      {items.map(({ verb, title, unavailable }) => (
        <div key={verb}>
          <dt>{title}</dt>
          <dd>{sentence(unavailable?.sentence ?? "")}</dd>
        </div>
      ))}
    </dl>
  );
}

function Orders() {
  const campaign = useCampaign();
  const [seat, setSeat] = useState(campaign.seat);
  const owed = campaign.view.waiting
    .filter((waiting) => waiting.seat === seat)
    .flatMap(({ verbs }) => verbs);
  const rank = ({ verb, override }: Form) => (owed.includes(verb) ? 0 : override ? 2 : 1);
  return (
    <Section title="Orders">
      {campaign.referee && <SeatPicker seat={seat} onSeat={setSeat} />}
      <Loaded query={useForms(seat)}>
        {(forms) => {
          const ofTurn = forms.filter((form) => isOpen(form) && !isAnyTime(form));
          const anyTime = forms.filter((form) => isOpen(form) && isAnyTime(form));
          return (
            <>
              <FormList forms={ofTurn.sort((a, b) => rank(a) - rank(b))} seat={seat} />
              {ofTurn.length === 0 && <p class="quiet">There is nothing for you to do just now.</p>}
              {anyTime.length > 0 && (
                <details>
                  <summary>
                    At any time: {anyTime.map(({ title }) => title.toLowerCase()).join(", ")}
                  </summary>
                  <FormList forms={anyTime} seat={seat} />
                </details>
              )}
              <details>
                <summary>What cannot be done now, and why</summary>
                <Reasons items={forms.filter((form) => !isOpen(form))} />
              </details>
            </>
          );
        }}
      </Loaded>
      {(campaign.referee || campaign.seat) && (
        <DialogButton label="Import a turn sheet">
          {(close) => <TurnSheet seat={seat} onDone={close} />}
        </DialogButton>
      )}
    </Section>
  );
}

/** How the sides stand and how each person has played, which are shown together. */
const RANKINGS = [TableRole.STANDINGS, TableRole.PLAYERS];

export function NowPage() {
  const campaign = useCampaign();
  const { view } = campaign;
  const owed = owedBy(campaign);
  const others = view.waiting.filter((waiting) => !owed.includes(waiting));
  const sealed = sealedBy(view, campaign.seat);
  // A player's own sealed orders are at the top, and need no second table.
  const tables = view.tables.filter(
    ({ key, rows }) => rows.length > (key === sealed?.key ? sealed.rows.length : 0),
  );
  const rankings = RANKINGS.flatMap((role) => tables.filter((table) => table.role === role));
  const rest = tables.filter((table) => !rankings.includes(table));
  const section = (table: Table) => (
    <Section key={table.key} title={table.title}>
      <ViewTable table={table} />
    </Section>
  );
  return (
    <Page
      title={view.turn > 0 ? `Turn ${view.turn}` : "Before the first turn"}
      lead={`Phase: ${titled(view.phase).toLowerCase()}`}
    >
      {view.ending && <p class="ending">{view.ending}</p>}
      <div class="columns">
        <div>
          {owed.length > 0 && (
            <Section title="What you owe">
              <WaitingList items={owed} />
            </Section>
          )}
          {sealed && (
            <Section title="Your sealed orders">
              <SealedOrders view={view} seat={campaign.seat} />
            </Section>
          )}
          {others.length > 0 && (
            <Section title="Waiting on">
              <WaitingList items={others} />
            </Section>
          )}
          <Orders />
        </div>
        <Standing />
      </div>
      <div class="columns">{rankings.map(section)}</div>
      {rest.filter(({ headline }) => headline).map(section)}
      <Section title="Other tables">
        {rest
          .filter(({ headline }) => !headline)
          .map((table) => (
            <details key={table.key}>
              <summary>{table.title}</summary>
              <ViewTable table={table} />
            </details>
          ))}
      </Section>
    </Page>
  );
}
