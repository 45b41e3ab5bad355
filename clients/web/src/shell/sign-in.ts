// Signing in, switching and signing out. A token is taken out of the address at once, and the page never puts one there.
import { useEffect, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import { newRequestId } from "../api/retry";
import { eraseStoredWrites } from "../outbox/storage";
import { type Address, parseAddress } from "./address";
import { lookOf, setLook } from "./look";
import { readStored, writeStored } from "./storage";
import { forgetInvitations, openedInvitation } from "./sign-in-invitations";
import { forgetOpened, isSpent, noteOpened, spendLink, spendLinks } from "./spent-links";
import {
  adoptEarlierTokens,
  everyLink,
  forgetEveryToken,
  heldFor,
  holdToken,
  keepInThisTab,
  linkOf,
  linksTo,
  releaseToken,
} from "./tokens";

/** A token that has just come. It joins others only once the server has taken it, so a bad link locks no one out. */
let offered: { token: string; campaign: string; pasted: boolean } | undefined;

/** After a spent link the page asks for another, and does not open as whoever else is signed in. */
let cameBySpentLink = false;

/** It changes at each signing out, which is how the other tabs learn of one. */
const SIGNED_OUT = "signed-out";
const signedOutBefore = readStored(SIGNED_OUT);
const hasSignedOut = () => readStored(SIGNED_OUT) !== signedOutBefore;

/** Has the page work out again who is signed in. */
export const arriveAgain = () => void dispatchEvent(new Event("hashchange"));

export const pathOf = (campaign: string) => `/${encodeURIComponent(campaign)}`;

/** Opens a campaign in this tab as a token's holder. Other tabs stay as they are. */
export function switchTo(token: string, campaign: string) {
  if (hasSignedOut()) return;
  offered = undefined;
  cameBySpentLink = false;
  holdToken(campaign, token);
  setLook(campaign, token, undefined);
  if (parseAddress(location).campaign === campaign) arriveAgain();
  else location.assign(pathOf(campaign));
}

/** To be called when the server has answered the token in use, and nobody need be asked about it. */
export function keepToken(token: string) {
  if (offered?.token === token) switchTo(token, parseAddress(location).campaign);
}

function tryToken(token: string, path: string, pasted: boolean) {
  history.replaceState(null, "", path);
  const { campaign } = parseAddress(location);
  const working = linksTo(campaign).filter(({ ended }) => !ended);
  const known = working.some((link) => link.token === token && !link.untried);
  offered = known ? undefined : { token, campaign, pasted };
  cameBySpentLink = false;
  if (known || (working.length === 0 && !linkOf(token)))
    holdToken(campaign, token, { untried: true });
}

/** For a token that was pasted. It stays out of the address, which the browser's history would keep. */
export function signIn(token: string, path = location.pathname) {
  // A link to one of the campaign's pages, such as a poster's, is followed once signed in.
  const page = path === location.pathname && location.hash.startsWith("#/") ? location.hash : "";
  tryToken(token, path + page, true);
  arriveAgain();
}

/** For the token in use at the root, which has proved to be a member's. */
export function leaveRoot(campaign: string) {
  if (offered) tryToken(offered.token, pathOf(campaign), offered.pasted);
  arriveAgain();
}

export const isOpenInvitation = ({ reason }: Refusal) => reason === "OPEN_INVITATION";
export const awaitsAdmission = ({ reason }: Refusal) => reason === "NOT_ADMITTED";

/** To be called when the token in use turns out to be an open invitation. Signing out does not spend one. */
export function setAsideInvitation(campaign: string, token: string) {
  if (hasSignedOut()) return;
  offered = { token, campaign, pasted: false };
  releaseToken(token);
  if (campaign) openedInvitation(campaign).write(token);
  forgetOpened(token);
}

/** For the token that asking for a seat has given. */
export function signInAsNewcomer(campaign: string, token: string) {
  if (hasSignedOut()) return;
  openedInvitation(parseAddress(location).campaign).write(undefined);
  history.replaceState(null, "", pathOf(campaign));
  switchTo(token, campaign);
}

function openLink(token: string) {
  if (isSpent(token) && !linkOf(token)) {
    history.replaceState(null, "", location.pathname);
    cameBySpentLink = true;
  } else {
    noteOpened(token);
    tryToken(token, location.pathname, false);
  }
}

export interface Arrival extends Address {
  bySpentLink?: boolean;
  /** The token came in a link, and is not held. Its holder is asked before it takes anyone's place. */
  isNew?: boolean;
  /** The seat that a referee is looking as. */
  seenBy?: string;
}

function arrive(): Arrival {
  const { campaign, token: linked, route } = parseAddress(location);
  if (hasSignedOut()) {
    // Loading the page again also drops whatever it had read.
    location.reload();
    return { campaign, route };
  }
  if (linked) openLink(linked);
  if (cameBySpentLink) return { campaign, route, bySpentLink: true };
  // Back may have left the campaign that it was for.
  if (offered?.campaign !== campaign) offered = undefined;
  if (offered) {
    const { token, pasted } = offered;
    return { campaign, route, token, isNew: !pasted && !linkOf(token) };
  }
  const token = heldFor(campaign);
  if (!token) {
    const invitation = linksTo(campaign).length === 0 && openedInvitation(campaign).read();
    return { campaign, route, token: invitation || undefined };
  }
  keepInThisTab(campaign, token);
  return { campaign, route, token, seenBy: lookOf(campaign, token) };
}

/** Where the page is, and the token to use there. */
export function useAddress(): Arrival {
  const [address, setAddress] = useState(() => {
    adoptEarlierTokens();
    return arrive();
  });
  useEffect(() => {
    const moved = () => setAddress(arrive());
    // A page that comes back by the Back button has missed what other tabs did meanwhile.
    const events = ["hashchange", "popstate", "storage", "pageshow"];
    for (const event of events) addEventListener(event, moved);
    moved();
    return () => events.forEach((event) => removeEventListener(event, moved));
  }, []);
  return address;
}

/** Forgets one token and its unsettled writes. A tab that was using it asks who is there. */
export async function forgetLink(token: string) {
  if (offered?.token === token) offered = undefined;
  const { campaign } = parseAddress(location);
  const wasInUse = heldFor(campaign) === token;
  spendLink(token);
  releaseToken(token);
  // So that this tab does not fall to whoever else is held.
  if (wasInUse) keepInThisTab(campaign, token);
  arriveAgain();
  await eraseStoredWrites(token);
}

/** Forgets every token and every unsettled write, in all of this browser's tabs. */
export async function signOut() {
  spendLinks(everyLink().map(({ token }) => token));
  forgetEveryToken();
  forgetInvitations();
  writeStored(SIGNED_OUT, newRequestId());
  await eraseStoredWrites();
  location.reload();
}
