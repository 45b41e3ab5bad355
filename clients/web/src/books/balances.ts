// Every account's total.
import { type Balance, Unit } from "@muster/books_pb";
import type { Moment } from "@muster/log_pb";
import { TableRole, type View } from "@muster/view_pb";
import { allPages } from "../api/client";
import { type Campaign, useCampaign } from "../shell/campaign";
import { type Query, useQuery } from "../ui/hooks";
import { capitalised, titled } from "../ui/text";
import { tableOf } from "../view/rows";

export function readBalances(
  { api, campaign }: Campaign,
  signal: AbortSignal,
  kind?: Moment["kind"],
): Promise<Balance[]> {
  const at = kind && { kind };
  return allPages(
    (page) => api.ledger.listBalances({ campaign, at, ...page }, { signal }),
    (page) => page.balances,
  );
}

export function useBalances(): Query<Balance[]> {
  const campaign = useCampaign();
  return useQuery((signal) => readBalances(campaign, signal), [campaign.view, campaign.live]);
}

const purseColumns = (view: View) =>
  tableOf(view, TableRole.SEATS)?.columns.filter(({ currency }) => currency) ?? [];

/** Their ids, in the club's own order. */
export const currenciesOf = (view: View) => purseColumns(view).map(({ currency }) => currency);

export function currencyName(view: View, currency: string): string {
  return (
    purseColumns(view).find((column) => column.currency === currency)?.title ?? titled(currency)
  );
}

export function unitName(view: View, { unit, currency }: Pick<Balance, "unit" | "currency">) {
  if (unit === Unit.CURRENCY) return currencyName(view, currency);
  return unit === Unit.CP ? "CP" : "pts";
}

/** A counter-account has no title, so `income:pts` becomes "Income (pts)". */
export function accountName(view: View, balances: Balance[], account: string): string {
  const balance = balances.find((each) => each.account === account);
  // An army that a correction would bring in, or has taken away.
  if (!balance) return titled(account.replace(/^(.*?):(.*)$/, "$2 ($1)"));
  return capitalised(balance.title) || `${titled(kindOf(balance))} (${unitName(view, balance)})`;
}

/** `reserve` for `reserve:chaos`. */
export const kindOf = ({ account }: Balance) => account.split(":")[0] ?? "";

/** A seat's army points, in all its accounts or in those of one kind. */
export function pointsOf(balances: Balance[], seat: string, kind = ""): bigint {
  return balances
    .filter(
      (balance) =>
        balance.seat === seat && balance.unit === Unit.PTS && (!kind || kindOf(balance) === kind),
    )
    .reduce((sum, { amount }) => sum + amount, 0n);
}

/** A seat's accounts: reserves and the like first, then its armies. */
export function holdingsOf(balances: Balance[], seat: string): Balance[] {
  const isArmy = (balance: Balance) => Number(kindOf(balance) === "army");
  return balances.filter((balance) => balance.seat === seat).sort((a, b) => isArmy(a) - isArmy(b));
}
