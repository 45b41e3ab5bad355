// Where other people reach the server, which may not be where this page was opened.
import { useEffect, useState } from "preact/hooks";
import { connect } from "../api/client";

export interface SharedAddress {
  origin: string;
  /** For the command line, if the server has signed its own certificate. */
  pin: string;
}

let known: SharedAddress | undefined;

async function findSharedAddress(): Promise<SharedAddress> {
  const { publicUrl, pin, webPort, webIsLocal } = await connect("").server.getServer({});
  const origin = publicUrl || location.origin;
  // A proxy in front shows a certificate of its own.
  const direct = !webIsLocal || new URL(origin).port === String(webPort);
  return { origin, pin: direct ? pin : "" };
}

/** Until the server has said, it is this page's own. */
export function useSharedAddress(): SharedAddress {
  const [address, setAddress] = useState(known ?? { origin: location.origin, pin: "" });
  useEffect(() => {
    if (!known)
      findSharedAddress().then(
        (found) => setAddress((known = found)),
        () => undefined,
      );
  }, []);
  return address;
}

/** A link of this page's, as someone else should be given it. */
export function sharedLink(link: string, { origin, pin }: SharedAddress): string {
  const { pathname, hash } = new URL(link);
  return `${origin}${pathname}${pin && `?pin=${pin}`}${hash}`;
}
