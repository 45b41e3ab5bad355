// A referee's look at a campaign as one seat, or as a spectator. It belongs to one tab and one token.
import { Role } from "@muster/member_pb";
import type { Campaign } from "./campaign";
import { inThisTab } from "./storage";
import { hashOf } from "./tokens";

/** The server's word for it. No seat may have this id. */
export const SPECTATOR = "spectator";

const keyOf = (campaign: string, token: string) => `look/${campaign}/${hashOf(token)}`;

export const lookOf = (campaign: string, token: string) => inThisTab.read(keyOf(campaign, token));
export const setLook = (campaign: string, token: string, seenBy: string | undefined) =>
  inThisTab.write(keyOf(campaign, token), seenBy);

/** The campaign as the pages would be given it for that viewer. */
export function asSeenBy(campaign: Campaign, seenBy: string): Campaign {
  const { about } = campaign;
  const seat = seenBy === SPECTATOR ? "" : seenBy;
  const role = seat ? Role.PLAYER : Role.SPECTATOR;
  const caller = about.caller && { ...about.caller, id: "", name: "", role, seat };
  return { ...campaign, about: { ...about, caller, seesEverything: false }, referee: false, seat };
}
