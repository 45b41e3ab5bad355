// The server's presets, and what a settings file leaves to them.
import type { Preset } from "@muster/campaign_service_pb";
import { allPages, type Api } from "../api/client";
import { isTable, type TomlTable } from "./toml";

export const listPresets = (api: Api, signal: AbortSignal) =>
  allPages(
    (page) => api.campaigns.listPresets(page, { signal }),
    (page) => page.presets,
  );

/** It can be told even if the text has a mistake elsewhere. */
export const systemOf = (toml: string) =>
  /^\s*system\s*=\s*["'](.*?)["']/m.exec(toml)?.[1]?.toLowerCase();

/** A rule system's first preset has its schema, and the values that its files leave out. */
export async function firstPresetOf(
  api: Api,
  system: string | undefined,
  signal: AbortSignal,
): Promise<Preset> {
  for (const { id } of await listPresets(api, signal)) {
    const { preset } = await api.campaigns.getPreset({ preset: id }, { signal });
    if (preset && systemOf(preset.toml) === system) return preset;
  }
  throw new Error("this server has no forms for the campaign's rules");
}

/** As the server reads a file: a table is filled in key by key, and a list is replaced whole. */
export function withDefaults(own: TomlTable, defaults: TomlTable): TomlTable {
  const whole = { ...defaults };
  for (const [key, value] of Object.entries(own)) {
    const usual = defaults[key];
    whole[key] = isTable(value) && isTable(usual) ? withDefaults(value, usual) : value;
  }
  return whole;
}
