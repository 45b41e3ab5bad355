// Any table of the view, drawn from its own columns.
import { useState } from "preact/hooks";
import {
  type Cell,
  type Column,
  ColumnRole,
  ColumnType,
  type Table,
  TableRole,
} from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { ScrollingTable } from "../ui/components";
import { cellText, grouped } from "../ui/text";
import { cellId, rowsOf, tableOf } from "./rows";

const ROWS_AT_FIRST = 60;

function CellView({ cell, column }: { cell: Cell | undefined; column: Column }) {
  const { view } = useCampaign();
  const id = cellId(cell);
  if (column.type === ColumnType.SEAT && view.seats.some((seat) => seat.id === id))
    return <SeatLabel seats={view.seats} seat={id} />;
  if (column.role === ColumnRole.BATTLE && !cell?.label) {
    const battle = rowsOf(tableOf(view, TableRole.BATTLES)).find(({ key }) => key === id);
    const name = battle?.text(view.openPlay ? ColumnRole.SIDES : ColumnRole.PLACE);
    return <a href={href("battles", id)}>{name || "Its sheet"}</a>;
  }
  return <>{cellText(cell)}</>;
}

interface Props {
  table: Table;
  without?: ColumnRole[];
  /** For paper, where every row is shown at once. */
  printed?: boolean;
}

export function ViewTable({ table, without = [], printed = false }: Props) {
  const [all, setAll] = useState(printed);
  // A battle or a challenge has no name but its id, which is for commands.
  const hidden = [TableRole.BATTLES, TableRole.CHALLENGES].includes(table.role)
    ? [...without, ColumnRole.NAME]
    : without;
  const columns = table.columns
    .map((column, index) => ({
      ...column,
      index,
      align: column.type === ColumnType.NUMBER ? "number" : undefined,
    }))
    .filter(
      ({ role, index }) =>
        !hidden.includes(role) && table.rows.some((row) => cellText(row.cells[index])),
    );
  const rows = all ? table.rows : table.rows.slice(0, ROWS_AT_FIRST);
  return (
    <>
      <ScrollingTable title={table.title}>
        <thead>
          <tr>
            {columns.map(({ key, title, align }) => (
              <th key={key} scope="col" class={align}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.key}>
              {columns.map((column) => (
                <td key={column.key} class={column.align}>
                  <CellView cell={row.cells[column.index]} column={column} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      {table.rowsLeftOut > 0n && (
        <p class="quiet">{grouped(table.rowsLeftOut)} more are on their owners' pages.</p>
      )}
      {rows.length < table.rows.length && (
        <button type="button" onClick={() => setAll(true)}>
          Show all {grouped(table.rows.length)}
        </button>
      )}
    </>
  );
}
