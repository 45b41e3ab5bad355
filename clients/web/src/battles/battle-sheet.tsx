// One battle's sheet, and what can be done about it.
import { FormRole } from "@muster/form_pb";
import { ColumnRole, RowState, TableRole } from "@muster/view_pb";
import { SeatLabel, Shield, Swords } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { useOpenForm } from "../forms/form-dialog";
import { isOffered, isOpen, offersFor, prefilled, useForms } from "../forms/offers";
import { Scenarios } from "./scenarios";
import { useCampaign } from "../shell/campaign";
import { BattleStory } from "./battle-story";
import { isSettled, winnersOf } from "./games";
import { isReport, Reported } from "./reported";
import { type ViewRow, rowsOf, tableOf } from "../view/rows";
import { turnName } from "../view/turns";
import { capitalised } from "../ui/text";

function Lines({ lines }: { lines: ViewRow[] }) {
  return (
    <dl class="sheet-lines">
      {lines.map((line) => (
        <div key={line.key}>
          <dt>
            {capitalised(line.text(ColumnRole.NAME))}{" "}
            {line.text(ColumnRole.POINTS) && <b>{line.text(ColumnRole.POINTS)} pts</b>}
          </dt>
          <dd>{line.text(ColumnRole.DETAIL)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The reader's own orders about a battle. A referee also gets those that each side owes. */
function BattleOrders({
  battle,
  seat,
  forSide,
}: {
  battle: string;
  seat: string;
  forSide?: boolean;
}) {
  const { view } = useCampaign();
  const openForm = useOpenForm();
  const owed = view.waiting
    .filter((waiting) => waiting.seat === seat)
    .flatMap(({ verbs }) => verbs);
  const isOwed = (verb: string) => owed.includes(verb);
  const forms = useForms(seat).data ?? [];
  const listed = offersFor(forms, battle)
    .filter((offer) => isOffered(offer) && (!forSide || isOwed(offer.form.verb)))
    .map(({ form, field }) => ({ form, values: { [field.key]: battle } }));
  // The form that reports any game lists none, so the game's own waiting names it.
  const reports = view.waiting.flatMap((waiting) => {
    const form = forms.find(
      ({ role, verb }) => role === FormRole.REPORT_GAME && waiting.verbs.includes(verb),
    );
    const values = form && waiting.seat === seat && isOpen(form) ? prefilled(form, waiting) : {};
    return form && Object.values(values).includes(battle) ? [{ form, values }] : [];
  });
  const offers = [...reports, ...listed].sort(
    (a, b) => Number(isOwed(b.form.verb)) - Number(isOwed(a.form.verb)),
  );
  return (
    <div class="row">
      {offers.map(({ form, values }, index) => (
        <button
          key={form.verb}
          type="button"
          class={index === 0 && isOwed(form.verb) && !forSide ? "primary" : undefined}
          onClick={() =>
            openForm({ form, seat, values, evidence: isOwed(form.verb) && !view.openPlay })
          }
        >
          {form.title}
          {forSide && ` for ${view.seats.find(({ id }) => id === seat)?.name ?? seat}`}
        </button>
      ))}
    </div>
  );
}

function GameFacts({ game }: { game: ViewRow }) {
  const { openPlay } = useCampaign().view;
  const facts = [
    ["At stake", openPlay ? game.text(ColumnRole.PLACE) : ""],
    [winnersOf(game).length > 0 ? "Winner" : "Result", game.text(ColumnRole.WINNER)],
    ["Grade and scores", game.text(ColumnRole.DETAIL)],
  ] as const;
  return (
    <dl class="facts">
      {facts
        .filter(([, text]) => text)
        .map(([title, text]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>{capitalised(text)}</dd>
          </div>
        ))}
    </dl>
  );
}

export function BattleSheet({ battle }: { battle: ViewRow }) {
  const { view, seat, referee, about } = useCampaign();
  const lines = rowsOf(tableOf(view, TableRole.BATTLE_SHEETS)).filter(
    (line) => line.id(ColumnRole.BATTLE) === battle.key && !isReport(line),
  );
  const sides = battle.values(ColumnRole.SIDES);
  const inPlay = !isSettled(battle) && !about.closed;
  const hasColumn = (side: string) =>
    (inPlay && (referee || !view.openPlay)) ||
    lines.some((line) => line.id(ColumnRole.SEAT) === side);
  const due = inPlay && battle.text(ColumnRole.DUE);
  return (
    <article class="card sheet" data-battle={battle.key}>
      <div class="sheet-head">
        <div class="sheet-arms">
          {sides.map((side, index) => (
            <>
              {index > 0 && <Swords />}
              <Shield arms={armsOf(view.seats, side)} />
            </>
          ))}
        </div>
        <h2>
          {capitalised(
            view.openPlay
              ? battle.text(ColumnRole.SIDES)
              : (view.map?.marks.find(({ id }) => id === battle.key)?.name ??
                  battle.text(ColumnRole.PLACE)),
          )}
        </h2>
        <p class="quiet">
          {turnName(view, Number(battle.id(ColumnRole.TURN)))}
          <span class="tag">
            {about.closed && !isSettled(battle)
              ? "Left unfinished"
              : battle.text(ColumnRole.STATUS)}
          </span>
          {due && (
            <span class={battle.state === RowState.OVERDUE ? "tag alarm" : "tag"}>Due {due}</span>
          )}
        </p>
      </div>
      <GameFacts game={battle} />
      <Reported view={view} battle={battle.key} />
      {!about.closed && <BattleOrders battle={battle.key} seat={seat} />}
      {tableOf(view, TableRole.ARMIES) && (
        <Scenarios battle={battle.key} sides={sides} inPlay={inPlay} />
      )}
      <div class="sheet-sides">
        {sides.filter(hasColumn).map((side) => (
          <div key={side} class="stack">
            <h3>
              <SeatLabel seats={view.seats} seat={side} />
            </h3>
            <Lines lines={lines.filter((line) => line.id(ColumnRole.SEAT) === side)} />
            {inPlay && referee && side !== seat && (
              <BattleOrders battle={battle.key} seat={side} forSide />
            )}
          </div>
        ))}
      </div>
      <Lines lines={lines.filter((line) => !sides.includes(line.id(ColumnRole.SEAT)))} />
      <BattleStory battle={battle} />
    </article>
  );
}
