// Who must act, with buttons for whoever can.
import type { Waiting } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { useDesk } from "../forms/desk";
import { isOpen, useForms } from "../forms/offers";
import { type Campaign, useCampaign } from "../shell/campaign";
import { day, titled } from "./words";

export function owedBy({ view, seat, referee }: Campaign): Waiting[] {
  return view.waiting.filter((waiting) => (waiting.seat ? waiting.seat === seat : referee));
}

function Settle({ waiting, seat }: { waiting: Waiting; seat: string }) {
  const openForm = useDesk();
  const forms = useForms(seat).data ?? [];
  const verbs = waiting.verbs.filter((verb) => forms.some((form) => form.verb === verb && isOpen(form)));
  return (
    <div class="row">
      {verbs.map((verb) => (
        <button key={verb} type="button" class={verbs.length === 1 ? "primary" : undefined} onClick={() => openForm({ verb, seat })}>
          {titled(verb)}
        </button>
      ))}
    </div>
  );
}

export function WaitingList({ items }: { items: Waiting[] }) {
  const { view, seat, referee } = useCampaign();
  return (
    <ul class="waiting">
      {items.map((waiting) => {
        const mine = waiting.seat ? waiting.seat === seat : referee;
        return (
          <li key={waiting.seat + waiting.what} class={mine ? "mine" : undefined}>
            <p>
              <strong>{mine && waiting.seat ? "Your go" : waiting.seat ? <SeatLabel seats={view.seats} seat={waiting.seat} /> : "Referee"}</strong>
              : {waiting.what}
              {waiting.due && <span class={waiting.overdue ? "tag alarm" : "tag"}>{waiting.overdue ? "Overdue since" : "Due"} {day(waiting.due)}</span>}
            </p>
            {(mine || referee || !waiting.seat) && <Settle waiting={waiting} seat={waiting.seat || seat} />}
          </li>
        );
      })}
    </ul>
  );
}
