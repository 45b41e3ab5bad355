// Picking one of very many choices, such as an opponent among 200, by typing part of its name.
import { useState } from "preact/hooks";
import type { Choice, Field } from "@muster/form_pb";
import { Shield } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { likelyOpponents } from "../battles/games";
import { useCampaign } from "../shell/campaign";
import { SearchBox } from "../ui/long-list";
import { grouped, matches, sentence, withLabels } from "../ui/text";
import { peopleBySeat } from "../view/people";
import { detailsOf } from "./choice-details";

/** Few enough to stay in sight above a phone's keyboard. */
const MOST_SHOWN = 6;

/** What goes under a choice's name: why it is barred, or else its details and what it would lose. */
export function ChoiceNotes({ choice, otherwise }: { choice: Choice; otherwise?: string }) {
  if (choice.unavailable) return <small>{sentence(withLabels(choice.unavailable.sentence))}</small>;
  return (
    <>
      <small>{detailsOf(choice) || otherwise}</small>
      {choice.warning && <small class="loss">{sentence(choice.warning)}</small>}
    </>
  );
}

interface Props {
  field: Field;
  name: string;
  value: string;
  onChoose: (value: string) => void;
}

export function ChoiceSearch({ field, name, value, onChoose }: Props) {
  const { view, seat } = useCampaign();
  const [search, setSearch] = useState("");
  const seats = new Set(view.seats.map(({ id }) => id));
  const ofSeats = field.choices.filter((choice) => seats.has(choice.value)).length > MOST_SHOWN;
  const people = ofSeats ? peopleBySeat(view) : undefined;
  const likely = ofSeats ? likelyOpponents(view, seat) : [];
  const rank = (choice: Choice) =>
    choice.unavailable ? likely.length + 2 : likely.indexOf(choice.value) + 1 || likely.length + 1;
  const chosen = field.choices.find((choice) => choice.value === value);
  const found = chosen
    ? [chosen]
    : field.choices
        .filter((choice) => matches(search, choice.label, choice.value, people?.get(choice.value)))
        .sort((a, b) => rank(a) - rank(b));
  const change = () => {
    setSearch("");
    onChoose("");
  };
  // Enter would send the whole form.
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.target as Element).matches("[type=search]")) return;
    event.preventDefault();
    if (search && found[0] && !found[0].unavailable) onChoose(found[0].value);
  };
  return (
    <div class={chosen ? "choice-search chosen" : "choice-search"} onKeyDown={onKeyDown}>
      {!chosen && (
        <SearchBox
          title={`${name}: search ${grouped(field.choices.length)} names`}
          value={search}
          onSearch={setSearch}
        />
      )}
      <div class="choices">
        {found.slice(0, MOST_SHOWN).map((choice) => (
          <label key={choice.value} class={choice.unavailable ? "choice barred" : "choice"}>
            <input
              type="radio"
              name={field.key}
              value={choice.value}
              checked={choice === chosen}
              disabled={!!choice.unavailable}
              onChange={() => onChoose(choice.value)}
            />
            {ofSeats && seats.has(choice.value) && (
              <Shield arms={armsOf(view.seats, choice.value)} />
            )}
            <span>
              {choice.label}
              <ChoiceNotes choice={choice} otherwise={people?.get(choice.value)} />
            </span>
          </label>
        ))}
      </div>
      {chosen && (
        <button type="button" aria-label={`Change ${name.toLowerCase()}`} onClick={change}>
          Change
        </button>
      )}
      {found.length === 0 && (
        <p class="quiet" role="status">
          Nothing has that name.
        </p>
      )}
    </div>
  );
}
