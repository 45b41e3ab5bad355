// A fingerprint from a poster: its link, reading what was scanned or typed, and looking for it in the log.
import { href, parsePastedLink } from "../shell/address";
import { type Fingerprint, followChain, type ListHashes, ORIGIN } from "./chain";

const GROUP = 8;
const FEWEST_CHARACTERS = 4 * GROUP;
const ALL_CHARACTERS = 8 * GROUP;

/** A fingerprint that someone has, which may be only its first groups. */
export interface Claim {
  hash: string;
  entry?: number;
  /** The campaign whose poster it is on, if it came by a link. */
  campaign?: string;
}

/** What the poster's QR code holds. It has no token. */
export const proofLink = (origin: string, campaign: string, { entry, hash }: Fingerprint) =>
  `${origin}/${encodeURIComponent(campaign)}${href("proof", entry, hash)}`;

/** From the parts of a link's route that follow `proof`. */
export function claimOfRoute([entry = "", hash = ""]: string[]): Claim | undefined {
  return /^[1-9]\d{0,14}$/.test(entry) && /^[0-9a-f]{64}$/i.test(hash)
    ? { entry: Number(entry), hash: hash.toLowerCase() }
    : undefined;
}

export function claimOfLink(link: string): Claim | undefined {
  const { campaign, route } = parsePastedLink(link.trim());
  const claim = route[0] === "proof" ? claimOfRoute(route.slice(1)) : undefined;
  return claim && { ...claim, campaign };
}

/** Takes any case and spacing, with or without the entry's number in front. A string says what is wrong. */
export function claimOfText(text: string): Claim | string {
  if (text.includes("/")) return claimOfLink(text) ?? "That link is not the one on a poster.";
  const characters = (part: string) =>
    part
      .toLowerCase()
      .replace(/[\s:,.-]/g, "")
      .replace(/o/g, "0")
      .replace(/[il]/g, "1");
  const [, mark, number, rest = ""] = /^\s*(#?)([1-9]\d{0,6})[\s:,]+(.*)$/s.exec(text) ?? [];
  const numbered = !!mark || (!!rest && characters(rest).length % GROUP === 0);
  const hash = characters(numbered ? rest : text);
  const stray = /[^0-9a-f]/u.exec(hash)?.[0];
  if (stray)
    return `A fingerprint has only the digits 0 to 9 and the letters a to f, but this has “${stray}”.`;
  if (hash.length < FEWEST_CHARACTERS || hash.length > ALL_CHARACTERS || hash.length % GROUP > 0)
    return `Type four to eight whole groups of eight characters, from the start. This has ${hash.length} in all.`;
  return numbered ? { hash, entry: Number(number) } : { hash };
}

export type Finding =
  | { kind: "matches"; entry: number; head: number }
  /** So like that entry's that it must have been copied wrongly. `group` counts from 1. */
  | { kind: "mistyped"; entry: number; group: number }
  | { kind: "beyond"; entry: number; head: number }
  | { kind: "differs" }
  /** The server's hashes do not lead to its own fingerprint. */
  | { kind: "broken" };

/** Works out every fingerprint that the log has had, from the entries' hashes alone. */
export async function lookFor({ hash, entry }: Claim, list: ListHashes): Promise<Finding> {
  const { fingerprints, head, leadsThere } = await followChain(list, ORIGIN);
  if (!leadsThere) return { kind: "broken" };
  const match = fingerprints.find((each) => each.hash.startsWith(hash));
  if (match) return { kind: "matches", entry: match.entry, head: head.entry };
  const characters = [...hash];
  const slips = (other: string) => characters.flatMap((each, at) => (each === other[at] ? [] : at));
  const near = fingerprints.find((each) => slips(each.hash).length <= hash.length / 4);
  if (near) {
    const group = Math.floor((slips(near.hash)[0] ?? 0) / GROUP) + 1;
    return { kind: "mistyped", entry: near.entry, group };
  }
  return entry && entry > head.entry
    ? { kind: "beyond", entry, head: head.entry }
    : { kind: "differs" };
}
