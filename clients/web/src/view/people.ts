// Who plays each seat.
import { ColumnRole, TableRole, type View } from "@muster/view_pb";
import { seatName } from "../ui/text";
import { groupBy, rowsOf, tableOf } from "./rows";

/** By seat, its people's names. One that is only an id, or repeats the seat's, is left out. */
export function peopleBySeat(view: View): Map<string, string> {
  const players = rowsOf(tableOf(view, TableRole.PLAYERS));
  return new Map(
    [...groupBy(players, (row) => row.id(ColumnRole.SEAT))].map(([seat, rows]) => [
      seat,
      rows
        .filter((row) => row.text(ColumnRole.NAME) !== row.key)
        .map((row) => row.text(ColumnRole.NAME))
        .filter((name) => name.toLowerCase() !== seatName(view.seats, seat).toLowerCase())
        .join(", "),
    ]),
  );
}
