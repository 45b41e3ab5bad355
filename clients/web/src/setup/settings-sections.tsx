// The Set-up page's sections for the settings and the map, which share one draft.
import { useRef } from "preact/hooks";
import { Page } from "@muster/view_pb";
import { save } from "../api/files";
import { isForSetUp, Templates } from "../files/file-import";
import { useTemplates } from "../files/use-templates";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Loaded, Section } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { ChangeSettings } from "./change-settings";
import { MapPictureButtons } from "./map-picture";
import type { SettingsDraft, useSettingsDraft } from "./settings-draft";
import { PagePart } from "./page-parts";

function SettingsFile({ toml }: { toml: string }) {
  const { campaign } = useCampaign();
  return (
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
  );
}

export function useCanChangeMap() {
  const { about, view } = useCampaign();
  return !about.closed && view.pages.includes(Page.MAP);
}

export function SettingsSections({ draft, onDraft }: ReturnType<typeof useSettingsDraft>) {
  const { api, campaign, head, about } = useCampaign();
  const settings = useQuery(
    (signal) => api.campaigns.getSettings({ campaign }, { signal }),
    [api, campaign, head],
  );
  // The last that was read is kept, so that a lost connection loses no edit.
  const last = useRef<string>();
  const toml = (last.current = settings.data?.toml ?? last.current);
  const canChangeMap = useCanChangeMap();
  const open = draft?.forms === "map" && !canChangeMap ? "all" : draft?.forms;
  const forms = (which: SettingsDraft["forms"]) =>
    toml &&
    open === which && <ChangeSettings {...{ toml, onDraft }} draft={{ ...draft, forms: which }} />;
  const opener = (which: SettingsDraft["forms"], label: string) =>
    toml && (
      <button type="button" onClick={() => onDraft({ ...draft, forms: which })}>
        {label}
      </button>
    );
  return (
    <>
      <PagePart name="Settings">
        <Section title="Settings">
          {!about.closed &&
            (forms("all") || (
              <div class="row">
                {opener("all", "Change the settings")}
                <a class="button" href={href("setup", "rules")}>
                  Edit the rules file
                </a>
              </div>
            ))}
          <Loaded query={settings}>{({ toml }) => <SettingsFile toml={toml} />}</Loaded>
          <Templates title="As spreadsheets" templates={useTemplates(isForSetUp)} />
        </Section>
      </PagePart>
      {canChangeMap && (
        <PagePart name="Map">
          <Section title="Map">
            <div class="row">
              {open !== "map" && opener("map", "Change the map")}
              <MapPictureButtons />
            </div>
            {forms("map")}
          </Section>
        </PagePart>
      )}
    </>
  );
}
