// Every total, the proof that they add up, and the books to take away.
import { useState } from "preact/hooks";
import { ExportFormat } from "@muster/archive_service_pb";
import type { AuditReport } from "@muster/audit_pb";
import { type Balance, Unit } from "@muster/books_pb";
import { gather, save } from "../api/files";
import { SeatLabel } from "../art/emblems";
import { Icon } from "../art/icons";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { accountName, currenciesOf, holdingsOf, pointsOf, unitName, useBalances } from "./balances";
import { EntryLink } from "../chronicle/entry-card";
import { useAction } from "../ui/hooks";
import { Loaded, Page, Refused, Section } from "../ui/components";
import { capitalised, counted, grouped, hex, sentence } from "../ui/text";
import { BooksChart } from "./chart";
import { Purses } from "./purses";
import { StatementPage } from "./statement-page";

/** One seat's totals. Without `linked` they are for paper. */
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

function Verdict({ report: { head, checks, faults } }: { report: AuditReport }) {
  const passed = faults.length === 0;
  return (
    <div class="stack">
      <p class={passed ? "verdict" : "verdict failed"}>
        {passed ? "The audit passed" : `The audit found ${counted(faults.length, "fault")}`}
        <small>up to entry #{String(head?.number)}</small>
      </p>
      {faults.map((fault, index) => (
        <p key={index} class="refusal">
          {fault.entry > 0n && <EntryLink number={fault.entry} />} {fault.account}{" "}
          {sentence(fault.sentence)}
        </p>
      ))}
      <ul class="checks">
        {checks.map(({ id, claim, checked }) => (
          <li key={id}>
            <Icon name={faults.some(({ check }) => check === id) ? "close" : "tick"} />
            <span>
              {sentence(claim)} <small class="quiet">{grouped(checked)} checked</small>
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Audit() {
  const { api, campaign, about } = useCampaign();
  const [report, setReport] = useState<AuditReport>();
  const action = useAction();
  return (
    <Section title="Audit">
      <p>
        Any member can have the server read the stored log again and check every total against it.
      </p>
      <div class="row">
        <button
          type="button"
          class="primary"
          aria-disabled={action.busy}
          onClick={() =>
            action.run(async () => setReport((await api.ledger.audit({ campaign })).report))
          }
        >
          Audit the books
        </button>
      </div>
      <Refused refusal={action.refusal} />
      <div role="status">{report && <Verdict report={report} />}</div>
      <p class="quiet">
        Fingerprint at #{String(about.head?.number)}: <code>{hex(about.head?.hash)}</code>
      </p>
    </Section>
  );
}

const DOWNLOADS = [
  {
    format: ExportFormat.CSV,
    extension: "csv",
    title: "Spreadsheet (CSV)",
    what: "Every posting that stands.",
  },
  {
    format: ExportFormat.HLEDGER,
    extension: "journal",
    title: "Journal (hledger)",
    what: "The postings, with balance assertions.",
  },
  {
    format: ExportFormat.JSONL,
    extension: "jsonl",
    title: "Log (JSON lines)",
    what: "Every entry that you may see, void ones too.",
  },
  {
    format: ExportFormat.ARCHIVE,
    extension: "muster",
    title: "Archive",
    what: "Everything, with secrets. Taking one goes in the chronicle.",
  },
];

function Downloads() {
  const { api, campaign, about } = useCampaign();
  const action = useAction();
  const download = (format: ExportFormat, extension: string) =>
    action.run(async (send) => {
      // Taking an archive is a write: the log records it.
      const { file } =
        format === ExportFormat.ARCHIVE
          ? await send("takeArchive", { campaign })
          : { file: await gather(api.archives.export({ campaign, format })) };
      if (file) save(file, `${campaign}.${extension}`);
    });
  return (
    <Section title="Downloads">
      <ul class="verbs">
        {DOWNLOADS.filter(
          ({ format }) => format !== ExportFormat.ARCHIVE || about.seesEverything,
        ).map(({ format, extension, title, what }) => (
          <li key={format}>
            <button type="button" onClick={() => download(format, extension)}>
              <Icon name="save" /> {title}
            </button>
            <span>{what}</span>
          </li>
        ))}
      </ul>
      <Refused refusal={action.refusal} />
    </Section>
  );
}

function Totals() {
  const { view, seat: own } = useCampaign();
  const { seats } = view;
  const ownFirst = seats.toSorted((a, b) => Number(b.id === own) - Number(a.id === own));
  return (
    <Page
      title="Books"
      lead="Every point moves by double entry. Open a total to see where it came from."
    >
      <Loaded query={useBalances()}>
        {(balances) => (
          <>
            <div class="section">
              {currenciesOf(view).length > 0 ? (
                <Purses balances={balances} />
              ) : (
                <div class="cards">
                  {ownFirst.map(({ id }) => (
                    <section key={id} class="card">
                      <h2 class="card-title">
                        <SeatLabel seats={seats} seat={id} />
                      </h2>
                      <Holdings balances={balances} seat={id} linked />
                    </section>
                  ))}
                </div>
              )}
              <details>
                <summary>Where points came from and went</summary>
                <ul class="legend">
                  {balances
                    .filter(({ seat }) => !seat)
                    .map(({ account, amount }) => (
                      <li key={account}>
                        <a href={href("books", account)}>{accountName(view, balances, account)}</a>{" "}
                        {grouped(amount)}
                      </li>
                    ))}
                </ul>
              </details>
            </div>
            <BooksChart balances={balances} />
          </>
        )}
      </Loaded>
      <div class="columns">
        <Audit />
        <Downloads />
      </div>
    </Page>
  );
}

export function BooksPage({ route: [account] }: { route: string[] }) {
  return account ? <StatementPage key={account} account={account} /> : <Totals />;
}
