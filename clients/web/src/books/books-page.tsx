// Every total, the proof that they add up, and the books to take away.
import { ExportFormat } from "@muster/archive_service_pb";
import { forExcel, gather, save } from "../api/files";
import { SeatLabel } from "../art/emblems";
import { Icon } from "../art/icons";
import { AuditSection } from "../proof/audit-section";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { accountName, currenciesOf, useBalances } from "./balances";
import { useAction } from "../ui/hooks";
import { Loaded, Page, Refused, Section } from "../ui/components";
import { grouped } from "../ui/text";
import { BooksChart } from "./chart";
import { Holdings } from "./holdings";
import { Purses } from "./purses";
import { StatementPage } from "./statement-page";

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
      if (file)
        save(format === ExportFormat.CSV ? forExcel(file) : file, `${campaign}.${extension}`);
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
        <AuditSection linked />
        <Downloads />
      </div>
    </Page>
  );
}

export function BooksPage({ route: [account] }: { route: string[] }) {
  return account ? <StatementPage key={account} account={account} /> : <Totals />;
}
