// Where the id of this browser's trial campaign is stored. It is apart so that a player fetches no more of trials.
export const TRIAL_KEY = "trial";
