// The result that one side has reported, wherever the other may confirm or contest it.
import type { View } from "@muster/view_pb";
import { type KeyedRow, rowsOf, tableOf } from "../view/rows";
import { sentence } from "../ui/text";

export const isReport = (line: KeyedRow) => !line.id("seat") && line.id("item") === "report";

export function Reported({ view, battle }: { view: View; battle: string | undefined }) {
  const reports = rowsOf(tableOf(view, "sheets")).filter((line) => line.id("battle") === battle && isReport(line));
  return <>{reports.map((report) => <p key={report.key} class="notice"><b>Reported:</b> {sentence(report.text("detail"))}</p>)}</>;
}
