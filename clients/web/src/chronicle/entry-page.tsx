// One entry in full: what was said, rolled and posted, and what it changed.
import type { ShownEntry } from "@muster/log_pb";
import { AmendButton, InsertButton } from "../corrections/amend/amend-buttons";
import { DisputeButton } from "../disputes/dispute-forms";
import { RewindButton } from "../corrections/rewind";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { accountName, unitName, useBalances } from "../books/balances";
import { EntryCard, EntryLink } from "./entry-card";
import { chronicleHref } from "./address";
import { Change } from "./change";
import { isCorrection, isInPlay } from "./log";
import { Loaded, Page, ScrollingTable, Section } from "../ui/components";
import { useEntry } from "./use-entries";
import { hex, signed, titled } from "../ui/text";

function Postings({ entry }: { entry: ShownEntry }) {
  const { view } = useCampaign();
  const balances = useBalances().data;
  const postings = entry.events.flatMap((event) => event.postings);
  if (postings.length === 0 || !balances) return null;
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

function EntryDetails({ entry }: { entry: ShownEntry }) {
  const { referee, about } = useCampaign();
  const correctable = referee && !about.closed && !entry.record;
  return (
    <>
      <div class="section">
        <div class="card entry-whole">
          <EntryCard entry={entry} whole />
          {entry.replaces > 0n && (
            <p class="quiet">
              It stands in for <EntryLink number={entry.replaces} />, after an amendment.
            </p>
          )}
        </div>
        <div class="row">
          {isInPlay(entry) && (
            <a class="button" href={chronicleHref({ at: String(entry.number) })}>
              Replay from here
            </a>
          )}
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
      {(entry.parent > 0n || isCorrection(entry)) && (
        <Section title="Before and after">
          <Change entry={entry} />
        </Section>
      )}
      <details>
        <summary>For an auditor</summary>
        <p class="quiet">
          Hash: <code>{hex(entry.hash)}</code>
        </p>
      </details>
    </>
  );
}

export function EntryPage({ number }: { number: bigint }) {
  const { head } = useCampaign();
  const exists = number > 0n && number <= head;
  const found = useEntry(exists ? number : 0n);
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
      {exists ? (
        <Loaded query={found}>{(entry) => <EntryDetails entry={entry} />}</Loaded>
      ) : (
        <p class="empty">The log has no such entry.</p>
      )}
    </Page>
  );
}
