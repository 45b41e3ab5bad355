// What this browser remembers of open invitations. Their tokens sign nobody in, so they are kept
// apart from members' tokens, and can never take the place of one.
import { keysStarting, readStored, writeStored } from "./storage";
import { hashOf } from "./tokens";

const PREFIX = "invitation/";

/** A request for a seat. It is stored before it is sent, so that a second try is the same request. */
export interface Asking {
  name: string;
  requestId: string;
  nonce: string;
}

/** A request that the server has, and a referee has not yet been seen to grant. */
export interface Asked {
  name: string;
  campaignName: string;
}

function slot<Value>(key: string) {
  return {
    read: () => (JSON.parse(readStored(PREFIX + key) ?? "null") as Value | null) ?? undefined,
    write: (value: Value | undefined) => writeStored(PREFIX + key, JSON.stringify(value)),
  };
}

/** The open link that brought this browser to a campaign, until it has a token of its own. */
export const openedInvitation = (campaign: string) => slot<string>(`opened/${campaign}`);
export const askingWith = (invitation: string) => slot<Asking>(`asking/${hashOf(invitation)}`);
export const askedAs = (ownToken: string) => slot<Asked>(`asked/${hashOf(ownToken)}`);
/** The server shows a token once, and a referee wants this one's QR code at every club night. */
export const madeInvitation = (campaign: string, member: string) =>
  slot<string>(`made/${campaign}/${member}`);

export function forgetInvitations() {
  for (const key of keysStarting(PREFIX)) writeStored(key, undefined);
}
