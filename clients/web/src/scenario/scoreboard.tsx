// The score of a game that has one, kept above every page.
import { useCampaign } from "../shell/campaign";
import { rowsOf, tableOf } from "../ui/rows";
import "./scenario.css";

export const SCORE = "score";

export function Scoreboard() {
  const rows = rowsOf(tableOf(useCampaign().view, SCORE));
  if (rows.length === 0) return null;
  return (
    <section class="scoreboard" aria-label="Score">
      {rows.map((row) => (
        <div key={row.key} data-score={row.key}>
          <p>
            <span>{row.text("army")}</span> <b>{row.text("vp")} VP</b>
          </p>
          <progress aria-label={`${row.text("army")}: units lost towards breaking`} value={Number(row.id("destroyed"))} max={Number(row.id("breaks_at"))} />
          <small>
            {row.id("to_break") === "0" ? "Broken" : `${row.text("to_break")} from breaking`}
            {row.id("generals_dead") !== "0" && ` · generals dead: ${row.text("generals_dead")}`}
          </small>
        </div>
      ))}
    </section>
  );
}
