// The parts of a long page, and a row of buttons that go to them.
import type { ComponentChildren } from "preact";

const idOf = (name: string) => `part-${name.toLowerCase()}`;

export function PagePart({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div id={idOf(name)} class="setup-page-part" tabIndex={-1}>
      {children}
    </div>
  );
}

export function goToPart(name: string) {
  const part = document.getElementById(idOf(name));
  part?.focus({ preventScroll: true });
  part?.scrollIntoView({ block: "start" });
}

/** They are no links, since the address after `#` names the page. */
export function PageContents({ names }: { names: string[] }) {
  return (
    <nav class="setup-contents" aria-label="On this page">
      {names.map((name) => (
        <button key={name} type="button" class="link" onClick={() => goToPart(name)}>
          {name}
        </button>
      ))}
    </nav>
  );
}
