// Addresses. An invitation is `/CAMPAIGN#TOKEN`; a page is `/CAMPAIGN#/PAGE/ITEM`, and reads any `?QUERY` itself.

export interface Address {
  /** Empty at the root, which is the owner's. */
  campaign: string;
  token?: string;
  route: string[];
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export function parseAddress({ pathname, hash }: { pathname: string; hash: string }): Address {
  const campaign = decoded(pathname.split("/")[1] ?? "");
  const fragment = hash.slice(1);
  if (fragment && !fragment.startsWith("/")) return { campaign, token: fragment, route: [] };
  return { campaign, route: fragment.replace(/\?.*/, "").split("/").filter(Boolean).map(decoded) };
}

/** The campaign of a public page, `/public/CAMPAIGN`. It reads the path as the server does. */
export function publishedAt(pathname: string): string | undefined {
  const [first, campaign] = pathname.split("/").filter(Boolean);
  return first === "public" && campaign ? decoded(campaign) : undefined;
}

/** Only its campaign and token count, so its scheme may be `muster://`, or left off. */
export function parsePastedLink(link: string): Address {
  return parseAddress(new URL(link.replace(/^(\w+:\/\/)?[^/#]*\/*/, "http://localhost/")));
}

/** The link to a page of this campaign: `href("chronicle", 14n)`. */
export function href(...route: (string | number | bigint)[]): string {
  return `#/${route.map((part) => encodeURIComponent(String(part))).join("/")}`;
}
