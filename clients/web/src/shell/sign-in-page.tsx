// Signing in and out, and the frame of the owner's pages.
import type { ComponentChildren } from "preact";
import { Banner } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { Icon } from "../art/icons";
import { OutboxNotices } from "../outbox/notices";
import { countStoredWrites } from "../outbox/storage";
import { Labelled } from "../ui/components";
import { counted } from "../ui/text";
import { parsePastedLink } from "./address";
import { signIn, signOut } from "./sign-in";
import "./sign-in.css";
import { toggleTheme, useTheme } from "./theme";

async function askToSignOut() {
  const unsettled = await countStoredWrites();
  const loss =
    unsettled > 0
      ? ` The outbox holds ${counted(unsettled, "order")} with no answer yet, which will not be sent again.`
      : "";
  if (
    confirm(
      `Sign out of every campaign in this browser? To come back, you will need to paste your link.${loss}`,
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

export function OwnerFrame({ children }: { children: ComponentChildren }) {
  return (
    <div class="frame owner-frame">
      <header class="masthead">
        <a class="campaign-name" href="/">
          Muster
        </a>
        <Preferences />
      </header>
      <div class="above-page">
        <OutboxNotices />
      </div>
      <main>{children}</main>
    </div>
  );
}

const BANNER_SEATS = ["a", "b", "c", "d", "e"].map((id) => ({ id }));

export function AwaitingConfirmation() {
  return (
    <main class="sign-in">
      <h1>Muster</h1>
      <p class="notice" role="status">
        This campaign has been restored from a backup. Your link waits until the server's owner
        confirms the members.
      </p>
      <p>Keep your link: you need no new one. This page opens by itself once that is done.</p>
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
    if (token) signIn(token, `/${encodeURIComponent(campaign)}`);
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

export function SignInPage({
  children,
  foot,
}: {
  children?: ComponentChildren;
  foot?: ComponentChildren;
}) {
  return (
    <Doorway>
      {children}
      <LinkForm />
      {foot}
    </Doorway>
  );
}
