// The tokens that this browser holds: one for each campaign, and the owner's, which opens them all.
import { keysStarting, recall, remember } from "./memory";

const PREFIX = "token/";

/** The root's is the owner's. */
export const heldFor = (campaign: string) => recall(PREFIX + campaign) ?? recall(PREFIX);
export const holdToken = (campaign: string, token: string) => remember(PREFIX + campaign, token);

export function forgetEveryToken() {
  for (const key of keysStarting(PREFIX)) remember(key, undefined);
}

/** Also wherever it was given as one campaign's token. */
export function forgetOwner() {
  const owners = recall(PREFIX);
  for (const key of keysStarting(PREFIX)) if (recall(key) === owners) remember(key, undefined);
}
