// Light or dark: the device's choice, until the reader makes their own.
import { useEffect, useState } from "preact/hooks";
import { readStored, writeStored } from "./storage";

export type Theme = "light" | "dark";

const device = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<(theme: Theme) => void>();

function current(): Theme {
  return (readStored("theme") ?? (device.matches ? "dark" : "light")) === "dark" ? "dark" : "light";
}

function apply() {
  document.documentElement.dataset.theme = current();
  for (const listener of listeners) listener(current());
}

export function startTheme() {
  device.addEventListener("change", apply);
  apply();
}

export function toggleTheme() {
  writeStored("theme", current() === "dark" ? "light" : "dark");
  apply();
}

export function useTheme(): Theme {
  const [theme, setTheme] = useState(current);
  useEffect(() => {
    listeners.add(setTheme);
    return () => void listeners.delete(setTheme);
  }, []);
  return theme;
}
