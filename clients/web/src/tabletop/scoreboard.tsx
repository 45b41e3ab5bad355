// The score of a game that has one, kept above every page.
import { ColumnRole, TableRole, type View } from "@muster/view_pb";
import { counted } from "../ui/text";
import { rowsOf, tableOf, type ViewRow } from "../view/rows";
import "./tabletop.css";

function Side({ side, unit }: { side: ViewRow; unit?: string }) {
  const name = side.text(ColumnRole.NAME);
  const losses = Number(side.id(ColumnRole.LOSSES));
  const breakPoint = Number(side.id(ColumnRole.BREAK_POINT));
  const generals = Number(side.id(ColumnRole.GENERALS_LOST));
  return (
    <div data-score={side.key}>
      <p>
        <span>{name}</span>{" "}
        <b>
          {side.text(ColumnRole.SCORE)} {unit}
        </b>
      </p>
      <progress
        aria-label={`${name}: units lost towards breaking`}
        value={losses}
        max={breakPoint}
      />
      <small>
        {losses >= breakPoint ? "Broken" : `${breakPoint - losses} from breaking`}
        {generals > 0 && ` · ${counted(generals, "general")} dead`}
      </small>
    </div>
  );
}

export function Scoreboard({ view, title }: { view: View; title: string }) {
  const table = tableOf(view, TableRole.SCORE);
  if (!table?.rows.length) return null;
  const unit = table.columns.find(({ role }) => role === ColumnRole.SCORE)?.title;
  return (
    <section class="scoreboard" aria-label={title}>
      {rowsOf(table).map((side) => (
        <Side key={side.key} side={side} unit={unit} />
      ))}
    </section>
  );
}
