// What stands round a page when no campaign is open.
import type { ComponentChildren } from "preact";
import { Banner } from "../art/emblems";
import { armsOf } from "../art/heraldry";
import { Icon } from "../art/icons";
import { Labelled } from "../ui/parts";
import { signOut } from "./sign-in";
import { toggleTheme, useTheme } from "./theme";

export function Preferences() {
  const other = useTheme() === "dark" ? "Light" : "Dark";
  const leave = () => confirm("Sign out? You will need your link to come back.") && signOut();
  return (
    <div class="preferences">
      <button type="button" title={`${other} theme`} onClick={toggleTheme}>
        <Icon name="theme" />
        <span>{other} theme</span>
      </button>
      <button type="button" title="Sign out" onClick={leave}>
        <Icon name="leave" />
        <span>Sign out</span>
      </button>
    </div>
  );
}

export function Porch({ children }: { children: ComponentChildren }) {
  return (
    <div class="frame porch">
      <header class="masthead">
        <a class="campaign-name" href="/">
          Muster
        </a>
        <Preferences />
      </header>
      <main>{children}</main>
    </div>
  );
}

const HOST = ["a", "b", "c", "d", "e"].map((id) => ({ id }));

/** Asks for a link. A `muster://` one serves as well: only its campaign and token are used. */
export function Gate({ children }: { children?: ComponentChildren }) {
  const enter = (event: SubmitEvent) => {
    event.preventDefault();
    const link = (event.currentTarget as HTMLFormElement).querySelector("input")?.value.trim() ?? "";
    const [, campaign, token] = /\/\/[^/#]+\/?([\w%-]*)#(.+)$/.exec(link) ?? [];
    location.replace(token ? `/${campaign}#${token}` : `#${link}`);
  };
  return (
    <main class="gate">
      <div class="gate-banners">
        {HOST.map(({ id }) => (
          <Banner key={id} arms={armsOf(HOST, id)} />
        ))}
      </div>
      <h1>Muster</h1>
      {children}
      <p>Open the link that your referee sent you, or paste it here.</p>
      <form class="stack" onSubmit={enter}>
        <Labelled title="Your link">
          <input required autocomplete="off" autocapitalize="off" spellcheck={false} />
        </Labelled>
        <button class="primary">Enter</button>
      </form>
    </main>
  );
}
