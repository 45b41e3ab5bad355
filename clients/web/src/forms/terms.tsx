// What a form costs as it is filled in so far, and its chance.
import type { Form } from "@muster/form_pb";
import { grouped } from "../ui/text";
import { oddsText } from "./choice-details";

export function Terms({ form: { cost, odds } }: { form: Form }) {
  if (!cost && !odds) return null;
  return (
    <p class="terms" role="status">
      {cost && (
        <span>
          Costs <b>{cost}</b>
        </span>
      )}{" "}
      {odds && (
        <span>
          {odds.needs ? "Needs" : "Chance"} <b>{oddsText(odds)}</b>: {grouped(odds.successes)} in{" "}
          {grouped(odds.outcomes)}
        </span>
      )}
    </p>
  );
}
