// One entry in full: what was said, rolled and posted, and what it changed.
import type { ShownEntry } from "@muster/log_pb";
import { AmendButton, InsertButton } from "../corrections/amend/amend-buttons";
import { BeforeAndAfter } from "../corrections/before-and-after";
import { DisputeButton } from "../disputes/dispute-forms";
import { RewindButton } from "../corrections/rewind";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { accountName, unitName, useBalances } from "../books/balances";
import { EntryCard, EntryLink } from "./entry-card";
import { useQuery } from "../ui/hooks";
import { momentsAround } from "./log";
import { Loaded, Page, ScrollingTable, Section } from "../ui/components";
import { useLog } from "./use-log";
import { hex, signed, titled } from "../ui/text";

function Postings({ entry }: { entry: ShownEntry }) {
  const { view } = useCampaign();
  const balances = useBalances().data ?? [];
  const postings = entry.events.flatMap((event) => event.postings);
  if (postings.length === 0) return null;
  return (
    <Section title="Postings">
      <ScrollingTable title="Postings">
        <thead>
          <tr>
            <th scope="col">Account</th>
            <th scope="col">For</th>
            <th scope="col" class="number">
              Amount
            </th>
          </tr>
        </thead>
        <tbody>
          {postings.map(({ account, category, amount, unit, currency }, index) => (
            <tr key={index}>
              <td>
                <a href={href("books", account)}>{accountName(view, balances, account)}</a>
              </td>
              <td>{titled(category)}</td>
              <td class={amount < 0n ? "number debit" : "number"}>
                {signed(amount)} {unitName(view, { unit, currency })}
              </td>
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
    </Section>
  );
}

export function Change({ moments: [from, to] }: { moments: [bigint, bigint] }) {
  const { api, campaign } = useCampaign();
  const change = useQuery(
    (signal) => {
      const [before, after] = [from, to].map((value) => ({
        kind: { case: "entry" as const, value },
      }));
      return Promise.all([
        api.play.compare({ campaign, before, after }, { signal }),
        api.play.getView({ campaign, at: before }, { signal }),
      ]);
    },
    [from, to],
  );
  return (
    <Loaded query={change}>
      {([{ comparison }, { view }]) =>
        comparison && view && <BeforeAndAfter change={comparison} before={view} />
      }
    </Loaded>
  );
}

function EntryDetails({ entry, log }: { entry: ShownEntry; log: ShownEntry[] }) {
  const { referee, about } = useCampaign();
  const moments = momentsAround(entry, log);
  const replacement = log.findLast(({ replaces }) => replaces === entry.number);
  const correctable = referee && !about.closed && !entry.record;
  return (
    <>
      <div class="section">
        <div class="card entry-whole">
          <EntryCard entry={entry} log={log} whole />
          {entry.replaces > 0n && (
            <p class="quiet">
              It stands in for <EntryLink number={entry.replaces} />, after an amendment.
            </p>
          )}
          {replacement && replacement.number !== entry.voided?.standsAs && (
            <p class="quiet">
              It was decided again as <EntryLink number={replacement.number} />.
            </p>
          )}
        </div>
        <div class="row">
          <DisputeButton subject={{ case: "entry", value: entry.number }} />
          {correctable && !entry.voided && entry.parent > 0n && <AmendButton entry={entry} />}
          {correctable &&
            !entry.voided &&
            entry.orders.map((_, index) => (
              <AmendButton key={index} entry={entry} order={index + 1} />
            ))}
          {correctable && !entry.voided && <InsertButton after={entry.number} />}
          {correctable && (
            <RewindButton
              label="Rewind to here"
              target={{ case: "toEntry", value: entry.number }}
            />
          )}
        </div>
      </div>
      <Postings entry={entry} />
      {moments && (
        <Section title="Before and after">
          <Change moments={moments} />
        </Section>
      )}
      <p class="quiet">
        Hash: <code>{hex(entry.hash)}</code>
      </p>
    </>
  );
}

export function EntryPage({ number }: { number: bigint }) {
  const { head } = useCampaign();
  const tools = (
    <>
      {number > 1n && (
        <a class="button" href={href("chronicle", number - 1n)}>
          Earlier
        </a>
      )}
      {number < head && (
        <a class="button" href={href("chronicle", number + 1n)}>
          Later
        </a>
      )}
      <a class="button" href={href("chronicle")}>
        The chronicle
      </a>
    </>
  );
  return (
    <Page title={`Entry #${number}`} tools={tools}>
      <Loaded query={useLog()}>
        {(log) => {
          const entry = log.find((each) => each.number === number);
          return entry ? (
            <EntryDetails entry={entry} log={log} />
          ) : (
            <p class="empty">The log has no such entry.</p>
          );
        }}
      </Loaded>
    </Page>
  );
}
