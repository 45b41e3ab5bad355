// The Set-up page of an open campaign.
import { save } from "../api/files";
import { isForSetUp, Templates } from "../files/file-import";
import { useTemplates } from "../files/use-templates";
import { RulesPage } from "../rules/rules-page";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import { Loaded, Page, Section } from "../ui/components";
import { CloseCampaign } from "./closing";
import { ChangeSettings } from "./change-settings";
import { Invite } from "./invitations";
import { Members, useMembers } from "./members";
import { OpenInvitation } from "./open-invitation";
import { SeatRequests } from "./seat-requests";
import { RenameCampaign } from "./renaming";
import "./setup.css";
import "../settings/settings.css";

function SettingsFile() {
  const { api, campaign, head, referee, about } = useCampaign();
  const settings = useQuery(
    (signal) => api.campaigns.getSettings({ campaign }, { signal }),
    [api, campaign, head],
  );
  return (
    <Section title="Settings">
      {referee && !about.closed && <ChangeSettings toml={settings.data?.toml} />}
      <Loaded query={settings}>
        {({ toml }) => (
          <>
            <p class="quiet">
              Every map, table and ruling in force. A new campaign can start from this file.
            </p>
            <div class="row">
              <button type="button" onClick={() => save(new Blob([toml]), `${campaign}.toml`)}>
                Download the settings
              </button>
            </div>
            <details class="setup-part">
              <summary>Read them here</summary>
              <pre class="setup-file">{toml}</pre>
            </details>
          </>
        )}
      </Loaded>
      <Templates title="As spreadsheets" templates={useTemplates(isForSetUp)} />
    </Section>
  );
}

function Overview() {
  const { referee, about } = useCampaign();
  const members = useMembers();
  return (
    <Page title="Set-up">
      {referee && !about.closed && <SeatRequests members={members.data ?? []} />}
      {referee && !about.closed && <OpenInvitation members={members.data ?? []} />}
      {referee && <Invite members={members.data ?? []} />}
      <Members members={members} />
      {referee && !about.closed && <RenameCampaign />}
      <SettingsFile />
      {referee && !about.closed && <CloseCampaign />}
    </Page>
  );
}

export function SetUpPage({ route: [part] }: { route: string[] }) {
  const { about } = useCampaign();
  return part === "rules" && !about.closed ? <RulesPage /> : <Overview />;
}
