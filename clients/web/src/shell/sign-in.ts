// Tokens: out of the address at once, and remembered for their campaign.
import { useEffect, useState } from "preact/hooks";
import { type Address, parseAddress } from "./address";
import { recall, remember } from "./memory";

const keyOf = (campaign: string) => `token/${campaign}`;
/** The owner's token, kept for the root, opens every campaign. */
const held = (campaign: string) => recall(keyOf(campaign)) ?? recall(keyOf(""));

/** A token that replaces one that is held only once the server has taken it, so a bad link locks no one out. */
let onTrial: string | undefined;

/** To be called when the server has answered the token in use. */
export function keepToken() {
  if (onTrial) remember(keyOf(parseAddress(location).campaign), onTrial);
  onTrial = undefined;
}

/** Keeps a token that the server has just given for another campaign. */
export function holdToken(campaign: string, token: string) {
  remember(keyOf(campaign), token);
}

export const canOpen = (campaign: string) => !!held(campaign);

function arrive(): Address {
  const { campaign, token, route } = parseAddress(location);
  if (token) {
    history.replaceState(null, "", location.pathname);
    onTrial = token;
    if (!held(campaign)) keepToken();
  }
  return { campaign, route, token: onTrial ?? held(campaign) };
}

/** Where the page is, and the token to use there. */
export function useAddress(): Address {
  const [address, setAddress] = useState(arrive);
  useEffect(() => {
    const moved = () => setAddress(arrive());
    addEventListener("hashchange", moved);
    moved();
    return () => removeEventListener("hashchange", moved);
  }, []);
  return address;
}

/** Forgets the token in use here. */
export function signOut() {
  const own = keyOf(parseAddress(location).campaign);
  remember(recall(own) ? own : keyOf(""), undefined);
  location.reload();
}
