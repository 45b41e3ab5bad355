// The two ways past a blocked amendment: giving a command that play now waits for, or dropping one.
import type { Consequence, MissingCommand } from "@muster/correction_service_pb";
import { useForms } from "../../forms/offers";
import { valuesOf } from "../../forms/values";
import { useCampaign } from "../../shell/campaign";
import { seatName, titled } from "../../ui/text";
import { type Insertion, newInsertion } from "./edits";

type OnAnswer = (insertion: Insertion) => void;

function Missing({
  missing: { after, waiting, form },
  onAnswer,
}: {
  missing: MissingCommand;
  onAnswer: OnAnswer;
}) {
  const { seats } = useCampaign().view;
  const { seat = "", what = "", verbs = [], order } = waiting ?? {};
  const forms = useForms(seat).data ?? [];
  const offered = [...new Set([...(form ? [form.verb] : []), ...verbs])];
  const known = valuesOf(order?.arguments ?? []);
  return (
    <li class="mine">
      <p>
        <strong>{seat ? seatName(seats, seat) : "Referee"}</strong>, after #{String(after)}: {what}
      </p>
      <div class="row">
        {offered.map((verb) => (
          <button
            key={verb}
            type="button"
            class={verb === form?.verb ? "primary" : undefined}
            onClick={() => onAnswer(newInsertion(after, seat, verb, known))}
          >
            {forms.find((each) => each.verb === verb)?.title ?? titled(verb)}
          </button>
        ))}
      </div>
    </li>
  );
}

export function MissingCommands({
  items,
  onAnswer,
}: {
  items: MissingCommand[];
  onAnswer: OnAnswer;
}) {
  if (items.length === 0) return null;
  return (
    <section class="stack" aria-label="Never given">
      <p>
        <b>Play now waits for a command that was never given.</b> Answer it, and preview again.
      </p>
      <ul class="waiting">
        {items.map((missing, index) => (
          <Missing key={index} {...{ missing, onAnswer }} />
        ))}
      </ul>
    </section>
  );
}

export function DropChoices({
  risks,
  ticked,
  onTicked,
}: {
  risks: Consequence[];
  ticked: bigint[];
  onTicked: (entries: bigint[]) => void;
}) {
  if (risks.length === 0) return null;
  const toggle = (entry: bigint) =>
    onTicked(
      ticked.includes(entry) ? ticked.filter((other) => other !== entry) : [...ticked, entry],
    );
  return (
    <fieldset class="field">
      <legend class="field-name">Later commands in the way</legend>
      <p class="field-help">Nothing is dropped unless you tick it.</p>
      {risks.map(({ entry, before }) => (
        <label key={entry} class="check">
          <input type="checkbox" checked={ticked.includes(entry)} onChange={() => toggle(entry)} />
          Drop #{String(entry)}: {before}
        </label>
      ))}
    </fieldset>
  );
}
