// An order that reaches a place on other terms when a flag is set, as a free move does.
import { type Choice, type Field, FieldType, type Form } from "@muster/form_pb";
import { isDestination } from "../forms/choice-details";
import { openChoices, type Values } from "../forms/values";

/** One way to reach a place: the flag to give with it, and what it then costs. */
export interface Variant {
  values: Values;
  choice: Choice;
}

/**
 * By place, the ways to reach it, if a flag of `form` makes a difference to the cost.
 * `fill` gives the form with some more values.
 */
export async function variantsOf(
  form: Form,
  where: Field,
  fill: (values: Values) => Promise<Form>,
): Promise<Map<string, Variant[]>> {
  const variants = new Map<string, Variant[]>();
  const flag = form.fields.find(
    (field) =>
      field.type === FieldType.FLAG && openChoices(field).some(({ value }) => value === "true"),
  );
  if (!flag || where.choices.some(isDestination)) return variants;
  const [without, flagged] = await Promise.all(
    ["false", "true"].map(async (value) => {
      const values = { [flag.key]: value };
      const field = (await fill(values)).fields.find(({ key }) => key === where.key);
      return (field ? openChoices(field) : []).map((choice) => ({ values, choice }));
    }),
  );
  for (const variant of flagged ?? []) {
    const { value, cost } = variant.choice;
    const usual = without?.find(({ choice }) => choice.value === value);
    if (cost && cost !== usual?.choice.cost)
      variants.set(value, usual ? [usual, variant] : [variant]);
  }
  return variants;
}

/** Each choice with the cost of every way to it. */
export function withVariants(where: Field, variants: Map<string, Variant[]>): Field {
  return {
    ...where,
    choices: where.choices.map((choice) => {
      const costs = variants.get(choice.value)?.map((variant) => variant.choice.cost);
      return costs ? { ...choice, shortCost: costs.filter(Boolean) } : choice;
    }),
  };
}
