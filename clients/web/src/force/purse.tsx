// A seat's balances and counters.
import { ColumnType, TableRole, type View } from "@muster/view_pb";
import { FormRole } from "@muster/form_pb";
import { currenciesOf, currencyName, useBalances } from "../books/balances";
import { FormButtons } from "../forms/form-buttons";
import { href } from "../shell/address";
import { Section } from "../ui/components";
import { capitalised, grouped } from "../ui/text";
import { rowsOf, tableOf } from "../view/rows";
import type { Acting } from "./acting";
import { ValueList } from "./thing-list";
import { secretsOf, valuesIn } from "./things";

export function Purse({ view, seat, acting }: { view: View; seat: string; acting: Acting }) {
  const held = useBalances().data?.filter((balance) => balance.seat === seat) ?? [];
  const balances = currenciesOf(view).flatMap((id) =>
    held.filter(({ currency }) => currency === id),
  );
  const table = tableOf(view, TableRole.SEATS);
  const row = rowsOf(table).find(({ key }) => key === seat);
  const counters = [
    ...(table && row
      ? valuesIn(table, row, (column) => column.type === ColumnType.NUMBER && !column.currency)
      : []),
    ...secretsOf(view, seat)(""),
  ];
  const forms = acting.withRole(FormRole.PURSE);
  if (balances.length + counters.length + forms.length === 0) return null;
  return (
    <Section title="Purse">
      {balances.length > 0 && (
        <ul class="purse">
          {balances.map(({ account, amount, currency }) => (
            <li key={account} data-account={account}>
              <a href={href("books", account)}>
                <b class={amount < 0n ? "debit" : undefined}>{grouped(amount)}</b>{" "}
                <span>{capitalised(currencyName(view, currency))}</span>
              </a>
            </li>
          ))}
        </ul>
      )}
      <ValueList values={counters} class="facts" />
      <div class="row">
        <FormButtons forms={forms} seat={acting.seat} prefill={acting.prefill} />
      </div>
    </Section>
  );
}
