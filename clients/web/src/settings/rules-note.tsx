// Where the forms send an organiser for the settings that they do not show.
import type { Editing } from "./editing";
import { everySetting, holdsRules, isRules } from "./schema";

export function RulesNote({ schema, settings, onOpen }: Editing & { onOpen: () => void }) {
  if (!everySetting(schema).some(({ setting }) => isRules(setting))) return null;
  const has = holdsRules(schema, settings);
  return (
    <p class={has ? "notice" : "quiet"}>
      {has
        ? "These rules have actions or scripts, which the forms leave as they are."
        : "Actions and scripts of your own are not made with forms."}{" "}
      <button type="button" class="link" onClick={onOpen}>
        {has ? "Change them" : "Write them"} in the rules file
      </button>
    </p>
  );
}
