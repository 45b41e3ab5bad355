// Who is really using an open campaign. During a look as a seat, `useCampaign` gives that seat instead.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { GetCampaignResponse } from "@muster/campaign_service_pb";

export interface Session {
  token: string;
  about: GetCampaignResponse;
  /** The seat that they are looking as, or `spectator`. */
  seenBy?: string;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("No campaign is open.");
  return session;
}
