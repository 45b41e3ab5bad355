// Whose a token is, as the server says.
import type { GetCampaignResponse } from "@muster/campaign_service_pb";
import type { Refusal } from "@muster/error_pb";
import { Role } from "@muster/member_pb";
import { connect } from "../api/client";
import { refusalOf } from "../api/refusal";
import { roleName, seatName } from "../ui/text";
import { describeLink, type Link, linkOf, linksTo, markEnded, releaseToken } from "./tokens";

export const OWNER = "Server's owner";

export const isOwner = ({ caller }: GetCampaignResponse) => caller?.id === "owner";

/** Whether the token itself is no good, so that waiting will not mend it. */
export const isEnded = ({ reason }: Refusal) => ["TOKEN_REVOKED", "UNKNOWN_TOKEN"].includes(reason);

/** "Ada (Chaos)", "Referee", "Ben (Kislev, referee)". */
export function personOf(about: GetCampaignResponse): string {
  if (isOwner(about)) return OWNER;
  const { name, role, seat } = about.caller ?? {};
  const side = seat && seatName(about.seats, seat);
  const part = role === Role.REFEREE && side ? `${side}, referee` : side || roleName(role);
  return name && name !== part && name !== side ? `${name} (${part})` : part;
}

/** A person, as they are named after a verb. */
export const inSentence = (person: string) => (person === OWNER ? "the server's owner" : person);

export const personHolding = ({ person, campaign }: Link) =>
  person ?? (campaign ? "A member" : OWNER);

/** A server has one owner's token, so any other that is held has been replaced. */
export function noteOwner(token: string) {
  if (!linkOf(token)) return;
  for (const other of linksTo(""))
    if (other.token !== token && isKnownOwner(other.token)) releaseToken(other.token);
  describeLink({ token, campaign: "", person: OWNER });
}

export function isKnownOwner(token: string): boolean {
  const link = linkOf(token);
  return link?.campaign === "" && link.person !== undefined;
}

export function noteHolder(token: string, about: GetCampaignResponse) {
  if (isOwner(about)) return noteOwner(token);
  const { id = "", name } = about.campaign ?? {};
  describeLink({ token, campaign: id, campaignName: name, person: personOf(about) });
}

/** Asks the server whose a token is, and records the answer. Throws if it is refused. */
export async function identify(token: string, campaign: string, signal: AbortSignal) {
  try {
    const about = await connect(token).campaigns.getCampaign({ campaign }, { signal });
    noteHolder(token, about);
    return about;
  } catch (error) {
    if (isEnded(refusalOf(error))) markEnded(token);
    throw error;
  }
}

/** The links to a campaign that work, or may yet. Each is tried, so that what is said of it is up to date. */
export async function workingLinksTo(campaign: string, signal: AbortSignal): Promise<Link[]> {
  // With no campaign named, a member's token finds its own, wherever it was held.
  const tryLink = (link: Link) =>
    identify(link.token, campaign, signal).catch((error) =>
      refusalOf(error).reason === "OTHER_CAMPAIGN" ? identify(link.token, "", signal) : undefined,
    );
  await Promise.allSettled(linksTo(campaign).map(tryLink));
  return linksTo(campaign).filter(({ ended }) => !ended);
}
