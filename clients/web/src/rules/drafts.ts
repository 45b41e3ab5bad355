// What an author has typed, kept in this browser across a reload.
import { useState } from "preact/hooks";
import type { Api } from "../api/client";
import { readStored, writeStored } from "../shell/storage";

const keyOf = (name: string) => `draft/${name}`;

const forgetDraft = (name: string) => writeStored(keyOf(name), undefined);

/** `name` must stay the same while the component lasts. */
export function useDraft(name: string): [string | undefined, (text: string | undefined) => void] {
  const [text, setText] = useState(() => readStored(keyOf(name)));
  return [
    text,
    (next) => {
      writeStored(keyOf(name), next);
      setText(next);
    },
  ];
}

/** The names of the drafts that a campaign's rules editor keeps for one member. */
export const draftsOf = (campaign: string, member: string) => ({
  /** The text as it is typed. */
  text: `campaign/${campaign}/${member}/text`,
  /** The server's settings when the text was begun or last put in force. */
  base: `campaign/${campaign}/${member}/base`,
  /** The text that those settings were read from, if it was this browser's. */
  source: `campaign/${campaign}/${member}/source`,
});

/** An earlier release kept one set for a campaign, as a browser held only one of its members. */
export function adoptEarlierDrafts(campaign: string, member: string) {
  for (const [part, name] of Object.entries(draftsOf(campaign, member))) {
    const earlier = `campaign/${campaign}/${part}`;
    writeStored(keyOf(name), readStored(keyOf(name)) ?? readStored(keyOf(earlier)));
    forgetDraft(earlier);
  }
}

/** The server keeps no comments, so the text that is now in force is kept here, to start the next edit from. */
export async function keepAsSource(api: Api, campaign: string, text: string, member = "owner") {
  const names = draftsOf(campaign, member);
  Object.values(names).forEach(forgetDraft);
  const inForce = await api.campaigns.getSettings({ campaign }).catch(() => undefined);
  if (!inForce) return;
  writeStored(keyOf(names.base), inForce.toml);
  writeStored(keyOf(names.source), text);
}
