// The page's one outbox, which belongs to the token in use.
import { createContext } from "preact";
import { useContext, useEffect, useMemo } from "preact/hooks";
import type { Api } from "../api/client";
import { Outbox } from "./outbox";
import { NO_STORAGE, storageFor } from "./storage";

export const OutboxContext = createContext<Outbox | undefined>(undefined);

export function useOutbox(): Outbox {
  const outbox = useContext(OutboxContext);
  if (!outbox) throw new Error("Nobody is signed in.");
  return outbox;
}

/** `api` must be the one that sends `token`. With no token, nothing is stored or taken up. */
export function useNewOutbox(api: Api, token: string | undefined): Outbox {
  const outbox = useMemo(
    () => new Outbox(api, token ? storageFor(token) : NO_STORAGE),
    [api, token],
  );
  useEffect(() => {
    const resume = () => document.hidden || outbox.resume();
    document.addEventListener("visibilitychange", resume);
    outbox.resume();
    return () => {
      document.removeEventListener("visibilitychange", resume);
      outbox.close();
    };
  }, [outbox]);
  return outbox;
}
