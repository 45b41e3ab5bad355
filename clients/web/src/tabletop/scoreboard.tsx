// The score of a game that has one, kept above every page.
import type { View } from "@muster/view_pb";
import { rowsOf, tableOf } from "../view/rows";
import { counted } from "../ui/text";
import "./tabletop.css";

export const SCORE = "score";

export function Scoreboard({ view, title }: { view: View; title: string }) {
  const rows = rowsOf(tableOf(view, SCORE));
  if (rows.length === 0) return null;
  return (
    <section class="scoreboard" aria-label={title}>
      {rows.map((row) => (
        <div key={row.key} data-score={row.key}>
          <p>
            <span>{row.text("army")}</span> <b>{row.text("vp")} VP</b>
          </p>
          <progress aria-label={`${row.text("army")}: units lost towards breaking`} value={Number(row.id("destroyed"))} max={Number(row.id("breaks_at"))} />
          <small>
            {row.id("to_break") === "0" ? "Broken" : `${row.text("to_break")} from breaking`}
            {row.id("generals_dead") !== "0" && ` · ${counted(Number(row.id("generals_dead")), "general")} dead`}
          </small>
        </div>
      ))}
    </section>
  );
}
