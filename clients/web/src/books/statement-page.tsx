// One account: each posting, with the running balance.
import type { StatementLine } from "@muster/books_pb";
import { allPages } from "../api/client";
import { AdjustButton } from "../corrections/adjust";
import { AmendNumberButton } from "../corrections/amend/amend-buttons";
import { DisputeButton } from "../disputes/dispute-forms";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { accountName, useBalances } from "./balances";
import { EntryLink } from "../chronicle/entry-card";
import { useQuery } from "../ui/hooks";
import { Loaded, Page, ScrollingTable } from "../ui/components";
import { turnWord } from "../view/turns";
import { actorName, grouped, signed } from "../ui/text";

/** The entries that gave a battle's losses, which may not be the one that posted them. */
function Sources({ line: { sources } }: { line: StatementLine }) {
  const { referee, about } = useCampaign();
  return (
    <>
      {sources.map((number, index) => (
        <div key={index} class="line-source">
          <small class="quiet">
            The figure is from <EntryLink number={number} />.
          </small>
          {referee && !about.closed && (
            <AmendNumberButton label="Correct the losses" number={number} />
          )}
        </div>
      ))}
    </>
  );
}

export function StatementPage({ account }: { account: string }) {
  const { api, campaign, head, live, view, referee } = useCampaign();
  const balances = useBalances().data;
  const statement = useQuery(
    (signal) =>
      allPages(
        (page) => api.ledger.getStatement({ campaign, account, ...page }, { signal }),
        (page) => page.lines,
      ),
    [account, head, live],
  );
  const tools = (
    <>
      <a class="button" href={href("books")}>
        All totals
      </a>
      <DisputeButton subject={{ case: "account", value: account }} />
      {referee && <AdjustButton account={account} />}
    </>
  );
  return (
    <Page
      title={balances ? accountName(view, balances, account) : "Statement"}
      lead="Its statement: every change, with the running balance."
      tools={tools}
    >
      <Loaded query={statement}>
        {(lines) => (
          <ScrollingTable title="Statement">
            <thead>
              <tr>
                <th scope="col">Entry</th>
                <th scope="col" class="wide-only">
                  {turnWord(view)}
                </th>
                <th scope="col" class="wide-only">
                  By
                </th>
                <th scope="col">What</th>
                <th scope="col" class="number">
                  Amount
                </th>
                <th scope="col" class="number">
                  Balance
                </th>
              </tr>
            </thead>
            <tbody>
              {lines.map((line, index) => (
                <tr key={index}>
                  <td>
                    <EntryLink number={line.entry} />
                  </td>
                  <td class="wide-only">{line.turn}</td>
                  <td class="wide-only">{actorName(view.seats, line.actor)}</td>
                  <td>
                    {line.what}
                    {line.disputes.map((id) => (
                      <a key={id} class="tag alarm" href={href("disputes", id)}>
                        Disputed
                      </a>
                    ))}
                    {line.actor?.name && (
                      <small class="quiet narrow-only"> By {line.actor.name}.</small>
                    )}
                    <Sources line={line} />
                  </td>
                  <td class={line.amount < 0n ? "number debit" : "number"}>
                    {signed(line.amount)}
                  </td>
                  <td class={line.balance < 0n ? "number debit" : "number"}>
                    {grouped(line.balance)}
                  </td>
                </tr>
              ))}
            </tbody>
            <tfoot>
              <tr>
                <td />
                <td class="wide-only" colSpan={2} />
                <th scope="row" colSpan={2}>
                  Balance now
                </th>
                <td class="number">{grouped(lines.at(-1)?.balance ?? 0n)}</td>
              </tr>
            </tfoot>
          </ScrollingTable>
        )}
      </Loaded>
    </Page>
  );
}
