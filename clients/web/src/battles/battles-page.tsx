// Each open battle's sheet, and the battles already fought.
import { ColumnRole, TableRole } from "@muster/view_pb";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Page, Section } from "../ui/components";
import { type ViewRow, rowsOf, tableOf } from "../view/rows";
import { BattleSheet } from "./battle-sheet";
import { GameList } from "./game-list";
import { gamesOf, hasResult, howToPlay, isSettled } from "./games";
import { GamesPage } from "./games-page";

const FOUGHT_AT_FIRST = 20;

function AllBattles({ title, wanted }: { title: string; wanted?: string }) {
  const { view, seat, about } = useCampaign();
  const rank = (battle: ViewRow) =>
    battle.key === wanted ? 0 : battle.values(ColumnRole.SIDES).includes(seat) ? 1 : 2;
  const open = rowsOf(tableOf(view, TableRole.BATTLES))
    .filter((battle) => !isSettled(battle))
    .sort((a, b) => rank(a) - rank(b));
  const past = (heading: string, decided: boolean) => {
    const ended = gamesOf(view).filter((each) => isSettled(each) && hasResult(each) === decided);
    return (
      ended.length > 0 && (
        <Section title={heading}>
          <div role="group" aria-label={heading} class="stack">
            <GameList games={ended} atFirst={FOUGHT_AT_FIRST} />
          </div>
        </Section>
      )
    );
  };
  return (
    <Page title={title} lead={howToPlay(about)}>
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

export function BattlesPage({ route: [wanted] }: { route: string[] }) {
  const { view } = useCampaign();
  const title = tableOf(view, TableRole.BATTLES)?.title ?? "";
  const battle = gamesOf(view).find(({ key }) => key === wanted);
  if (battle && (view.openPlay || isSettled(battle))) {
    const tools = (
      <a class="button" href={href("battles")}>
        All {title.toLowerCase()}
      </a>
    );
    return (
      <Page title={title} tools={tools}>
        <BattleSheet key={battle.key} battle={battle} />
      </Page>
    );
  }
  return view.openPlay ? <GamesPage title={title} /> : <AllBattles {...{ title, wanted }} />;
}
