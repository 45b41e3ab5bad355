// The links that this browser holds, to switch to or to forget.
import type { ComponentChildren } from "preact";
import { countStoredWrites } from "../outbox/storage";
import { useQuery } from "../ui/hooks";
import { counted } from "../ui/text";
import { inSentence, personHolding } from "./identity";
import "./link-list.css";
import { forgetLink, switchTo } from "./sign-in";
import type { Link } from "./tokens";

/** A sentence to follow a question, if one token or any has writes that would be dropped. */
export async function unsentWarning(token?: string): Promise<string> {
  const unsettled = await countStoredWrites(token);
  return unsettled > 0
    ? ` The outbox holds ${counted(unsettled, "order")} with no answer yet, which will not be sent again.`
    : "";
}

async function askToForget(link: Link) {
  const comingBack = link.ended ? "" : " To use it here again, you will need to paste it.";
  const question = `Forget the link of ${inSentence(personHolding(link))} in this browser?`;
  if (confirm(question + comingBack + (await unsentWarning(link.token))))
    await forgetLink(link.token);
}

export function ForgetButton({ link }: { link: Link }) {
  return (
    <button
      type="button"
      class="link"
      aria-label={`Forget the link of ${inSentence(personHolding(link))}`}
      onClick={() => void askToForget(link)}
    >
      Forget
    </button>
  );
}

/** They are sent only by a page that is open as the token's holder. */
export function Unsent({ token, until }: { token: string; until: string }) {
  const { data: count = 0 } = useQuery(() => countStoredWrites(token), [token]);
  if (count === 0) return null;
  return (
    <p class="held-link-note">
      {counted(count, "order has", "orders have")} no answer yet, and will be tried again {until}.
    </p>
  );
}

interface HeldLinkProps {
  link: Link;
  /** Where pressing it leads. */
  campaign: string;
  /** The button's first words: "Switch to". */
  verb: string;
  /** Leaves out the button that forgets it. */
  kept?: boolean;
  children?: ComponentChildren;
}

export function HeldLink({ link, campaign, verb, kept, children }: HeldLinkProps) {
  const person = personHolding(link);
  return (
    <div class="held-link" role="group" aria-label={person}>
      {link.ended ? (
        <p>
          {person} <span class="tag alarm">Link ended</span>
        </p>
      ) : (
        <button type="button" onClick={() => switchTo(link.token, campaign)}>
          {verb} {inSentence(person)}
        </button>
      )}
      {!kept && <ForgetButton link={link} />}
      {children}
      {!link.ended && !kept && <Unsent token={link.token} until="when they are back" />}
    </div>
  );
}

export function LinkList({
  links,
  ...props
}: { links: Link[] } & Pick<HeldLinkProps, "campaign" | "verb">) {
  return (
    <div class="stack">
      {links.map((link) => (
        <HeldLink key={link.token} link={link} {...props} />
      ))}
    </div>
  );
}
