// The dialog behind the reader's name.
import { useState } from "preact/hooks";
import { Role } from "@muster/member_pb";
import { Reminders } from "../news/reminders";
import { RenameMemberDialog } from "../setup/renaming";
import { Dialog, Section } from "../ui/components";
import { inSentence, isOwner, personOf } from "./identity";
import { ForgetButton, LinkList } from "./link-list";
import { LookForm } from "./look-controls";
import { useSession } from "./session";
import { LinkForm } from "./sign-in-page";
import { linkOf, linksTo } from "./tokens";

export function WhoDialog({ onClose }: { onClose: () => void }) {
  const { token, about, seenBy } = useSession();
  const [opened, setOpened] = useState<"name" | "reminders">();
  const { caller } = about;
  const campaign = about.campaign?.id ?? "";
  const own = linkOf(token);
  const others = linksTo(campaign).filter((link) => link.token !== token);
  if (opened === "name" && caller) return <RenameMemberDialog member={caller} onClose={onClose} />;
  if (opened === "reminders") {
    return (
      <Dialog key={opened} title="Reminders and bots" onClose={onClose}>
        <Reminders />
      </Dialog>
    );
  }
  return (
    <Dialog title="Who you are" onClose={onClose}>
      <div class="stack who">
        <div class="held-link">
          <p>
            In this tab you are <b>{inSentence(personOf(about))}</b>.
          </p>
          {own && <ForgetButton link={own} />}
        </div>
        <div class="row">
          {!isOwner(about) && !about.closed && !seenBy && (
            <button type="button" onClick={() => setOpened("name")}>
              Change your name
            </button>
          )}
          {!seenBy && (
            <button type="button" onClick={() => setOpened("reminders")}>
              Reminders and bots
            </button>
          )}
          <a class="button" href="/">
            All campaigns
          </a>
        </div>
        {others.length > 0 && (
          <Section title="Also in this browser">
            <LinkList links={others} campaign={campaign} verb="Switch to" />
          </Section>
        )}
        {caller?.role === Role.REFEREE && (
          <Section title="See what others see">
            <LookForm onDone={onClose} />
          </Section>
        )}
        <details>
          <summary>Add someone's link</summary>
          <LinkForm />
        </details>
      </div>
    </Dialog>
  );
}
