// The orders that a seat has sealed and can still take back.
import { ColumnRole, type Table, TableRole, type View } from "@muster/view_pb";
import { tableOf, where } from "../view/rows";
import { ViewTable } from "../view/view-table";

export function sealedBy(view: View, seat: string): Table | undefined {
  const table = tableOf(view, TableRole.SEALED_ORDERS);
  const own = table && where(table, (order) => order.id(ColumnRole.SEAT) === seat);
  return own?.rows.length ? own : undefined;
}

export function SealedOrders({ view, seat }: { view: View; seat: string }) {
  const table = sealedBy(view, seat);
  return table ? <ViewTable table={table} without={[ColumnRole.SEAT]} /> : null;
}
