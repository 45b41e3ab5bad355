// The first page of a game with no map, for a phone at the table: what is owed, and a tap for each thing that happens.
import { useState } from "preact/hooks";
import { TableRole } from "@muster/view_pb";
import { SeatPicker, useOpenForm } from "../forms/form-dialog";
import { isOpen, useForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { Loaded, Page, Section } from "../ui/components";
import { ViewTable } from "../view/view-table";
import { owedBy } from "../now/waiting";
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
      : [...groupBy(view.waiting, ({ what }) => what)].map(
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
  const forms = useForms(seat);
  const listed = view.tables.filter(({ role }) => role === TableRole.PIECES);
  const rowKeys = listed.flatMap(({ rows }) => rows.map(({ key }) => key));
  const owed = view.waiting
    .filter((waiting) => waiting.seat === seat)
    .flatMap(({ verbs }) => verbs);
  return (
    <Page title={view.ended ? "The result" : titled(view.phase)}>
      <div class="tabletop">
        {view.ending && <p class="ending">{view.ending}</p>}
        <Awaited />
        {campaign.referee && !view.ended && <SeatPicker seat={seat} onSeat={setSeat} />}
        <Loaded query={forms}>
          {(all) => {
            const taps = tapsOf(all);
            const tapped = new Set(
              rowKeys.flatMap((key) => taps.get(key) ?? []).map(({ verb }) => verb),
            );
            return (
              <>
                <div class="row">
                  {all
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
