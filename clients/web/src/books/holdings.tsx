// One seat's totals, as a table.
import { type Balance, Unit } from "@muster/books_pb";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { capitalised, grouped } from "../ui/text";
import { holdingsOf, pointsOf, unitName } from "./balances";

/** Without `linked` they are for paper. */
export function Holdings({
  balances,
  seat,
  linked,
}: {
  balances: Balance[];
  seat: string;
  linked: boolean;
}) {
  const { view } = useCampaign();
  const holdings = holdingsOf(balances, seat);
  return (
    <table class="holdings">
      <tbody>
        {holdings.map(({ account, title, amount, unit, currency }) => (
          <tr key={account} data-account={account}>
            <th scope="row">
              {linked ? (
                <a href={href("books", account)}>{capitalised(title)}</a>
              ) : (
                capitalised(title)
              )}
            </th>
            <td class="number">
              <data value={String(amount)}>{grouped(amount)}</data>{" "}
              {!currency && <small>{unitName(view, { unit, currency })}</small>}
            </td>
          </tr>
        ))}
      </tbody>
      {holdings.some(({ unit }) => unit === Unit.PTS) && (
        <tfoot>
          <tr>
            <th scope="row">Points in all</th>
            <td class="number">
              {grouped(pointsOf(balances, seat))} <small>pts</small>
            </td>
          </tr>
        </tfoot>
      )}
    </table>
  );
}
