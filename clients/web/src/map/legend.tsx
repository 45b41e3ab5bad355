// Whose land is whose, and what the signs mean.
import type { View } from "@muster/view_pb";
import { SeatLabel, Swatch } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { MapKey } from "./key";

export function Legend({ view: { seats, map } }: { view: View }) {
  return (
    <>
      <ul class="legend" aria-label="Places held">
        {seats.map(({ id }) => (
          <li key={id}>
            <Swatch arms={armsOf(seats, id)} />
            <SeatLabel seats={seats} seat={id} />
            <b>{map?.places.filter(({ owner }) => owner === id).length}</b>
          </li>
        ))}
      </ul>
      {map && <MapKey map={map} />}
    </>
  );
}
