// Keeps checking the history, and says above every page if it is not the one that this browser saw.
import { Icon } from "../art/icons";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { acknowledgeNamesake, describeChange } from "./history";
import "./proof.css";
import { useHistory, useHistoryCheck, useSeen } from "./use-history";

export function HistoryWarning() {
  const { campaign, live } = useCampaign();
  const { refusal } = useHistoryCheck();
  const seen = useSeen();
  const unchecked = useHistory() === "unchecked";
  const change = seen && describeChange(seen);
  if (change)
    return (
      <p class="history-warning" role="alert">
        <Icon name="warning" /> <b>This campaign's history has changed.</b> {change.found}{" "}
        <a href={href("proof")}>What to do</a>
      </p>
    );
  // The frame already says so when the server is out of reach.
  if (refusal && live && unchecked)
    return (
      <p class="notice" role="status">
        This browser cannot check that the history is unchanged, because the server has not sent
        what it needs. If that lasts, reload the page.
      </p>
    );
  if (!seen?.hasNamesake) return null;
  return (
    <div class="notice row" role="status">
      <p>
        This is a new campaign, with a history of its own. The one that you knew by this name was
        deleted or renamed.
      </p>
      <button type="button" onClick={() => acknowledgeNamesake(campaign)}>
        OK
      </button>
    </div>
  );
}
