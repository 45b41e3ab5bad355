// The leaders' banners, planted in a landscape that is drawn as the map is.
import { ColumnRole, TableRole, type View } from "@muster/view_pb";
import { Banner } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { Landscape } from "../art/landscape";
import { PALETTES } from "../art/palette";
import { useTheme } from "../shell/theme";
import { seatName } from "../ui/text";
import { tableOf } from "../view/rows";
import { leadersOf, ordinal, scoreIndex, scoreOf } from "./ranks";

/** How many banners are mustered while nobody leads. */
const MUSTERED = 7;

export function Podium({ view, printed }: { view: View; printed?: boolean }) {
  const theme = useTheme();
  const table = tableOf(view, TableRole.STANDINGS);
  const leaders = leadersOf(table);
  const unit = table?.columns[scoreIndex(table)]?.title ?? "";
  return (
    <div class="podium">
      <Landscape palette={PALETTES[printed ? "light" : theme]} />
      {table && leaders.length > 0 ? (
        <ol class="podium-leaders" aria-label="The leaders">
          {leaders.map((row) => (
            <li key={row.key}>
              <Banner arms={armsOf(view.seats, row.key)} />
              <p>
                <b>{seatName(view.seats, row.key)}</b>
                <small>
                  {ordinal(row.text(ColumnRole.RANK))} · {unit} {scoreOf(table, row)}
                </small>
              </p>
            </li>
          ))}
        </ol>
      ) : (
        <div class="podium-muster">
          {view.seats.slice(0, MUSTERED).map(({ id }) => (
            <Banner key={id} arms={armsOf(view.seats, id)} />
          ))}
        </div>
      )}
    </div>
  );
}
