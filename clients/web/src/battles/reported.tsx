// The result that one side has reported, wherever the other may confirm or contest it.
import { ColumnRole, RowState, TableRole, type View } from "@muster/view_pb";
import { type ViewRow, rowsOf, tableOf } from "../view/rows";
import { sentence } from "../ui/text";

export const isReport = (line: ViewRow) => line.state === RowState.REPORTED;

export function Reported({ view, battle }: { view: View; battle: string | undefined }) {
  const reports = rowsOf(tableOf(view, TableRole.BATTLE_SHEETS)).filter(
    (line) => line.id(ColumnRole.BATTLE) === battle && isReport(line),
  );
  return (
    <>
      {reports.map((report) => (
        <p key={report.key} class="notice">
          <b>Reported:</b> {sentence(report.text(ColumnRole.DETAIL))}
        </p>
      ))}
    </>
  );
}
