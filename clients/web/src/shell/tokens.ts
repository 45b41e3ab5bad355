// The links that this browser holds, and which of them each tab uses.
//
//   link/HASH       each link, with what was last heard of its holder
//   token/CAMPAIGN  the token that was last chosen there, which a new tab takes; `token/` is the owner's
//   tab/CAMPAIGN    the hash of this tab's token, so that a choice in another tab does not change it
import { sha256 } from "@noble/hashes/sha2";
import { hex } from "../ui/text";
import { inThisTab, keysStarting, readStored, writeStored } from "./storage";

const LINK = "link/";
const CHOSEN = "token/";
const TAB = "tab/";

export interface Link {
  token: string;
  /** Empty for the owner's token, which opens every campaign. */
  campaign: string;
  campaignName?: string;
  /** Whose it is: "Ada (Chaos)". */
  person?: string;
  /** The server has not yet said whether it is a token at all. */
  untried?: boolean;
  /** The server refused it when it was last used. */
  ended?: boolean;
}

/** Stands for a token, and does not give it away. */
export const hashOf = (token: string) => hex(sha256(new TextEncoder().encode(token)));

function readLink(key: string): Link | undefined {
  try {
    const link = JSON.parse(readStored(key) ?? "null") as Link | null;
    return link?.token ? link : undefined;
  } catch {
    return undefined;
  }
}

/** Each is called when a link has been added, changed or forgotten. */
export const linkListeners = new Set<(forgotten: boolean) => void>();

const announce = (forgotten: boolean) => linkListeners.forEach((listener) => listener(forgotten));

function writeLink(link: Link) {
  writeStored(LINK + hashOf(link.token), JSON.stringify(link));
  announce(false);
}

export const linkOf = (token: string) => readLink(LINK + hashOf(token));

/** By campaign, and then by person. The owner's comes first. */
export const everyLink = () =>
  keysStarting(LINK)
    .flatMap((key) => readLink(key) ?? [])
    .sort(
      (a, b) =>
        a.campaign.localeCompare(b.campaign) || (a.person ?? "").localeCompare(b.person ?? ""),
    );

/** Those that open a campaign: its members', and the owner's. */
export const linksTo = (campaign: string) =>
  everyLink().filter((link) => link.campaign === campaign || !link.campaign);

/** An earlier release stored only `token/CAMPAIGN`. */
export function adoptEarlierTokens() {
  for (const key of keysStarting(CHOSEN).sort()) {
    const [token, campaign] = [readStored(key), key.slice(CHOSEN.length)];
    if (token && !campaign.includes("/") && !linkOf(token)) writeLink({ token, campaign });
  }
}

/** The token to use in a campaign. When it has been forgotten, nobody else's takes its place unasked. */
export function heldFor(campaign: string): string | undefined {
  const inUse = inThisTab.read(TAB + campaign);
  if (inUse) return readLink(LINK + inUse)?.token;
  const onlyOwners = () => linksTo(campaign).every((link) => !link.campaign);
  return readStored(CHOSEN + campaign) ?? (onlyOwners() ? readStored(CHOSEN) : undefined);
}

/** This tab goes on with a token, whatever is chosen in another. */
export function keepInThisTab(campaign: string, token: string) {
  if (campaign) inThisTab.write(TAB + campaign, hashOf(token));
}

/** Chooses a token for this tab and for new ones. If it is not held yet, it is added. */
export function holdToken(campaign: string, token: string, { untried = false } = {}) {
  if (!linkOf(token)) writeLink({ token, campaign, untried });
  writeStored(CHOSEN + campaign, token);
  keepInThisTab(campaign, token);
}

/** Records what the server has said of a token, if it is held. */
export function describeLink(link: Link) {
  const before = linkOf(link.token);
  if (!before) return;
  writeLink(link);
  if (before.campaign === link.campaign) return;
  // It was pasted with no campaign, or with a campaign's name, or is the owner's.
  if (!before.campaign) writeStored(CHOSEN, undefined);
  if (!link.campaign || !readStored(CHOSEN + link.campaign))
    writeStored(CHOSEN + link.campaign, link.token);
}

/** A token that once worked is kept, since a restored backup may bring it back. */
export function markEnded(token: string) {
  const link = linkOf(token);
  if (link?.untried) releaseToken(token);
  else if (link) writeLink({ ...link, ended: true });
}

export function releaseToken(token: string) {
  const hash = hashOf(token);
  for (const key of keysStarting(CHOSEN))
    if (readStored(key) === token) writeStored(key, undefined);
  for (const key of inThisTab.keysStarting(TAB))
    if (inThisTab.read(key) === hash) inThisTab.write(key, undefined);
  writeStored(LINK + hash, undefined);
  announce(true);
}

/** In a trial campaign, one person has a token for each seat. */
export const heldForSeat = (campaign: string, seat: string) =>
  readStored(`${CHOSEN}${campaign}/${seat}`);
export const holdForSeat = (campaign: string, seat: string, token: string) =>
  writeStored(`${CHOSEN}${campaign}/${seat}`, token);

/** For a campaign that has been deleted. */
export function forgetTokensOf(campaign: string) {
  for (const link of everyLink()) if (link.campaign === campaign) releaseToken(link.token);
  for (const key of [CHOSEN + campaign, ...keysStarting(`${CHOSEN}${campaign}/`)])
    writeStored(key, undefined);
  inThisTab.write(TAB + campaign, undefined);
}

export function forgetEveryToken() {
  for (const key of [...keysStarting(CHOSEN), ...keysStarting(LINK)]) writeStored(key, undefined);
  for (const key of inThisTab.keysStarting("")) inThisTab.write(key, undefined);
  announce(true);
}

export function forgetOwner() {
  for (const { campaign, token } of everyLink()) if (!campaign) releaseToken(token);
}
