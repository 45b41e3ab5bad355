// Signing in and out. A token is taken out of the address at once, and the page never puts one there.
import { useEffect, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import { newRequestId } from "../api/retry";
import { eraseStoredWrites } from "../outbox/storage";
import { type Address, parseAddress } from "./address";
import { readStored, writeStored } from "./storage";
import { forgetInvitations, openedInvitation } from "./sign-in-invitations";
import { forgetOpened, isSpent, noteOpened, spendLinks } from "./spent-links";
import {
  everyToken,
  forgetEveryToken,
  forgetOwner,
  heldFor,
  holdToken,
  releaseToken,
} from "./tokens";

/** A token that replaces one that is held only once the server has taken it, so a bad link locks no one out. */
let untriedToken: string | undefined;

/** After a spent link the page asks for another, and does not open as whoever else is signed in. */
let cameBySpentLink = false;

/** It changes at each signing out, which is how the other tabs learn of one. */
const SIGNED_OUT = "signed-out";
const signedOutBefore = readStored(SIGNED_OUT);
const hasSignedOut = () => readStored(SIGNED_OUT) !== signedOutBefore;

/** To be called when the server has answered the token in use. A member who signs in takes the owner's place. */
export function keepToken({ isMember = false } = {}) {
  if (untriedToken && !hasSignedOut()) {
    if (isMember) forgetOwner();
    holdToken(parseAddress(location).campaign, untriedToken);
  }
  untriedToken = undefined;
}

function tryToken(token: string, path: string) {
  history.replaceState(null, "", path);
  untriedToken = token;
  cameBySpentLink = false;
  if (!heldFor(parseAddress(location).campaign)) keepToken();
}

/** For a token that was pasted. It stays out of the address, which the browser's history would keep. */
export function signIn(token: string, path = location.pathname) {
  tryToken(token, path);
  dispatchEvent(new Event("hashchange"));
}

export const isOpenInvitation = ({ reason }: Refusal) => reason === "OPEN_INVITATION";
export const awaitsAdmission = ({ reason }: Refusal) => reason === "NOT_ADMITTED";

/** To be called when the token in use turns out to be an open invitation. Signing out does not spend one. */
export function setAsideInvitation(campaign: string, token: string) {
  if (hasSignedOut()) return;
  untriedToken = token;
  releaseToken(token, campaign);
  if (campaign) openedInvitation(campaign).write(token);
  forgetOpened(token);
}

/** For the token that asking for a seat has given. The browser held none that worked in that campaign. */
export function signInAsNewcomer(campaign: string, token: string) {
  if (hasSignedOut()) return;
  openedInvitation(parseAddress(location).campaign).write(undefined);
  holdToken(campaign, token);
  untriedToken = undefined;
  history.replaceState(null, "", `/${encodeURIComponent(campaign)}`);
  dispatchEvent(new Event("hashchange"));
}

function openLink(campaign: string, token: string) {
  if (isSpent(token) && token !== heldFor(campaign)) {
    history.replaceState(null, "", location.pathname);
    cameBySpentLink = true;
  } else {
    noteOpened(token);
    tryToken(token, location.pathname);
  }
}

export interface Arrival extends Address {
  bySpentLink?: boolean;
}

function arrive(): Arrival {
  const { campaign, token, route } = parseAddress(location);
  if (!hasSignedOut()) {
    if (token) openLink(campaign, token);
    return cameBySpentLink
      ? { campaign, route, bySpentLink: true }
      : {
          campaign,
          route,
          token: untriedToken ?? heldFor(campaign) ?? openedInvitation(campaign).read(),
        };
  }
  // Loading the page again also drops whatever it had read.
  location.reload();
  return { campaign, route };
}

/** Where the page is, and the token to use there. */
export function useAddress(): Arrival {
  const [address, setAddress] = useState(arrive);
  useEffect(() => {
    const moved = () => setAddress(arrive());
    // A page that comes back by the Back button has missed what other tabs did meanwhile.
    const events = ["hashchange", "storage", "pageshow"];
    for (const event of events) addEventListener(event, moved);
    moved();
    return () => events.forEach((event) => removeEventListener(event, moved));
  }, []);
  return address;
}

/** Forgets every token and every unsettled write, in all of this browser's tabs. */
export async function signOut() {
  spendLinks(everyToken());
  forgetEveryToken();
  forgetInvitations();
  writeStored(SIGNED_OUT, newRequestId());
  await eraseStoredWrites();
  location.reload();
}
