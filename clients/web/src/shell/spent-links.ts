// No page can take a link out of the browser's history. So signing out spends every token that this
// browser has opened or held, and a spent one is taken only when it is pasted.
import { keysStarting, recall, remember } from "./storage";
import { hashOf } from "./tokens";

const OPENED = "opened/";
const SPENT = "spent/";

export const noteOpened = (token: string) => remember(OPENED + hashOf(token), "yes");
export const isSpent = (token: string) => recall(SPENT + hashOf(token)) !== undefined;

export function spendLinks(held: string[]) {
  held.forEach(noteOpened);
  for (const key of keysStarting(OPENED)) {
    remember(key, undefined);
    remember(SPENT + key.slice(OPENED.length), "yes");
  }
}
