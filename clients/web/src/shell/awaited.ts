// What awaits the reader, and where a campaign stands, for the frame and for Home.
import type { GetCampaignResponse } from "@muster/campaign_service_pb";
import { Role } from "@muster/member_pb";
import type { View, Waiting } from "@muster/view_pb";
import { titled } from "../ui/text";
import { turnName } from "../view/turns";

export interface Standing {
  about: GetCampaignResponse;
  view: View;
}

/** What the caller owes, and then the offers that they may answer. */
export function awaitingCaller({ about: { caller, closed }, view }: Standing): Waiting[] {
  if (closed || !caller) return [];
  return [...view.waiting, ...view.offers.flatMap(({ waiting }) => waiting ?? [])].filter(
    ({ seat }) => (seat ? seat === caller.seat : caller.role === Role.REFEREE),
  );
}

/** "Turn 3 · Spending", or "Turn 8 · Closed". */
export function stageOf({ about: { moved, closed }, view }: Standing): string {
  if (closed) return `${turnName(view)} · ${moved ? "Moved" : "Closed"}`;
  const phase = view.turn > 0 && titled(view.ended ? "ended" : view.phase);
  return phase ? `${turnName(view)} · ${phase}` : turnName(view);
}
