// What the chronicle keeps in the address, so that it survives Back and a reload and can be linked to.
import { useEffect, useRef, useState } from "preact/hooks";
import { href } from "../shell/address";

/** Any part may be empty. */
export interface ChronicleAddress {
  search: string;
  /** A turn's number. */
  turn: string;
  /** A seat, or `referee`. */
  seat: string;
  /** A member's id. */
  member: string;
  only: string;
  /** The entry that the replay shows. Without it, that is the first of `turn`, or else the latest. */
  at: string;
}

export function chronicleHref(address: Partial<ChronicleAddress>): string {
  const query = new URLSearchParams(Object.entries<string>(address).filter(([, value]) => value));
  return [href("chronicle"), String(query)].filter(Boolean).join("?");
}

/** A number that is none is left out. */
export function parseChronicleAddress(hash: string): ChronicleAddress {
  const query = new URLSearchParams(hash.replace(/^[^?]*/, ""));
  const text = (key: string) => query.get(key) ?? "";
  const number = (key: string) => (/^\d{1,9}$/.test(text(key)) ? String(Number(text(key))) : "");
  return {
    search: text("search"),
    turn: number("turn"),
    seat: text("seat"),
    member: text("member"),
    only: text("only"),
    at: number("at"),
  };
}

const pageOf = (hash: string) => hash.split("?")[0];

/** A change takes the place of the present address, so Back leaves the chronicle in one step. */
export function useChronicleAddress() {
  const [address, setAddress] = useState(() => parseChronicleAddress(location.hash));
  const latest = useRef(address);
  const [page] = useState(pageOf(location.hash));
  useEffect(() => {
    const moved = () => setAddress((latest.current = parseChronicleAddress(location.hash)));
    addEventListener("hashchange", moved);
    return () => removeEventListener("hashchange", moved);
  }, []);
  const change = (changes: Partial<ChronicleAddress>) => {
    if (pageOf(location.hash) !== page) return;
    setAddress((latest.current = { ...latest.current, ...changes }));
    try {
      history.replaceState(history.state, "", chronicleHref(latest.current));
    } catch {
      // Safari allows only so many in a minute. The next change brings the address up to date.
    }
  };
  return [address, change] as const;
}
