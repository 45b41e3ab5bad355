// Starting a campaign: its name and its preset, over the editor of that preset.
import { useState } from "preact/hooks";
import { allPages, type Api } from "../api/client";
import { type Draft, useDraftOf } from "../new-campaign/draft";
import { CampaignEditor } from "../new-campaign/editor";
import { listPresets } from "../settings/presets";
import { href } from "../shell/address";
import { Dialog, Labelled, Loaded, Page, Refused, Section } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { titled } from "../ui/text";
import { InvitationCard, linkTo } from "./invitation-card";
import "../new-campaign/new-campaign.css";

const START_AGAIN = "Start again? This discards the name, and your changes to every preset.";

const openSetUp = (campaign: string) => location.replace(linkTo(campaign) + href("setup"));

function OwnLink({ campaign, token }: { campaign: string; token: string }) {
  const open = () => openSetUp(campaign);
  return (
    <Dialog title="Your own link" onClose={open}>
      <div class="stack">
        <p>
          This browser now holds it. Keep a copy, for your phone and for after you sign out: it is
          not shown again.
        </p>
        <ul>
          <InvitationCard who="You" link={linkTo(campaign, token)} />
        </ul>
        <div class="dialog-foot">
          <button type="button" class="primary" onClick={open}>
            Open the campaign
          </button>
        </div>
      </div>
    </Dialog>
  );
}

/** The outbox may have made the campaign after this page was left, and its draft is then done with. */
async function finishIfMade(api: Api, draft: Draft, signal: AbortSignal) {
  if (!draft.read("sent")) return;
  const campaigns = await allPages(
    (page) => api.campaigns.listCampaigns(page, { signal }),
    (page) => page.campaigns,
  );
  const preset = draft.read("sent");
  if (preset && campaigns.some(({ name }) => name === draft.read("name")?.trim()))
    await draft.finish(preset);
}

export function NewCampaign({ api, token }: { api: Api; token: string }) {
  const draft = useDraftOf(token);
  const [made, setMade] = useState<{ campaign: string; token?: string }>();
  useQuery((signal) => finishIfMade(api, draft, signal), [api, draft]);
  const presets = useQuery((signal) => listPresets(api, signal), [api]);
  const chosen = presets.data?.find(({ id }) => id === draft.read("preset")) ?? presets.data?.[0];
  const id = chosen?.id;
  const whole = useQuery(
    async (signal) =>
      id ? (await api.campaigns.getPreset({ preset: id }, { signal })).preset : undefined,
    [api, id],
  );
  if (made)
    return (
      <Page title="A new campaign" lead="The campaign has begun.">
        {made.token && <OwnLink campaign={made.campaign} token={made.token} />}
      </Page>
    );
  const startAgain = (
    <button
      type="button"
      disabled={draft.isEmpty}
      onClick={() => confirm(START_AGAIN) && draft.startAgain()}
    >
      Start again
    </button>
  );
  return (
    <Page
      title="A new campaign"
      lead="This browser keeps your draft until you start the campaign."
      tools={startAgain}
    >
      <div class="setup-name">
        <Labelled title="Name of the campaign">
          <input
            type="text"
            name="campaign"
            autocomplete="off"
            value={draft.read("name") ?? ""}
            onInput={(event) => draft.write("name", event.currentTarget.value || undefined)}
          />
        </Labelled>
      </div>
      <Section title="Rules">
        <Loaded query={presets}>
          {(all) => (
            <div class="setup-cards setup-presets" role="radiogroup" aria-label="Rules">
              {all.map((preset) => (
                <label key={preset.id} class="choice">
                  <input
                    type="radio"
                    name="preset"
                    checked={preset.id === id}
                    onChange={() => draft.write("preset", preset.id)}
                  />
                  <span>
                    <b>{titled(preset.id)}</b>
                    {draft.hasChanged(preset.id) && <span class="new-changed"> (changed)</span>}
                    <small>{preset.summary}</small>
                  </span>
                </label>
              ))}
            </div>
          )}
        </Loaded>
        <p class="setup-preset-summary">{chosen?.summary}</p>
      </Section>
      <Refused refusal={whole.refusal} />
      {whole.data && whole.data.id === id && (
        <CampaignEditor
          key={id}
          {...{ api, draft }}
          preset={whole.data}
          onMade={(campaign, tidied) => {
            setMade(campaign);
            if (!campaign.token) void tidied.then(() => openSetUp(campaign.campaign));
          }}
        />
      )}
    </Page>
  );
}
