// A table whose rows can be acted on, as a list with a button for each order.
import { type Column, ColumnRole, ColumnType, type Table } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { useCampaign } from "../shell/campaign";
import { Refused } from "../ui/components";
import { cellId, groupBy, type ViewRow, rowsOf } from "../view/rows";
import { cellText } from "../ui/text";
import type { Tap } from "./taps";
import { usePress } from "./use-press";

interface Acting {
  seat: string;
  taps: Map<string, Tap[]>;
}

function Piece({ row, columns, seat, taps }: Acting & { row: ViewRow; columns: Column[] }) {
  const { press, busy, refusal } = usePress(seat);
  const name = row.text(ColumnRole.NAME);
  const cells = columns
    .map((column, index) => ({ ...column, cell: row.cells[index] }))
    .filter(
      ({ role, cell }) => role !== ColumnRole.NAME && role !== ColumnRole.SEAT && cellText(cell),
    );
  // A number says something only with its heading after it.
  const details = cells.map(({ type, title, cell }) =>
    type === ColumnType.NUMBER ? `${cellText(cell)} ${title.toLowerCase()}` : cellText(cell),
  );
  const own = taps.get(row.key) ?? [];
  const idle = own.length > 0 && !own[0]?.open;
  return (
    <li class={idle ? "piece idle" : "piece"} data-piece={row.key}>
      <p>
        <b>{name}</b> <span>{details.join(" · ")}</span>
      </p>
      {/* A button that is barred keeps its place, so that no other slides under the finger. */}
      <div class="taps">
        {own
          .filter(({ options }) => !options)
          .map((tap) => (
            <button
              key={tap.form.verb}
              type="button"
              disabled={!tap.open}
              aria-disabled={busy || undefined}
              aria-label={`${tap.form.title}: ${name}`}
              onClick={() => press(tap)}
            >
              {tap.form.title}
            </button>
          ))}
      </div>
      {own.map(
        ({ form: { verb, title }, open, options }) =>
          options &&
          open && (
            <div key={verb} class="taps" role="group" aria-label={`${title}: ${name}`}>
              <span>{title}</span>
              {options.map((each) => {
                const { value, label } = each.option;
                const chosen = cells.some(
                  ({ type, cell }) => type !== ColumnType.NUMBER && cellId(cell) === value,
                );
                return (
                  <button
                    key={value}
                    type="button"
                    disabled={!each.open && !chosen}
                    aria-disabled={busy || undefined}
                    aria-pressed={chosen}
                    onClick={() => chosen || press(each)}
                  >
                    {label}
                  </button>
                );
              })}
            </div>
          ),
      )}
      <Refused refusal={refusal} />
    </li>
  );
}

/** Each seat's rows fold away, but for the reader's own, which come first. */
export function Pieces({ table, ...acting }: Acting & { table: Table }) {
  const { seats } = useCampaign().view;
  const { columns } = table;
  const groups = [...groupBy(rowsOf(table), (row) => row.id(ColumnRole.SEAT))].sort(
    ([a], [b]) => Number(b === acting.seat) - Number(a === acting.seat),
  );
  return (
    <>
      {groups.map(([seat, rows]) => (
        <details key={seat} class="pieces" open={(!!seat && seat === acting.seat) || undefined}>
          <summary>{seat ? <SeatLabel seats={seats} seat={seat} /> : table.title}</summary>
          <ul>
            {rows.map((row) => (
              <Piece key={row.key} {...{ row, columns, ...acting }} />
            ))}
          </ul>
        </details>
      ))}
    </>
  );
}
