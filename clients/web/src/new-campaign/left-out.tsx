// A file that was picked and would not be in the campaign. It holds up Start until that is settled.
import { listed } from "../settings/names";
import type { DraftFiles, Slot } from "./draft-files";
import { pickerId } from "./imports";

export interface LeftOut {
  slot: Slot;
  text: string;
  several: boolean;
  dismiss: () => void;
}

/** The first, if there is any. A picture can lie only under territories. */
export function leftOutOf(files: DraftFiles, hasTerritories: boolean): LeftOut | undefined {
  for (const [slot, { names }] of files.unread) {
    if (files.reading.has(slot)) continue;
    const several = names.length > 1;
    const text = `${listed(names)} could not be used, so nothing of ${several ? "them" : "it"} is in the campaign.`;
    return { slot, text, several, dismiss: () => files.dismiss(slot) };
  }
  if (!files.picture || hasTerritories) return undefined;
  return {
    slot: "picture",
    text: `${files.picture.name} needs a map with at least one territory.`,
    several: false,
    dismiss: () => files.setPicture(undefined),
  };
}

/** Goes to the picker, which says what is wrong. The page is first given time to draw it. */
export function showPicker(slot: Slot) {
  setTimeout(() => {
    const picker =
      document.getElementById(pickerId(slot)) ??
      document.querySelector("[name=map]")?.parentElement;
    const fold = picker?.closest("details");
    if (fold) fold.open = true;
    picker
      ?.querySelector<HTMLElement>("input:not([hidden]), button")
      ?.focus({ preventScroll: true });
    picker?.scrollIntoView({ block: "start" });
  }, 50);
}

export function LeftOutNote({ text, several, dismiss, onShow }: LeftOut & { onShow: () => void }) {
  return (
    <p class="refusal new-left-out" role="alert">
      <span>{text}</span>{" "}
      <button type="button" class="link" onClick={onShow}>
        Mend {several ? "them" : "it"}
      </button>{" "}
      <button type="button" class="link" onClick={dismiss}>
        Go on without {several ? "them" : "it"}
      </button>
    </p>
  );
}
