// The Set-up page of an open campaign, which is for referees.
import { useState } from "preact/hooks";
import { Publishing } from "../news/publishing";
import { Webhooks } from "../news/webhooks";
import { RulesPage } from "../rules/rules-page";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Page, Section } from "../ui/components";
import { CloseCampaign } from "./closing";
import { Copies } from "./copies";
import { ForkPage } from "./fork-page";
import { Invite } from "./invitations";
import { Members } from "./members";
import { OpenInvitation } from "./open-invitation";
import { goToPart, PageContents, PagePart } from "./page-parts";
import { RenameSide } from "./rename-side";
import { RenameCampaign } from "./renaming";
import { SeatRequests } from "./seat-requests";
import { useSettingsDraft } from "./settings-draft";
import { SettingsSections, useCanChangeMap } from "./settings-sections";
import { useMembers } from "./use-members";
import "./setup.css";
import "../settings/settings.css";

function Names() {
  return (
    <Section title="Names">
      <div class="row">
        <RenameCampaign />
        <RenameSide />
      </div>
      <p class="quiet">
        Members are renamed in the list above. Whatever else the game lets you rename, such as an
        army or a place, is an order on <a href={href("now")}>the Now page</a>.
      </p>
    </Section>
  );
}

function Overview() {
  const open = !useCampaign().about.closed;
  const members = useMembers();
  const people = members.data ?? [];
  const { draft, onDraft } = useSettingsDraft();
  const [resumed] = useState(draft);
  const parts = {
    Invite: true,
    Members: true,
    Names: open,
    Settings: true,
    Map: useCanChangeMap(),
    News: true,
    Copies: true,
    Closing: open,
  };
  return (
    <Page title="Set-up">
      <PageContents names={Object.entries(parts).flatMap(([name, shown]) => (shown ? name : []))} />
      {open && resumed && draft && (
        <p class="notice setup-resumed">
          A change that you began is not finished.{" "}
          <button
            type="button"
            class="link"
            onClick={() => goToPart(draft.forms === "map" && parts.Map ? "Map" : "Settings")}
          >
            Go on with it
          </button>
        </p>
      )}
      <PagePart name="Invite">
        {open && <SeatRequests members={people} />}
        {open && <OpenInvitation members={people} />}
        <Invite members={people} />
      </PagePart>
      <PagePart name="Members">
        <Members members={members} />
      </PagePart>
      <PagePart name="Names">{open && <Names />}</PagePart>
      <SettingsSections {...{ draft, onDraft }} />
      <PagePart name="News">
        <Webhooks />
        <Publishing />
      </PagePart>
      <PagePart name="Copies">
        <Copies />
      </PagePart>
      <PagePart name="Closing">{open && <CloseCampaign />}</PagePart>
    </Page>
  );
}

export function SetUpPage({ route: [part, item] }: { route: string[] }) {
  const { about } = useCampaign();
  if (part === "fork") return <ForkPage key={item} from={item} />;
  return part === "rules" && !about.closed ? <RulesPage /> : <Overview />;
}
