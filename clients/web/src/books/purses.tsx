// Every seat's balances in one table, with a column for each currency.
import { useState } from "preact/hooks";
import type { Balance } from "@muster/books_pb";
import { SeatLabel } from "../art/emblems";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { ScrollingTable } from "../ui/components";
import { SearchBox, useFirstFew } from "../ui/long-list";
import { capitalised, grouped, matches } from "../ui/text";
import { groupBy } from "../view/rows";
import { currenciesOf, currencyName } from "./balances";

const ROWS_AT_FIRST = 15;

export function Purses({ balances }: { balances: Balance[] }) {
  const { view, seat: own } = useCampaign();
  const [search, setSearch] = useState("");
  const currencies = currenciesOf(view);
  const bySeat = groupBy(balances, ({ seat }) => seat);
  const { shown, more } = useFirstFew(
    view.seats
      .filter(({ name }) => matches(search, name))
      .sort((a, b) => Number(b.id === own) - Number(a.id === own)),
    ROWS_AT_FIRST,
  );
  const total = (seat: string, currency: string) => {
    const balance = bySeat.get(seat)?.find((each) => each.currency === currency);
    return (
      <td key={currency} class="number" data-account={balance?.account}>
        {balance && (
          <a href={href("books", balance.account)} class={balance.amount < 0n ? "debit" : ""}>
            {grouped(balance.amount)}
          </a>
        )}
      </td>
    );
  };
  return (
    <div class="stack purses">
      {view.seats.length > ROWS_AT_FIRST && (
        <SearchBox title="Find a name" value={search} onSearch={setSearch} />
      )}
      <ScrollingTable title="Balances">
        <thead>
          <tr>
            <th scope="col">Player</th>
            {currencies.map((currency) => (
              <th key={currency} scope="col" class="number">
                {capitalised(currencyName(view, currency))}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ id }) => (
            <tr key={id} aria-current={id === own}>
              <th scope="row">
                <SeatLabel seats={view.seats} seat={id} />
              </th>
              {currencies.map((currency) => total(id, currency))}
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      {more}
    </div>
  );
}
