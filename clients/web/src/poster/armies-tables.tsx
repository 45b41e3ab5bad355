// The tables of a campaign of armies on a map: its standings, its players and what each seat holds.
import type { Balance } from "@muster/books_pb";
import { ColumnRole, TableRole, type View } from "@muster/view_pb";
import { SeatLabel, Swatch } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { pointsOf } from "../books/balances";
import { Holdings } from "../books/holdings";
import { counted } from "../ui/text";
import { rowsOf, tableOf } from "../view/rows";
import { ViewTable } from "../view/view-table";

export function ArmiesTables({ view, balances }: { view: View; balances: Balance[] }) {
  const held = (seat: string) => view.map?.places.filter(({ owner }) => owner === seat).length ?? 0;
  const standings = tableOf(view, TableRole.STANDINGS);
  const players = tableOf(view, TableRole.PLAYERS);
  // The rule system's own order, if it has one.
  const rank = (seat: string) => standings?.rows.findIndex(({ key }) => key === seat) ?? 0;
  const ranked = view.seats.toSorted(
    (a, b) =>
      rank(a.id) - rank(b.id) ||
      held(b.id) - held(a.id) ||
      Number(pointsOf(balances, b.id) - pointsOf(balances, a.id)),
  );
  // Where armies have no accounts, their size is in the view alone.
  const unbooked = rowsOf(tableOf(view, TableRole.ARMIES)).filter(
    ({ key }) => !balances.some(({ account }) => account === `army:${key}`),
  );
  return (
    <>
      <div class="poster-tables">
        {standings && <ViewTable table={standings} printed />}
        {!!players?.rows.length && <ViewTable table={players} printed />}
      </div>
      <div class="poster-seats">
        {ranked.map(({ id }) => (
          <section key={id}>
            <h3>
              <SeatLabel seats={view.seats} seat={id} />
              <small>
                <Swatch arms={armsOf(view.seats, id)} /> {counted(held(id), "place")}
              </small>
            </h3>
            <Holdings balances={balances} seat={id} linked={false} />
            {unbooked
              .filter((army) => army.id(ColumnRole.SEAT) === id)
              .map((army) => (
                <p key={army.key}>
                  {army.text(ColumnRole.NAME)}: {army.text(ColumnRole.POINTS)} pts
                </p>
              ))}
          </section>
        ))}
      </div>
    </>
  );
}
