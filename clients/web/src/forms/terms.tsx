// What to read before sending a form: what it agrees to, what it would lose, its cost and its chance.
import { useEffect, useRef } from "preact/hooks";
import type { Form } from "@muster/form_pb";
import { Icon } from "../art/icons";
import { grouped, sentence } from "../ui/text";
import { oddsText } from "./choice-details";

export function Terms({ terms }: { terms: string[] }) {
  const element = useRef<HTMLDivElement>(null);
  const words = terms.join("\n");
  useEffect(() => element.current?.scrollIntoView({ block: "nearest" }), [words]);
  if (terms.length === 0) return null;
  return (
    <div ref={element} class="notice agreement" role="group" aria-label="Terms" tabIndex={-1}>
      <b>Terms</b>
      <ul aria-live="polite">
        {terms.map((term, index) => (
          <li key={index}>{sentence(term)}</li>
        ))}
      </ul>
    </div>
  );
}

export function Warnings({ warnings }: { warnings: string[] }) {
  if (warnings.length === 0) return null;
  return (
    <div class="warnings" role="group" aria-label="Warnings" tabIndex={0}>
      <Icon name="warning" />
      <ul aria-live="assertive">
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </div>
  );
}

export function CostAndOdds({ form: { cost, odds } }: { form: Form }) {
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
