// Controls whose text wraps. A browser's own would cut "Wildwood Host" and "Wildwood Vanguard" to the same.
import type { JSX } from "preact";
import "./wrapping.css";

type MenuProps = JSX.IntrinsicElements["select"] & {
  /** The words for what is chosen. */
  chosen: string;
};

/** The browser's own `select` lies unseen over the words. */
export function Menu({ chosen, ...select }: MenuProps) {
  return (
    <span class="wrapping-menu" data-text={chosen}>
      <select {...select} />
    </span>
  );
}

type TextProps = Omit<JSX.IntrinsicElements["textarea"], "value"> & {
  value: string;
  onText: (text: string) => void;
};

/** One line of text, in a box that grows to show all of it. */
export function WrappingText({ onText, ...box }: TextProps) {
  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLTextAreaElement>) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  };
  return (
    <span class="wrapping-text" data-text={box.value}>
      <textarea
        {...box}
        rows={1}
        onKeyDown={onKeyDown}
        onInput={(event) => onText(event.currentTarget.value.replace(/[\r\n]+/g, " "))}
      />
    </span>
  );
}
