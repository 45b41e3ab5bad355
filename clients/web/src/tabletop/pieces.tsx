// A table whose rows can be acted on, as a list with a button for each order.
import type { Table } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { submit } from "../forms/submit";
import { type FormInput, orderOf } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { useAction } from "../ui/hooks";
import { Refused } from "../ui/components";
import { groupBy, type KeyedRow, rowsOf } from "../view/rows";
import { titled } from "../ui/text";
import type { Tap } from "./taps";

/** Columns that say something only with their name after them. */
const NAMED = ["points", "stands"];

interface Acting {
  seat: string;
  taps: Map<string, Tap[]>;
}

function Piece({ row, columns, seat, taps }: Acting & { row: KeyedRow; columns: string[] }) {
  const campaign = useCampaign();
  const action = useAction();
  const give = (input: Omit<FormInput, "seat">) =>
    action.run((send) => submit(send, campaign.campaign, campaign.view.entry, { order: orderOf(campaign, { ...input, seat }) }));
  const details = columns.filter((column) => row.text(column)).map((column) => (NAMED.includes(column) ? `${row.text(column)} ${column}` : row.text(column)));
  const own = taps.get(row.key) ?? [];
  const idle = own.length > 0 && !own[0]?.open;
  return (
    <li class={idle ? "piece idle" : "piece"} data-piece={row.key}>
      <p>
        <b>{row.text("id")}</b> <span>{details.join(" · ")}</span>
      </p>
      {/* A button that is barred keeps its place, so that no other slides under the finger. */}
      <div class="taps">
        {own.filter(({ options }) => !options).map(({ verb, values, open }) => (
          <button key={verb} type="button" disabled={!open} aria-disabled={action.busy || undefined} aria-label={`${titled(verb)}: ${row.text("id")}`} onClick={() => give({ verb, values })}>
            {titled(verb)}
          </button>
        ))}
      </div>
      {own.map(({ verb, values, open, options }) => options && open && (
        <div key={verb} class="taps" role="group" aria-label={`${titled(verb)}: ${row.text("id")}`}>
          <span>{titled(verb)}</span>
          {options.choices.map(({ value, label }) => {
            const chosen = columns.some((column) => row.id(column) === value && !NAMED.includes(column));
            return (
              <button key={value} type="button" aria-pressed={chosen} onClick={() => chosen || give({ verb, values: { ...values, [options.key]: value } })}>
                {label}
              </button>
            );
          })}
        </div>
      ))}
      <Refused refusal={action.refusal} />
    </li>
  );
}

/** Each seat's rows fold away, but for the reader's own, which come first. */
export function Pieces({ table, ...acting }: Acting & { table: Table }) {
  const { seats } = useCampaign().view;
  const columns = table.columns.map(({ key }) => key).filter((key) => key !== "id" && key !== "seat");
  const groups = [...groupBy(rowsOf(table), (row) => row.id("seat"))].sort(([a], [b]) => Number(b === acting.seat) - Number(a === acting.seat));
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
