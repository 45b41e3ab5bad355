// The text of a settings file, as the tree that forms edit.
import { useMemo, useState } from "preact/hooks";
import { withDefaults } from "./presets";
import { readSettings, type TomlTable } from "./toml";
import { editedText } from "./toml-edit";

function treeOf(text: string, defaults: TomlTable): TomlTable | undefined {
  try {
    return withDefaults(readSettings(text), defaults);
  } catch {
    return undefined;
  }
}

/** `readable` is false while the text is not TOML. The forms then have nothing to show. */
export function useTextAsSettings(
  text: string,
  onText: (text: string) => void,
  defaults: TomlTable,
) {
  // Each change is made to the text as it was before any form touched it, so one that is taken back leaves no trace.
  const [last, setLast] = useState<{ origin: string; settings: TomlTable; text: string }>();
  const edit = last?.text === text ? last : undefined;
  const origin = edit?.origin ?? text;
  const before = useMemo(() => treeOf(origin, defaults), [origin, defaults]);
  const onChange = (settings: TomlTable) => {
    if (!before) return;
    const edited = editedText(origin, before, settings);
    setLast({ origin, settings, text: edited });
    onText(edited);
  };
  return { readable: !!before, settings: edit?.settings ?? before ?? defaults, onChange };
}
