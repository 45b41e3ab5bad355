// What only an organiser opens. It is fetched then, and so is no part of a player's first load.
export { TrialBar } from "../rules/trial-bar";
export { NewCampaign } from "./new-campaign";
export { SetUpPage } from "./setup-page";
export { ServerTools } from "./server-tools";
