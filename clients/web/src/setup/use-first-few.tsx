// The start of a long list, and a button for the rest.
import { useState } from "preact/hooks";

const FEW = 12;

export function useFirstFew<Item>(items: Item[]) {
  const [all, setAll] = useState(false);
  const shown = all ? items : items.slice(0, FEW);
  const more = shown.length < items.length && (
    <div class="row">
      <button type="button" onClick={() => setAll(true)}>
        Show all {items.length}
      </button>
    </div>
  );
  return { shown, more };
}
