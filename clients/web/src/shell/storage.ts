// Small values in the browser's storage. Where that is switched off, they last until the page is closed.

function valuesIn(storage: () => Storage) {
  const unsaved = new Map<string, string>();
  const read = (key: string): string | undefined => {
    try {
      return unsaved.get(key) ?? storage().getItem(`muster.${key}`) ?? undefined;
    } catch {
      return unsaved.get(key);
    }
  };
  const write = (key: string, value: string | undefined) => {
    unsaved.delete(key);
    try {
      if (value === undefined) storage().removeItem(`muster.${key}`);
      else storage().setItem(`muster.${key}`, value);
    } catch {
      if (value !== undefined) unsaved.set(key, value);
    }
  };
  const keysStarting = (prefix: string): string[] => {
    const keys = new Set(unsaved.keys());
    try {
      for (const key of Object.keys(storage()))
        if (key.startsWith("muster.")) keys.add(key.slice("muster.".length));
    } catch {
      // Storage is switched off, so it holds nothing.
    }
    return [...keys].filter((key) => key.startsWith(prefix));
  };
  return { read, write, keysStarting };
}

/** For every tab of this browser. */
export const { read: readStored, write: writeStored, keysStarting } = valuesIn(() => localStorage);

/** For this tab alone. They outlast a reload. */
export const inThisTab = valuesIn(() => sessionStorage);
