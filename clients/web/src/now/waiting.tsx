// Who must act, with buttons for whoever can.
import { FieldRole, type Form, FormRole } from "@muster/form_pb";
import type { Waiting } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { useOpenForm } from "../forms/form-dialog";
import { isOpen, prefilled, useForms } from "../forms/offers";
import type { Values } from "../forms/values";
import { type Campaign, useCampaign } from "../shell/campaign";
import { groupBy } from "../view/rows";
import { useFirstFew } from "../ui/long-list";
import { day } from "../ui/text";

const isFor = ({ seat, referee }: Campaign, waiting: Waiting) =>
  waiting.seat ? waiting.seat === seat : referee;

/** Whoever holds up the game. */
export const waitingIn = ({ view, about }: Campaign) => (about.closed ? [] : view.waiting);

/** Every offer that the reader may see. None holds up the game. */
export const offersIn = ({ view, about }: Campaign) =>
  about.closed ? [] : view.offers.flatMap(({ waiting }) => waiting ?? []);

export const offersTo = (campaign: Campaign) =>
  offersIn(campaign).filter((offer) => isFor(campaign, offer));

/** All that awaits the reader: what they owe, and then what they are offered. */
export const owedBy = (campaign: Campaign) =>
  [...waitingIn(campaign), ...offersIn(campaign)].filter((waiting) => isFor(campaign, waiting));

/** Tells apart two that are worded alike, such as the offers of two treaties with one name. */
export const keyOf = ({ seat, what, order }: Waiting) =>
  JSON.stringify([seat, what, order?.arguments.map(({ value }) => value)]);

/** Takes an action over, in place of its form. */
type OnAction = (form: Form, seat: string, values: Values) => void;

function Settle({
  waiting,
  seat,
  onAction,
}: {
  waiting: Waiting;
  seat: string;
  onAction?: OnAction;
}) {
  const { openPlay } = useCampaign().view;
  const openForm = useOpenForm();
  const forms = useForms(seat).data ?? [];
  const open = waiting.verbs.flatMap((verb) =>
    forms.filter((form) => form.verb === verb && isOpen(form)),
  );
  const settle = (form: Form) => {
    const values = prefilled(form, waiting);
    if (onAction && form.role === FormRole.ACTION) return onAction(form, seat, values);
    const aboutBattle = form.fields.some(
      ({ key, role }) => role === FieldRole.BATTLE && key in values,
    );
    openForm({ form, seat, values, evidence: aboutBattle && !openPlay });
  };
  return (
    <div class="row">
      {open.map((form) => (
        <button
          key={form.verb}
          type="button"
          class={open.length === 1 ? "primary" : undefined}
          onClick={() => settle(form)}
        >
          {form.title}
        </button>
      ))}
    </div>
  );
}

export function WaitingList({
  items,
  atFirst = Infinity,
  onAction,
}: {
  items: Waiting[];
  atFirst?: number;
  onAction?: OnAction;
}) {
  const campaign = useCampaign();
  const { view, seat, referee } = campaign;
  const offers = offersIn(campaign);
  const isMine = (waiting: Waiting) => isFor(campaign, waiting);
  const canSettle = (waiting: Waiting) => isMine(waiting) || referee || !waiting.seat;
  // Other seats that all owe the same thing share a line.
  const lines = groupBy(items, (waiting) =>
    [canSettle(waiting) ? keyOf(waiting) : waiting.what, waiting.due?.seconds].join(),
  );
  const { shown, more } = useFirstFew([...lines], atFirst);
  const who = (waiting: Waiting) =>
    !waiting.seat ? (
      "Referee"
    ) : isMine(waiting) ? (
      offers.includes(waiting) ? (
        "Awaiting you"
      ) : (
        "Your go"
      )
    ) : (
      <SeatLabel seats={view.seats} seat={waiting.seat} />
    );
  if (items.length === 0) return null;
  return (
    <>
      <ul class="waiting">
        {shown.map(
          ([key, [waiting, ...alike]]) =>
            waiting && (
              <li key={key} class={isMine(waiting) ? "mine" : undefined}>
                <p>
                  <strong>
                    {who(waiting)}
                    {alike.map((other) => (
                      <>, {who(other)}</>
                    ))}
                  </strong>
                  : {waiting.what}
                  {waiting.due && (
                    <span class={waiting.overdue ? "tag alarm" : "tag"}>
                      {waiting.overdue ? "Overdue since" : "Due"} {day(waiting.due)}
                    </span>
                  )}
                </p>
                {canSettle(waiting) && (
                  <Settle waiting={waiting} seat={waiting.seat || seat} onAction={onAction} />
                )}
              </li>
            ),
        )}
      </ul>
      {more}
    </>
  );
}
