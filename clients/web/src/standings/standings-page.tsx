// A campaign at a glance: who leads, what awaits the reader, and what has just happened.
import { ColumnRole, TableRole } from "@muster/view_pb";
import { GameActions } from "../battles/game-actions";
import { GameList } from "../battles/game-list";
import { gamesOf, hasResult } from "../battles/games";
import { EntryCard } from "../chronicle/entry-card";
import { useRecentEntries } from "../chronicle/use-recent";
import { ActionCards, useOpenActions } from "../now/actions";
import { ClosedNotice } from "../now/closed";
import { isLongFact } from "../now/now-page";
import { owedBy, WaitingList } from "../now/waiting";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Section } from "../ui/components";
import { cellText, counted, grouped } from "../ui/text";
import { rowsOf, tableOf } from "../view/rows";
import { turnName } from "../view/turns";
import { Podium } from "./podium";
import { leadersOf, ordinal } from "./ranks";
import { StandingsTable } from "./standings-table";

const LATEST = 5;

function NoPlayers() {
  const { referee, about } = useCampaign();
  return (
    <p class="empty">
      Nobody has joined yet.{" "}
      {referee && !about.closed && (
        <>
          Invite your players on <a href={href("setup")}>Set-up</a>, or add them yourself on{" "}
          <a href={href("now")}>Now</a>.
        </>
      )}
    </p>
  );
}

export function StandingsPage() {
  const campaign = useCampaign();
  const { view, seat } = campaign;
  const standings = tableOf(view, TableRole.STANDINGS);
  const teams = tableOf(view, TableRole.TEAM_STANDINGS);
  const own = rowsOf(standings).find(({ key }) => key === seat);
  const results = gamesOf(view).filter(hasResult);
  const news = useRecentEntries().slice(0, LATEST);
  const owed = owedBy(campaign);
  const facts = view.facts.filter((fact) => !fact.seat || fact.seat === seat);
  const actions = useOpenActions();
  return (
    <div class="standings-page">
      <Podium view={view} />
      <div class="page">
        <div class="page-head">
          <div>
            <h1>{turnName(view)}</h1>
            <p class="quiet">
              {own && leadersOf(standings).length > 0
                ? `You are ${ordinal(own.text(ColumnRole.RANK))} of ${grouped(view.seats.length)}`
                : counted(view.seats.length, "player")}
              {` · ${counted(results.length, "game")} played`}
              {facts
                .filter((fact) => !isLongFact(fact))
                .map(({ title, value }) => ` · ${title}: ${cellText(value) || "—"}`)}
            </p>
          </div>
          {!campaign.about.closed && <GameActions />}
        </div>
        {view.ending && <p class="ending">{view.ending}</p>}
        {campaign.about.closed && (
          <div class="section">
            <ClosedNotice />
          </div>
        )}
        {facts.filter(isLongFact).map(({ key, title, value }) => (
          <p key={key} class="notice section">
            {title}: {cellText(value)}
          </p>
        ))}
        {owed.length > 0 && (
          <Section title="Waiting for you">
            <WaitingList items={owed} atFirst={3} />
          </Section>
        )}
        {actions.length > 0 && (
          <Section title="Actions">
            <ActionCards forms={actions} seat={seat} />
          </Section>
        )}
        <div class="columns">
          <div>
            <Section title={standings?.title ?? "Standings"}>
              {standings?.rows.length ? (
                <StandingsTable table={standings} own={seat} />
              ) : (
                <NoPlayers />
              )}
            </Section>
            {!!teams?.rows.length && (
              <Section title={teams.title}>
                <StandingsTable table={teams} own={own?.id(ColumnRole.TEAM) ?? ""} />
              </Section>
            )}
          </div>
          <div>
            {results.length > 0 && (
              <Section title="Latest results">
                <GameList games={results.slice(0, LATEST)} atFirst={LATEST} />
                <a href={href("battles")}>All games</a>
              </Section>
            )}
            <Section title="News">
              <ol class="entry-list">
                {news.map((entry) => (
                  <li key={entry.number}>
                    <EntryCard entry={entry} />
                  </li>
                ))}
              </ol>
              <a href={href("chronicle")}>The whole chronicle</a>
            </Section>
          </div>
        </div>
      </div>
    </div>
  );
}
