// What a closed campaign shows in place of its orders.
import { useCampaign } from "../shell/campaign";

export function ClosedNotice() {
  const { closed } = useCampaign().about;
  return closed ? <p class="notice">This campaign is closed, and takes no more orders.</p> : null;
}
