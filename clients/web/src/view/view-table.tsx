// Any table of the view, drawn from its own columns.
import { useState } from "preact/hooks";
import { type Cell, type ColumnRole, ColumnType, type Table } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { useCampaign } from "../shell/campaign";
import { ScrollingTable } from "../ui/components";
import { cellText, grouped } from "../ui/text";

const ROWS_AT_FIRST = 60;

function CellView({ cell, type }: { cell: Cell | undefined; type: ColumnType }) {
  const { seats } = useCampaign().view;
  const seat =
    type === ColumnType.SEAT ? seats.find(({ id }) => id === cell?.value.value) : undefined;
  return seat ? <SeatLabel seats={seats} seat={seat.id} /> : <>{cellText(cell)}</>;
}

interface Props {
  table: Table;
  without?: ColumnRole[];
  /** For paper, where every row is shown at once. */
  printed?: boolean;
}

export function ViewTable({ table, without = [], printed = false }: Props) {
  const [all, setAll] = useState(printed);
  const columns = table.columns
    .map((column, index) => ({
      ...column,
      index,
      align: column.type === ColumnType.NUMBER ? "number" : undefined,
    }))
    .filter(
      ({ role, index }) =>
        !without.includes(role) && table.rows.some((row) => cellText(row.cells[index])),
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
              {columns.map(({ key, type, index, align }) => (
                <td key={key} class={align}>
                  <CellView cell={row.cells[index]} type={type} />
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
