// A change to a running campaign's settings that is not in force yet. It outlasts a reload.
import { useState } from "preact/hooks";
import { isTable, type TomlTable } from "../settings/toml";
import { useCampaign } from "../shell/campaign";
import { readStored, writeStored } from "../shell/storage";

export interface SettingsDraft {
  /** Which forms are open: all of them, or only the map's. */
  forms: "all" | "map";
  /** `base` is what was in force at the last edit. Whatever the draft leaves alone follows the campaign. */
  edit?: { base: TomlTable; settings: TomlTable };
}

function read(key: string): SettingsDraft | undefined {
  try {
    const draft = JSON.parse(readStored(key) ?? "{}") as SettingsDraft;
    return isTable(draft.edit?.base) && isTable(draft.edit.settings) ? draft : undefined;
  } catch {
    return undefined;
  }
}

export function useSettingsDraft() {
  const { campaign, about } = useCampaign();
  const key = `settings-draft/${campaign}/${about.caller?.id}`;
  const [draft, setDraft] = useState(() => read(key));
  const onDraft = (next: SettingsDraft | undefined) => {
    writeStored(key, next?.edit && JSON.stringify(next));
    setDraft(next);
  };
  return { draft, onDraft };
}
