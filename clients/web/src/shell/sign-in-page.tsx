// The pages and buttons for signing in and out.
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Banner } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { Icon } from "../art/icons";
import { Labelled } from "../ui/components";
import { parseAddress, parsePastedLink } from "./address";
import { LinkList, unsentWarning } from "./link-list";
import { pathOf, signIn, signOut } from "./sign-in";
import "./sign-in.css";
import { toggleTheme, useTheme } from "./theme";
import { everyLink, linksTo } from "./tokens";

async function askToSignOut() {
  const loss = await unsentWarning();
  if (
    confirm(
      `Sign everyone out of every campaign in this browser? To come back, you will need to paste your link.${loss}`,
    )
  )
    await signOut();
}

export function SignOutButton() {
  return (
    <button type="button" title="Sign out" onClick={() => void askToSignOut()}>
      <Icon name="leave" /> <span>Sign out</span>
    </button>
  );
}

export function Preferences() {
  const other = useTheme() === "dark" ? "Light" : "Dark";
  return (
    <div class="preferences">
      <button type="button" title={`${other} theme`} onClick={toggleTheme}>
        <Icon name="theme" />
        <span>{other} theme</span>
      </button>
      <SignOutButton />
    </div>
  );
}

const BANNER_SEATS = ["a", "b", "c", "d", "e"].map((id) => ({ id }));

/** The ways on from a page that one token, or the lack of any, has led to. */
export function OtherLinks({ except }: { except?: string }) {
  const { campaign } = parseAddress(location);
  const isOther = ({ token }: { token: string }) => token !== except;
  const here = campaign ? linksTo(campaign).filter(isOther) : [];
  return (
    <>
      {here.length > 0 && <LinkList links={here} campaign={campaign} verb="Continue as" />}
      {everyLink().some(isOther) && <a href="/">All campaigns</a>}
    </>
  );
}

export function AwaitingConfirmation({ token }: { token: string }) {
  return (
    <main class="sign-in">
      <h1>Muster</h1>
      <p class="notice" role="status">
        This campaign has been restored from a backup. Your link waits until the server's owner
        confirms the members.
      </p>
      <p>Keep your link: you need no new one. This page opens by itself once that is done.</p>
      <OtherLinks except={token} />
      <SignOutButton />
    </main>
  );
}

export function LinkForm() {
  const enter = (event: SubmitEvent) => {
    event.preventDefault();
    const link =
      (event.currentTarget as HTMLFormElement).querySelector("input")?.value.trim() ?? "";
    const { campaign, token } = parsePastedLink(link);
    if (token) signIn(token, pathOf(campaign));
    else signIn(link);
  };
  return (
    <form class="stack" onSubmit={enter}>
      <p>
        Paste the link that your referee sent you. The server's owner pastes the token from{" "}
        <code>owner.token</code>.
      </p>
      <Labelled title="Your link or token">
        <input
          required
          pattern="\s*[!-~]+\s*"
          title="One link or token, with no spaces in it"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
        />
      </Labelled>
      <button class="primary">Enter</button>
    </form>
  );
}

/** The frame of every page that is outside a campaign's own. `title` is the campaign's name, if that is known. */
export function Doorway({ title, children }: { title?: string; children: ComponentChildren }) {
  useEffect(() => {
    document.title = `${title ?? "Sign in"} · Muster`;
  }, [title]);
  return (
    <main class="sign-in">
      <div class="sign-in-banners">
        {BANNER_SEATS.map(({ id }) => (
          <Banner key={id} arms={armsOf(BANNER_SEATS, id)} />
        ))}
      </div>
      <h1 class={title && "sign-in-campaign"}>{title ?? "Muster"}</h1>
      {children}
    </main>
  );
}

/** `refused` is the token that did not work, if there was one. */
export function SignInPage({
  children,
  refused,
}: {
  children?: ComponentChildren;
  refused?: string;
}) {
  return (
    <Doorway>
      {children}
      <OtherLinks except={refused} />
      <LinkForm />
      {refused && <SignOutButton />}
    </Doorway>
  );
}
