// Beside the map: the action that is being given, and what to tap next.
import { Icon } from "../art/icons";
import { detailsOf } from "../forms/choice-details";
import { plain } from "../forms/fields";
import { openChoices } from "../forms/values";
import { Refused } from "../ui/components";
import type { ActionAim } from "./action-aim";

export function AimPanel({ aim, refusal, openWhole, stop }: ActionAim) {
  if (!aim) return <Refused refusal={refusal} />;
  const { form, field } = aim;
  const ofPlaces = openChoices(field).some(({ value, place }) => value === place);
  const given = form.fields.flatMap(
    ({ value, choices }) => choices.find((choice) => choice.value === value)?.label ?? [],
  );
  return (
    <section class="selection stack" aria-label="The action being given">
      <div class="selection-head">
        <div>
          <h2>{form.title}</h2>
          <p class="quiet">{[...given, detailsOf(form)].filter(Boolean).join(" · ")}</p>
        </div>
        <button type="button" class="icon-button" aria-label="Leave it" onClick={stop}>
          <Icon name="close" />
        </button>
      </div>
      <Refused refusal={refusal} />
      <p class="notice" role="status">
        {plain(field.help)} {ofPlaces ? "Tap a ringed place." : "Tap a piece in a ring."}
      </p>
      <div class="row">
        <button type="button" onClick={openWhole}>
          Use the form…
        </button>
      </div>
    </section>
  );
}
