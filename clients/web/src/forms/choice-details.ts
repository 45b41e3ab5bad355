// A choice's cost and odds, in words.
import type { Choice, Field, Form, Odds } from "@muster/form_pb";
import { sentence } from "../ui/text";
import { everyField } from "./values";

export function oddsText({ needs, successes, outcomes }: Odds): string {
  const rounded = outcomes > 0 ? Math.round((100 * successes) / outcomes) : 0;
  // Only what is certain reads as 0% or 100%.
  const certain = successes === 0 || successes === outcomes;
  const percent = certain || rounded % 100 > 0 ? `${rounded}%` : rounded ? ">99%" : "<1%";
  return needs ? `${needs} (${percent})` : percent;
}

/** A cost too long for a label on the map is a warning, to be read in the form before the order is given. */
export const needsReading = ({ cost }: Choice) => cost.length > 12;

/** Such an order is never sent by one tap: its form is opened. `form` is as the server filled it in. */
export const mustBeRead = (form: Form, choice?: Choice) =>
  form.terms.length > 0 || warningsOf(form).length > 0 || !!choice?.warning;

/** The form's own warnings, and those of its choices that say something more. */
export function warningsOf({ warnings, fields }: Form): string[] {
  const said = warnings.map(sentence);
  const more = everyField(fields)
    .map(({ choices, value }) =>
      sentence(choices.find((each) => each.value === value)?.warning ?? ""),
    )
    .filter((warning) => !said.join(" ").includes(warning));
  return [...new Set([...said, ...more])];
}

/** For the map: a cost that is the same for every choice is told once, beside it. */
export const withoutCommonCost = (field: Field, form: Form): Field => ({
  ...field,
  choices: field.choices.map((choice) =>
    choice.cost === form.cost ? { ...choice, cost: "" } : choice,
  ),
});

/** It has a path to itself. Other fields' choices may bear the same path. */
export const isDestination = ({ path, value }: Choice) => path.at(-1) === value;

/** The lines of a cost, for where there is little room. */
export const partsOfCost = ({ cost, shortCost }: Choice) =>
  shortCost.length > 0 ? shortCost : [cost];

/** What every one of them costs; empty if they differ. */
export function sharedCost(choices: Choice[]): string {
  const [cost = "", another] = new Set(choices.map((choice) => partsOfCost(choice).join(" or ")));
  return another === undefined ? cost : "";
}

export function detailsOf({ cost, odds }: Pick<Choice, "cost" | "odds">): string {
  return [cost, odds && `${odds.needs ? "needs " : ""}${oddsText(odds)}`]
    .filter(Boolean)
    .join(", ");
}
