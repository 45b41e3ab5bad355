// Signing in and out. A token is taken out of the address at once, and the page never puts one there.
import { useEffect, useState } from "preact/hooks";
import { newRequestId } from "../api/retry";
import { eraseStoredWrites } from "../outbox/storage";
import { type Address, parseAddress } from "./address";
import { recall, remember } from "./memory";
import { forgetEveryToken, hashOf, heldFor, holdToken } from "./tokens";

/** A token that replaces one that is held only once the server has taken it, so a bad link locks no one out. */
let onTrial: string | undefined;

/** It changes at each signing out, which is how the other tabs learn of one. */
const SIGNED_OUT = "signed-out";
const signedOutBefore = recall(SIGNED_OUT);
const hasSignedOut = () => recall(SIGNED_OUT) !== signedOutBefore;

/** To be called when the server has answered the token in use. */
export function keepToken() {
  if (onTrial && !hasSignedOut()) holdToken(parseAddress(location).campaign, onTrial);
  onTrial = undefined;
}

function tryToken(token: string, path: string) {
  history.replaceState(null, "", path);
  onTrial = token;
  if (!heldFor(parseAddress(location).campaign)) keepToken();
}

/** For a token that was pasted. It stays out of the address, which the browser's history would keep. */
export function signIn(token: string, path = location.pathname) {
  tryToken(token, path);
  dispatchEvent(new Event("hashchange"));
}

/** No page can take a link out of the browser's history, so one that is opened works only until the next signing out. */
function isSpent(token: string): boolean {
  const key = `opened/${hashOf(token)}`;
  const since = signedOutBefore ?? "the start";
  if (recall(key) === undefined) remember(key, since);
  return recall(key) !== since;
}

/** The campaign whose spent link brought the browser here. */
let spentLinkTo: string | undefined;

function openLink(campaign: string, token: string) {
  spentLinkTo = isSpent(token) ? campaign : undefined;
  if (spentLinkTo === undefined) tryToken(token, location.pathname);
  else history.replaceState(null, "", location.pathname);
}

export interface Arrival extends Address {
  bySpentLink?: boolean;
}

function arrive(): Arrival {
  const { campaign, token, route } = parseAddress(location);
  if (!hasSignedOut()) {
    if (token) openLink(campaign, token);
    return { campaign, route, token: onTrial ?? heldFor(campaign), bySpentLink: spentLinkTo === campaign };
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
  forgetEveryToken();
  remember(SIGNED_OUT, newRequestId());
  await eraseStoredWrites();
  location.reload();
}
