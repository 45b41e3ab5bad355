// When a press may send a form: only once what it agrees to and would lose has been on the screen.
import { useEffect, useRef, useState } from "preact/hooks";
import { useHasPaused } from "../ui/confirm";

interface Options {
  /** The terms and warnings that are shown. */
  toRead: string[];
  /** They may be out of date: the server has not yet answered what is filled in. */
  checking: boolean;
  busy: boolean;
  /** A change starts the pause again, as when the button has taken another's place. */
  stage?: unknown;
  send: () => void;
}

/** Gives the attributes for the form and its button. */
export function useSending({ toRead, checking, busy, stage, send }: Options) {
  const form = useRef<HTMLFormElement>(null);
  const words = toRead.join("\n");
  const read = useHasPaused(words) || !words;
  const arrived = useHasPaused(stage);
  /** What was shown at a press that waits for the check. */
  const [pressed, setPressed] = useState<string>();
  const showWords = () =>
    [...(form.current?.querySelectorAll<HTMLElement>(".agreement, .warnings") ?? [])]
      .at(-1)
      ?.focus();

  useEffect(() => {
    if (pressed === undefined || checking) return;
    setPressed(undefined);
    if (!words || words === pressed) send();
    else showWords();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- only the end of the check acts on a press
  }, [pressed, checking]);

  const press = () => {
    if (busy || !read) return;
    if (checking) setPressed(words);
    else send();
  };
  return {
    form: {
      ref: form,
      onInput: () => setPressed(undefined),
      // Enter in a field leads to whatever there is to read, and the button is a step from there.
      onSubmit(event: SubmitEvent) {
        event.preventDefault();
        if (words) showWords();
        else press();
      },
    },
    button: {
      class: "primary",
      "aria-disabled": busy || checking || !read || !arrived,
      onClick(event: MouseEvent) {
        const { currentTarget, detail } = event;
        // Enter in a field clicks the button too, without giving it the focus.
        if (detail === 0 && document.activeElement?.matches("input, select")) return;
        event.preventDefault();
        if (detail > 0 && !arrived) return;
        if ((currentTarget as HTMLButtonElement).form?.reportValidity()) press();
      },
    },
  };
}
