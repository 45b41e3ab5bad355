// The rules that are kept on the table and not by Muster, on a sheet to print.
import { ColumnRole, TableRole } from "@muster/view_pb";
import { useCampaign } from "../shell/campaign";
import { Page } from "../ui/components";
import { rowsOf, runsOf, tableOf } from "../view/rows";

export function BriefingPage() {
  const { view, about } = useCampaign();
  const topics = runsOf(rowsOf(tableOf(view, TableRole.BRIEFING)), (row) =>
    row.text(ColumnRole.TOPIC),
  );
  return (
    <Page
      title="Briefing"
      lead={about.campaign?.name}
      tools={
        <button type="button" class="primary" onClick={() => print()}>
          Print
        </button>
      }
    >
      <div class="briefing">
        {topics.map(([topic, rules]) => (
          <section key={topic}>
            <h2>{topic}</h2>
            <ul>
              {rules.map((rule) => (
                <li key={rule.key}>{rule.text(ColumnRole.DETAIL)}</li>
              ))}
            </ul>
          </section>
        ))}
      </div>
    </Page>
  );
}
