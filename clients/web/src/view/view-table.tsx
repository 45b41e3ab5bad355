// Any table of the view, drawn from its own columns.
import { useState } from "preact/hooks";
import type { Cell, Table } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { useCampaign } from "../shell/campaign";
import { ScrollingTable } from "../ui/components";
import { cellText, grouped, titled } from "../ui/text";

const ROWS_AT_FIRST = 60;
const HEADINGS: Record<string, string> = { id: "Name", vp: "VP" };

function CellView({ cell }: { cell: Cell | undefined }) {
  const { seats } = useCampaign().view;
  const seat = cell?.label ? seats.find(({ id }) => id === cell.value.value) : undefined;
  return seat ? <SeatLabel seats={seats} seat={seat.id} /> : <>{cellText(cell)}</>;
}

export function ViewTable({ table, without = [] }: { table: Table; without?: string[] }) {
  const [all, setAll] = useState(false);
  const columns = table.columns
    .map(({ key }, index) => ({
      key,
      index,
      align: table.rows.some((row) => row.cells[index]?.value.case === "number") ? "number" : undefined,
    }))
    .filter(({ key, index }) => !without.includes(key) && table.rows.some((row) => cellText(row.cells[index])));
  const rows = all ? table.rows : table.rows.slice(0, ROWS_AT_FIRST);
  return (
    <>
      <ScrollingTable title={table.title}>
        <thead>
          <tr>
            {columns.map(({ key, align }) => (
              <th key={key} scope="col" class={align}>
                {HEADINGS[key] ?? titled(key)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.key}>
              {columns.map(({ key, index, align }) => (
                <td key={key} class={align}>
                  <CellView cell={row.cells[index]} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      {rows.length < table.rows.length && (
        <button type="button" onClick={() => setAll(true)}>
          Show all {grouped(table.rows.length)}
        </button>
      )}
    </>
  );
}
