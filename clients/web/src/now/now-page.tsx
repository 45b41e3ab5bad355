// Where things stand, what is owed, and every form that the server offers.
import { useState } from "preact/hooks";
import type { Form } from "@muster/form_pb";
import { type Fact, Page as GamePage, type Table, TableRole } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { DialogButton } from "../ui/dialog-button";
import { SeatPicker, useOpenForm } from "../forms/form-dialog";
import { plain } from "../forms/fields";
import { isAnyTime, isOpen, useForms } from "../forms/offers";
import { TurnSheet } from "../shell/later";
import { useCampaign } from "../shell/campaign";
import { Loaded, Page, Section } from "../ui/components";
import { groupBy } from "../view/rows";
import { turnName } from "../view/turns";
import { ActionCards, isAction } from "./actions";
import { FORM_GROUPS, isGrouped } from "./form-groups";
import { SealedOrders, sealedBy } from "./sealed-orders";
import { ViewTable } from "../view/view-table";
import { ClosedNotice } from "./closed";
import { offersIn, owedBy, waitingIn, WaitingList } from "./waiting";
import { cellText, sentence, titled } from "../ui/text";

/** It is a sentence, such as a script's error, and no figure. */
export const isLongFact = ({ value }: Fact) => cellText(value).length > 40;

function Facts({ facts, names }: { facts: Fact[]; names: (fact: Fact) => string }) {
  return (
    <dl class="facts">
      {facts.map((fact) => (
        <div key={fact.key} class={isLongFact(fact) ? "long-fact" : undefined}>
          <dt>{names(fact)}</dt>
          <dd>{cellText(fact.value) || "—"}</dd>
        </div>
      ))}
    </dl>
  );
}

function Standing() {
  const { facts, seats } = useCampaign().view;
  const bySeat = groupBy(facts, ({ seat }) => seat);
  if (facts.length === 0) return null;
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

function FoldedForms({ title, forms, seat }: { title: string; forms: Form[]; seat: string }) {
  if (forms.length === 0) return null;
  return (
    <details>
      <summary>
        {title}: {forms.map((form) => form.title.toLowerCase()).join(", ")}
      </summary>
      <FormList forms={forms} seat={seat} />
    </details>
  );
}

/** More reasons than this start folded. */
const REASONS_SHOWN = 6;

function Actions({ forms, seat }: { forms: Form[]; seat: string }) {
  const barred = forms.filter((form) => !isOpen(form));
  return (
    <>
      <ActionCards forms={forms.filter(isOpen)} seat={seat} />
      {barred.length > REASONS_SHOWN ? (
        <details>
          <summary>Not now: {barred.map(({ title }) => title.toLowerCase()).join(", ")}</summary>
          <Reasons items={barred} />
        </details>
      ) : (
        barred.length > 0 && (
          <>
            <h3>Not now</h3>
            <Reasons items={barred} />
          </>
        )
      )}
    </>
  );
}

function Orders() {
  const campaign = useCampaign();
  const [seat, setSeat] = useState(campaign.seat);
  const listed = useForms(seat);
  const actions = listed.data?.filter(isAction) ?? [];
  const owed = campaign.view.waiting
    .filter((waiting) => waiting.seat === seat)
    .flatMap(({ verbs }) => verbs);
  const rank = ({ verb, override }: Form) => (owed.includes(verb) ? 0 : override ? 2 : 1);
  return (
    <Section title={actions.length > 0 ? "Actions" : "Orders"}>
      {campaign.referee && <SeatPicker seat={seat} onSeat={setSeat} />}
      {actions.length > 0 && (
        <>
          <Actions forms={actions} seat={seat} />
          <h3>Other orders</h3>
        </>
      )}
      <Loaded query={listed}>
        {(all) => {
          const forms = all.filter((form) => !isAction(form));
          const ofTurn = forms.filter((form) => isOpen(form) && !isAnyTime(form));
          const anyTime = forms.filter((form) => isOpen(form) && isAnyTime(form));
          const folded = ofTurn.filter((form) => campaign.view.openPlay && isGrouped(form));
          const unfolded = ofTurn.filter((form) => !folded.includes(form));
          return (
            <>
              <FormList forms={unfolded.sort((a, b) => rank(a) - rank(b))} seat={seat} />
              {ofTurn.length === 0 && owed.length === 0 && !actions.some(isOpen) && (
                <p class="quiet">There is nothing for you to do just now.</p>
              )}
              <div class={folded.length > 0 ? "form-groups" : undefined}>
                {FORM_GROUPS.map(([title, roles]) => (
                  <FoldedForms
                    key={title}
                    {...{ title, seat }}
                    forms={folded.filter(({ role }) => roles.includes(role))}
                  />
                ))}
                <FoldedForms title="At any time" forms={anyTime} seat={seat} />
              </div>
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

const WAITING_AT_FIRST = 5;

export function NowPage() {
  const campaign = useCampaign();
  const { view } = campaign;
  const owed = owedBy(campaign);
  const others = waitingIn(campaign).filter((waiting) => !owed.includes(waiting));
  const othersOffers = offersIn(campaign).filter((offer) => !owed.includes(offer));
  const { closed } = campaign.about;
  const sealed = closed ? undefined : sealedBy(view, campaign.seat);
  // A player's own sealed orders are at the top, and need no second table.
  const tables = view.tables.filter(
    ({ key, rows }) => rows.length > (key === sealed?.key ? sealed.rows.length : 0),
  );
  // A game with a page for its standings has its news there too.
  const summarised = !view.pages.includes(GamePage.STANDINGS);
  const rankings = RANKINGS.flatMap((role) =>
    tables.filter((table) => summarised && table.role === role),
  );
  const isShown = ({ headline }: Table) => summarised && headline;
  const rest = tables.filter((table) => !rankings.includes(table));
  const waitingOn = others.length > 0 && (
    <Section title="Waiting on">
      <WaitingList items={others} atFirst={view.openPlay ? WAITING_AT_FIRST : undefined} />
    </Section>
  );
  const phase = view.phase && `Phase: ${titled(view.phase).toLowerCase()}`;
  const section = (table: Table) => (
    <Section key={table.key} title={table.title}>
      <ViewTable table={table} />
    </Section>
  );
  return (
    <Page title={turnName(view)} lead={closed ? undefined : phase}>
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
          {!view.openPlay && waitingOn}
          {closed ? (
            <div class="section">
              <ClosedNotice />
            </div>
          ) : (
            <Orders />
          )}
        </div>
        <div>
          <Standing />
          {view.openPlay && waitingOn}
          {othersOffers.length > 0 && (
            <Section title="Offers to others">
              <WaitingList items={othersOffers} atFirst={WAITING_AT_FIRST} />
            </Section>
          )}
        </div>
      </div>
      <div class="columns">{rankings.map(section)}</div>
      {rest.filter(isShown).map(section)}
      <Section title="Other tables">
        {rest
          .filter((table) => !isShown(table))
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
