// Whose land is whose, and what the signs mean.
import type { View } from "@muster/view_pb";
import { SeatLabel, Swatch } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { groupBy } from "../view/rows";
import { MapKey } from "./key";

/** In open play, where there may be hundreds of seats, only this many owners are listed. */
const MOST_OWNERS = 24;

export function Legend({
  view: { seats, map, openPlay },
  printed,
}: {
  view: View;
  printed?: boolean;
}) {
  const places = groupBy(map?.places ?? [], ({ owner }) => owner);
  const held = (seat: string) => places.get(seat)?.length ?? 0;
  const owners = openPlay
    ? seats.filter(({ id }) => held(id) > 0).sort((a, b) => held(b.id) - held(a.id))
    : seats;
  const listed = openPlay ? owners.slice(0, MOST_OWNERS) : owners;
  return (
    <>
      <ul class="legend" aria-label="Places held">
        {listed.map(({ id }) => (
          <li key={id}>
            <Swatch arms={armsOf(seats, id)} />
            <SeatLabel seats={seats} seat={id} />
            <b>{held(id)}</b>
          </li>
        ))}
        {listed.length < owners.length && (
          <li class="quiet">and {owners.length - listed.length} more</li>
        )}
      </ul>
      {map && <MapKey map={map} printed={printed} />}
    </>
  );
}
