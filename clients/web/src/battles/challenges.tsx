// Challenges that await an answer, with buttons for those who can give one.
import { ColumnRole } from "@muster/view_pb";
import { SeatLabel } from "../art/emblems";
import { FormButtons } from "../forms/form-buttons";
import { isOffered, offersFor, useForms } from "../forms/offers";
import { useCampaign } from "../shell/campaign";
import { useFirstFew } from "../ui/long-list";
import type { ViewRow } from "../view/rows";
import { sidesOf } from "./games";

export function Challenges({ challenges }: { challenges: ViewRow[] }) {
  const { view, seat, about } = useCampaign();
  const listed = useForms(seat).data ?? [];
  const forms = about.closed ? [] : listed;
  const { shown, more } = useFirstFew(challenges, 8);
  return (
    <>
      <ul class="games">
        {shown.map((challenge) => {
          const [from = "", to = ""] = sidesOf(challenge);
          const stake = challenge.text(ColumnRole.THING);
          return (
            <li key={challenge.key}>
              <div class="game">
                <span class="game-side">
                  <SeatLabel seats={view.seats} seat={from} />
                </span>
                <i>to</i>
                <span class="game-side">
                  <SeatLabel seats={view.seats} seat={to} />
                </span>
                {stake && <small class="quiet">For {stake}</small>}
              </div>
              <div class="row">
                {offersFor(forms, challenge.key)
                  .filter(isOffered)
                  .map(({ form, field }) => (
                    <FormButtons
                      key={form.verb}
                      forms={[form]}
                      seat={seat}
                      prefill={() => ({ [field.key]: challenge.key })}
                    />
                  ))}
              </div>
            </li>
          );
        })}
      </ul>
      {more}
    </>
  );
}
