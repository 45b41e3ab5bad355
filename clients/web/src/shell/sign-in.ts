// Tokens: out of the address at once, and remembered for their campaign.
import { useEffect, useState } from "preact/hooks";
import { type Address, parseAddress } from "./address";
import { recall, remember } from "./memory";

const keyOf = (campaign: string) => `token/${campaign}`;

function arrive(): Address {
  const { campaign, token, route } = parseAddress(location);
  if (token) {
    history.replaceState(null, "", location.pathname);
    remember(keyOf(campaign), token);
  }
  // The owner's token, kept for the root, opens every campaign.
  return { campaign, route, token: recall(keyOf(campaign)) ?? recall(keyOf("")) };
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
