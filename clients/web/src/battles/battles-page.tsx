// Each open battle's sheet, and the battles already fought.
import { ColumnRole, TableRole } from "@muster/view_pb";
import { useCampaign } from "../shell/campaign";
import { Page, Section } from "../ui/components";
import { type ViewRow, rowsOf, tableOf, where } from "../view/rows";
import { ViewTable } from "../view/view-table";
import { BattleSheet } from "./battle-sheet";
import { isSettled } from "./games";
import { GamesPage } from "./games-page";

export function BattlesPage({ route: [wanted] }: { route: string[] }) {
  const { view, seat } = useCampaign();
  if (view.openPlay) return <GamesPage wanted={wanted} />;
  const table = tableOf(view, TableRole.BATTLES);
  const rank = (battle: ViewRow) =>
    battle.key === wanted ? 0 : battle.values(ColumnRole.SIDES).includes(seat) ? 1 : 2;
  const open = rowsOf(table)
    .filter((battle) => !isSettled(battle))
    .sort((a, b) => rank(a) - rank(b));
  const past = (title: string, decided: boolean) => {
    const ended =
      table &&
      where(table, (battle) => isSettled(battle) && !!battle.id(ColumnRole.WINNER) === decided);
    return (
      !!ended?.rows.length && (
        <Section title={title}>
          <ViewTable
            table={{ ...ended, title, rows: ended.rows.toReversed() }}
            without={[ColumnRole.NAME, ColumnRole.STATUS]}
          />
        </Section>
      )
    );
  };
  return (
    <Page title="Battles" lead="Play it on the table. One side reports, and the other confirms.">
      <div class="section">
        {open.map((battle) => (
          <BattleSheet key={battle.key} battle={battle} />
        ))}
        {open.length === 0 && <p class="empty">No battle is waiting to be played.</p>}
      </div>
      {past("Fought", true)}
      {past("Ended with no result", false)}
    </Page>
  );
}
