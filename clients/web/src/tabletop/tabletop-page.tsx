// The first page of a game with no map, for a phone at the table: what is owed, and a tap for each thing that happens.
import { useState } from "preact/hooks";
import { TableRole } from "@muster/view_pb";
import { SeatPicker, useOpenForm } from "../forms/form-dialog";
import { fillForm, isOpen, listForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { Loaded, Page, Section } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { ViewTable } from "../view/view-table";
import { ClosedNotice } from "../now/closed";
import { owedBy, waitingIn } from "../now/waiting";
import { groupBy } from "../view/rows";
import { capitalised, cellText, seatName, titled } from "../ui/text";
import { Pieces } from "./pieces";
import { tapsOf } from "./taps";

function Awaited() {
  const campaign = useCampaign();
  const { view } = campaign;
  const owed = owedBy(campaign);
  const lines =
    owed.length > 0
      ? owed.map(({ what }) => `${capitalised(what)}.`)
      : [...groupBy(waitingIn(campaign), ({ what }) => what)].map(
          ([what, all]) =>
            `${all.map(({ seat }) => seatName(view.seats, seat || "referee")).join(", ")}: ${what}.`,
        );
  const facts = view.facts.map(({ title, value }) => `${title}: ${cellText(value)}.`);
  return (
    <p class={owed.length > 0 ? "awaited mine" : "awaited"}>{[...lines, ...facts].join(" ")}</p>
  );
}

export function TabletopPage() {
  const campaign = useCampaign();
  const { view } = campaign;
  const [seat, setSeat] = useState(campaign.seat);
  const openForm = useOpenForm();
  const { closed } = campaign.about;
  const listed = view.tables.filter(({ role }) => role === TableRole.PIECES);
  const rowKeys = listed.flatMap(({ rows }) => rows.map(({ key }) => key));
  const offered = useQuery(
    async (signal) => {
      const forms = closed ? [] : await listForms(campaign, seat);
      const taps = await tapsOf(forms, rowKeys, ({ verb }, values) =>
        fillForm(campaign, { verb, seat, values }, signal),
      );
      return { forms, taps };
    },
    [view, campaign.live, seat],
  );
  const owed = view.waiting
    .filter((waiting) => waiting.seat === seat)
    .flatMap(({ verbs }) => verbs);
  return (
    <Page title={view.ended ? "The result" : titled(view.phase)}>
      <div class="tabletop">
        {view.ending && <p class="ending">{view.ending}</p>}
        <ClosedNotice />
        <Awaited />
        {campaign.referee && !view.ended && !closed && <SeatPicker seat={seat} onSeat={setSeat} />}
        <Loaded query={offered}>
          {({ forms, taps }) => {
            const tapped = new Set([...taps.values()].flat().map(({ form }) => form.verb));
            return (
              <>
                <div class="row">
                  {forms
                    .filter((form) => isOpen(form) && !tapped.has(form.verb))
                    .map((form) => (
                      <button
                        key={form.verb}
                        type="button"
                        class={owed.includes(form.verb) ? "primary" : undefined}
                        onClick={() => openForm({ form, seat })}
                      >
                        {form.title}
                      </button>
                    ))}
                </div>
                {view.tables
                  .filter(
                    ({ role, headline, rows }) =>
                      headline && role !== TableRole.SCORE && rows.length > 0,
                  )
                  .map((table) => (
                    <Section key={table.key} title={table.title}>
                      <ViewTable table={table} />
                    </Section>
                  ))}
                <div>
                  {listed.map((table) => (
                    <Pieces key={table.key} {...{ table, seat, taps }} />
                  ))}
                </div>
              </>
            );
          }}
        </Loaded>
      </div>
    </Page>
  );
}
