// Changing the whole rules file of a campaign that has begun.
import { useMemo, useRef, useState } from "preact/hooks";
import type { Setting } from "@muster/settings_schema_pb";
import { Correction } from "../corrections/correction";
import { firstPresetOf, systemOf } from "../settings/presets";
import { readSettings } from "../settings/toml";
import { isSame } from "../settings/toml-edit";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Dialog, Loaded, Page } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { adoptEarlierDrafts, draftsOf, keepAsSource, useDraft } from "./drafts";
import { fileOf, RulesEditor } from "./rules-editor";

const NO_SCHEMA: Setting[] = [];

/** Seats come and go by orders, and a file does not change them. */
const rulesIn = (toml: string) => ({ ...readSettings(toml), seats: undefined });

function Editing({ inForce }: { inForce: string }) {
  const { api, campaign, about } = useCampaign();
  const member = about.caller?.id ?? "";
  const [names] = useState(() => {
    adoptEarlierDrafts(campaign, member);
    return draftsOf(campaign, member);
  });
  const [typed, setTyped] = useDraft(names.text);
  const [base, setBase] = useDraft(names.base);
  const [source, setSource] = useDraft(names.source);
  const [reviewing, setReviewing] = useState(false);
  const system = systemOf(inForce);
  const preset = useQuery((signal) => firstPresetOf(api, system, signal), [api, system]);

  const overtaken = useMemo(
    () => base !== undefined && !isSame(rulesIn(base), rulesIn(inForce)),
    [base, inForce],
  );
  const unedited = overtaken ? inForce : (source ?? inForce);
  const text = typed ?? unedited;
  const onText = (next: string) => {
    if (typed === undefined) {
      if (overtaken) setSource(undefined);
      setBase(inForce);
    }
    setTyped(next === unedited ? undefined : next);
  };
  const change = useMemo(() => ({ case: "settingsFile" as const, value: fileOf(text) }), [text]);
  const onDone = () =>
    void keepAsSource(api, campaign, text, member).then(() => location.assign(href("setup")));
  const warning = typed !== undefined && overtaken && (
    <p class="notice" role="alert">
      The settings have changed since you began this draft. Putting it in force would undo that.
    </p>
  );

  return (
    <div class="stack">
      {warning}
      <RulesEditor
        {...{ api, campaign, text, onText }}
        name={about.campaign?.name ?? ""}
        owner={about.caller?.id === "owner"}
        schema={preset.data?.schema ?? NO_SCHEMA}
      />
      <div class="setup-verdict unpinned">
        <p class="quiet" role="status">
          {typed === undefined ? "These rules are in force." : "Your draft is not in force yet."}
        </p>
        <div class="row">
          <button type="button" disabled={typed === undefined} onClick={() => setTyped(undefined)}>
            Discard the draft
          </button>
          <button
            type="button"
            class="primary"
            disabled={typed === undefined}
            onClick={() => setReviewing(true)}
          >
            Review…
          </button>
        </div>
      </div>
      {reviewing && (
        <Dialog title="Change the rules" wide onClose={() => setReviewing(false)}>
          <Correction kind="adjust" request={{ change }} onDone={onDone}>
            <p class="quiet">
              These rules hold from now on. What has been played stands as it is, and the campaign
              keeps its seats.
            </p>
          </Correction>
        </Dialog>
      )}
    </div>
  );
}

export function RulesPage() {
  const { api, campaign, head } = useCampaign();
  const settings = useQuery(
    (signal) => api.campaigns.getSettings({ campaign }, { signal }),
    [api, campaign, head],
  );
  // A lost connection must not take the editor away.
  const last = useRef<string>();
  const inForce = (last.current = settings.data?.toml ?? last.current);
  return (
    <Page title="The rules file" tools={<a href={href("setup")}>Back to Set-up</a>}>
      <Loaded query={inForce ? { data: inForce, loading: false } : { ...settings, data: inForce }}>
        {(toml) => <Editing inForce={toml} />}
      </Loaded>
    </Page>
  );
}
