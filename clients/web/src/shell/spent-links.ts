// No page can take a link out of the browser's history. So forgetting a token, or signing out, marks
// it as spent, and a spent token is accepted only when it is pasted.
import { keysStarting, readStored, writeStored } from "./storage";
import { hashOf } from "./tokens";

const OPENED = "opened/";
const SPENT = "spent/";

export const noteOpened = (token: string) => writeStored(OPENED + hashOf(token), "yes");
export const forgetOpened = (token: string) => writeStored(OPENED + hashOf(token), undefined);
export const isSpent = (token: string) => readStored(SPENT + hashOf(token)) !== undefined;
export const spendLink = (token: string) => writeStored(SPENT + hashOf(token), "yes");

/** Those that are held, and every other that this browser has opened. */
export function spendLinks(held: string[]) {
  held.forEach(spendLink);
  for (const key of keysStarting(OPENED)) {
    writeStored(key, undefined);
    writeStored(SPENT + key.slice(OPENED.length), "yes");
  }
}
