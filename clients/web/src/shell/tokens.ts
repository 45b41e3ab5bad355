// The tokens that this browser holds: one for each campaign, and the owner's, which opens them all.
import { sha256 } from "@noble/hashes/sha2";
import { hex } from "../ui/text";
import { keysStarting, readStored, writeStored } from "./storage";

const PREFIX = "token/";

/** Stands for a token, and does not give it away. */
export const hashOf = (token: string) => hex(sha256(new TextEncoder().encode(token)));

/** The root's is the owner's. */
export const heldFor = (campaign: string) => readStored(PREFIX + campaign) ?? readStored(PREFIX);
export const holdToken = (campaign: string, token: string) => writeStored(PREFIX + campaign, token);

/** Forgets a token, if it is the one that is held as that campaign's own. */
export function releaseToken(token: string, campaign: string) {
  if (readStored(PREFIX + campaign) === token) writeStored(PREFIX + campaign, undefined);
}

/** In a trial campaign, one person has a token for each seat. */
export const heldForSeat = (campaign: string, seat: string) =>
  readStored(`${PREFIX}${campaign}/${seat}`);
export const holdForSeat = (campaign: string, seat: string, token: string) =>
  holdToken(`${campaign}/${seat}`, token);

export function forgetTokensOf(campaign: string) {
  for (const key of [PREFIX + campaign, ...keysStarting(`${PREFIX}${campaign}/`)])
    writeStored(key, undefined);
}

export const everyToken = () => keysStarting(PREFIX).flatMap((key) => readStored(key) ?? []);

export function forgetEveryToken() {
  for (const key of keysStarting(PREFIX)) writeStored(key, undefined);
}

/** Also wherever it was given as one campaign's token. */
export function forgetOwner() {
  const owners = readStored(PREFIX);
  for (const key of keysStarting(PREFIX))
    if (readStored(key) === owners) writeStored(key, undefined);
}
