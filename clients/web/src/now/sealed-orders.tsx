// The orders that a seat has sealed and can still take back.
import type { Table, View } from "@muster/view_pb";
import { tableOf, where } from "../view/rows";
import { ViewTable } from "../view/view-table";

export function sealedBy(view: View, seat: string): Table | undefined {
  const table = tableOf(view, "orders");
  const own = table && where(table, (order) => order.id("seat") === seat);
  return own?.rows.length ? own : undefined;
}

export function SealedOrders({ view, seat }: { view: View; seat: string }) {
  const table = sealedBy(view, seat);
  return table ? <ViewTable table={table} without={["seat"]} /> : null;
}
