// A search of the log, which asks the server only when the typing pauses.
import { useEffect, useRef, useState } from "preact/hooks";
import { Labelled } from "../ui/components";

const PAUSE_MS = 250;

interface Props {
  title: string;
  value: string;
  onSearch: (search: string) => void;
}

export function SearchField({ title, value, onSearch }: Props) {
  const [typed, setTyped] = useState<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>();
  useEffect(() => () => clearTimeout(timer.current), []);
  const search = (words: string) => {
    clearTimeout(timer.current);
    setTyped(undefined);
    onSearch(words);
  };
  const type = (words: string) => {
    clearTimeout(timer.current);
    setTyped(words);
    timer.current = setTimeout(() => search(words), PAUSE_MS);
  };
  return (
    <Labelled title={title}>
      <input
        type="search"
        value={typed ?? value}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => typed !== undefined && search(typed)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault(); // It would send a form that the field is in.
          search(event.currentTarget.value);
        }}
      />
    </Labelled>
  );
}
