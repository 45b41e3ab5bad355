// The tokens that this browser holds: one for each campaign, and the owner's, which opens them all.
import { sha256 } from "@noble/hashes/sha2";
import { hex } from "../ui/text";
import { keysStarting, recall, remember } from "./storage";

const PREFIX = "token/";

/** Stands for a token, and does not give it away. */
export const hashOf = (token: string) => hex(sha256(new TextEncoder().encode(token)));

/** The root's is the owner's. */
export const heldFor = (campaign: string) => recall(PREFIX + campaign) ?? recall(PREFIX);
export const holdToken = (campaign: string, token: string) => remember(PREFIX + campaign, token);

export const everyToken = () => keysStarting(PREFIX).flatMap((key) => recall(key) ?? []);

export function forgetEveryToken() {
  for (const key of keysStarting(PREFIX)) remember(key, undefined);
}

/** Also wherever it was given as one campaign's token. */
export function forgetOwner() {
  const owners = recall(PREFIX);
  for (const key of keysStarting(PREFIX)) if (recall(key) === owners) remember(key, undefined);
}
