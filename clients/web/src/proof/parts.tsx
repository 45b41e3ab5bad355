// What the checks have in common on the page.
import type { ComponentChildren } from "preact";
import { Icon } from "../art/icons";

/** In groups of eight, as on the poster. */
export function FingerprintText({ hash }: { hash: string }) {
  return <code class="fingerprint">{hash.replace(/.{8}(?!$)/g, "$& ")}</code>;
}

export function Outcome({ passed, children }: { passed: boolean; children: ComponentChildren }) {
  return (
    <p class={passed ? "proof-outcome" : "proof-outcome failed"}>
      <Icon name={passed ? "tick" : "warning"} />
      <span>{children}</span>
    </p>
  );
}

export function Meaning({ proves, leaves }: { proves: string; leaves: string }) {
  return (
    <div class="proof-meaning">
      <p>
        <b>It proves</b> {proves}
      </p>
      <p>
        <b>It does not prove</b> {leaves}
      </p>
    </div>
  );
}
