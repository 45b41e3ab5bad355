// A second copy of the links, in a cookie that the server sets. Safari erases what a script has
// stored after a week without a visit, and keeps such a cookie.
import { readStored, writeStored } from "./storage";
import { everyLink, hashOf, heldFor, holdToken, linkListeners } from "./tokens";

/** A host's ports share their cookies. */
const PORT = location.port || "0";
const PATH = `/browser/links/${PORT}`;
const MOST_BYTES = 3000;
const WEEK_SECONDS = 7 * 24 * 60 * 60;
const PATIENCE_MS = 4000;
/** What the cookie was last set to, and on which day. Storage that lacks it is new, or was erased. */
const SAVED = "link-cookie";

/** Each is `CAMPAIGN:TOKEN`. Those in use come first, so they are the last to be left out. */
function cookieText(): string {
  const links = everyLink().filter(({ untried, ended }) => !untried && !ended);
  const rank = ({ campaign, token }: (typeof links)[number]) => Number(heldFor(campaign) !== token);
  const text = links
    .sort((a, b) => rank(a) - rank(b))
    .map(({ campaign, token }) => `${encodeURIComponent(campaign)}:${encodeURIComponent(token)}|`)
    .join("");
  return text.slice(0, text.lastIndexOf("|", MOST_BYTES - 1) + 1);
}

async function call(init: RequestInit = {}): Promise<string> {
  const response = await fetch(PATH, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function recall() {
  const text = await call();
  if (readStored(SAVED) !== undefined) return; // Another tab was quicker, or has signed out.
  for (const pair of text.split("|").filter(Boolean).reverse()) {
    const [campaign = "", token = ""] = pair.split(":").map(decodeURIComponent);
    holdToken(campaign, token);
  }
  writeStored(SAVED, "");
}

/** It is set again each day, which puts off its expiry. */
async function save() {
  const body = cookieText();
  const saved = body && hashOf(body + new Date().toDateString());
  if ([undefined, saved].includes(readStored(SAVED))) return;
  writeStored(SAVED, "saving");
  await call({
    method: "POST",
    headers: { "content-type": "application/x-muster-links" },
    body,
    keepalive: true,
  });
  writeStored(SAVED, saved);
}

let saving: Promise<unknown> = Promise.resolve();

/** One at a time, so that the last word is the latest. A failure is mended by the next. */
function saveSoon() {
  saving = saving.then(save).catch(() => undefined);
}

/** At once, since the server may be out of reach. Safari keeps this one for only a week. */
function setByScript() {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  const text = cookieText();
  document.cookie = `muster-links=${text}; Path=${PATH}; Max-Age=${text ? WEEK_SECONDS : 0}; SameSite=Strict${secure}`;
  writeStored(SAVED, "by script");
}

/** Brings back any links that were erased, and from then on keeps the cookie up to date. */
export async function startLinkCookie() {
  if (readStored(SAVED) === undefined) {
    if (document.cookie.includes(`muster-has-links-${PORT}=`))
      await recall().catch(() => undefined);
    else writeStored(SAVED, "");
  }
  linkListeners.add((forgotten) => {
    if (forgotten) setByScript();
    saveSoon();
  });
  saveSoon();
}
