// For lists that may have hundreds of items: a search box, and showing a few at a time.
import { useState } from "preact/hooks";
import { grouped } from "./text";

const MORE_AT_A_TIME = 100;

interface SearchProps {
  title: string;
  value: string;
  onSearch: (search: string) => void;
}

export function SearchBox({ title, value, onSearch }: SearchProps) {
  return (
    <input
      type="search"
      aria-label={title}
      placeholder={title}
      autocomplete="off"
      value={value}
      onInput={(event) => onSearch(event.currentTarget.value)}
    />
  );
}

/** The first of `items`, and a button for more while there are any. */
export function useFirstFew<T>(items: T[], atFirst: number) {
  const [added, setAdded] = useState(0);
  const shown = items.slice(0, atFirst + added);
  const left = items.length - shown.length;
  const more = left > 0 && (
    <button type="button" onClick={() => setAdded(added + MORE_AT_A_TIME)}>
      {left > MORE_AT_A_TIME
        ? `Show ${MORE_AT_A_TIME} more of ${grouped(items.length)}`
        : `Show all ${grouped(items.length)}`}
    </button>
  );
  return { shown, more };
}
