// Small values in local storage. Where storage is switched off, it lasts until the page is closed.

const unsaved = new Map<string, string>();

export function readStored(key: string): string | undefined {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`muster.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStored(key: string, value: string | undefined) {
  unsaved.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(`muster.${key}`);
    else localStorage.setItem(`muster.${key}`, value);
  } catch {
    if (value !== undefined) unsaved.set(key, value);
  }
}

export function keysStarting(prefix: string): string[] {
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(localStorage).flatMap((key) => /^muster\.(.*)/s.exec(key)?.[1] ?? []));
  } catch {
    // Storage is switched off, so it holds nothing.
  }
  return keys.filter((key) => key.startsWith(prefix));
}
