// Starting a campaign: a preset, its modules, its map and its settings, checked by the server as they change.
import { useMemo, useState } from "preact/hooks";
import type { Preset } from "@muster/campaign_service_pb";
import type { Seat } from "@muster/member_pb";
import type { Setting } from "@muster/settings_schema_pb";
import { allPages, type Api } from "../api/client";
import { save } from "../api/files";
import { pause } from "../api/retry";
import { SettingsImport, TableImport } from "../settings/settings-import";
import { CampaignMap } from "../map/campaign-map";
import { href } from "../shell/address";
import { useAction, useQuery } from "../ui/hooks";
import { Dialog, Labelled, Loaded, Page, Refused, Section } from "../ui/components";
import { counted, seatName, titled } from "../ui/text";
import { type Editing, SettingsEditor } from "../settings/editors";
import { HexEditor } from "../settings/hex-editor";
import { hexSettingsOf } from "../settings/hex-settings";
import { InvitationCard, linkTo } from "./invitation-card";
import { type Picture, pictureOf } from "../map/picture";
import { readSettings, textOf, type TomlTable, writeSettings } from "../settings/toml";
import { commonSettings, isGroup, type Located, settingsIn } from "../settings/schema";
import { TerritoryEditor, territoryListsOf } from "../settings/territory-editor";

/** Long enough that a drag asks once, when it ends. */
const CHECK_AFTER_MS = 250;

const openSetUp = (campaign: string) => location.replace(linkTo(campaign) + href("setup"));

const modulesOf = ({ modules }: TomlTable) => (Array.isArray(modules) ? modules.map(textOf) : []);

function Modules({ offered, settings, onChange }: Editing & { offered: string[] }) {
  const on = modulesOf(settings);
  const toggle = (module: string) =>
    onChange({
      ...settings,
      modules: offered.filter((other) => on.includes(other) !== (other === module)),
    });
  return (
    <div class="row setup-modules" role="group" aria-label="Modules">
      {offered.map((module) => (
        <label key={module} class="check">
          <input type="checkbox" checked={on.includes(module)} onChange={() => toggle(module)} />
          {titled(module)}
        </label>
      ))}
    </div>
  );
}

/** Every setting under the name of its section, but for those that a map's editor has `drawn`. */
function Sections({
  offered,
  drawn,
  ...editing
}: Editing & { offered: string[]; drawn: (Located | undefined)[] }) {
  const inUse = ({ key }: Setting) =>
    !offered.includes(key) || modulesOf(editing.settings).includes(key);
  const sections = [
    { title: "Sides and refereeing", items: commonSettings(editing.schema) },
    ...editing.schema
      .filter(isGroup)
      .filter(inUse)
      .map((section) => ({ title: section.title, items: settingsIn(section) })),
  ];
  return (
    <>
      {sections.map(({ title, items }) => (
        <details key={title} class="setup-part">
          <summary>{title}</summary>
          <SettingsEditor
            {...editing}
            items={items.filter(
              ({ setting }) => !drawn.some((other) => other?.setting === setting),
            )}
          />
        </details>
      ))}
    </>
  );
}

function PicturePicker({
  title,
  accept,
  onPick,
}: {
  title: string;
  accept: string;
  onPick: (file: File) => Promise<void>;
}) {
  const action = useAction();
  const pick = ({ currentTarget: { files } }: { currentTarget: HTMLInputElement }) => {
    const file = files?.[0];
    if (file) action.run(() => onPick(file));
  };
  return (
    <div>
      <Labelled title={title}>
        <input type="file" accept={accept} onChange={pick} />
      </Labelled>
      <Refused refusal={action.refusal} />
    </div>
  );
}

/** `plays` is a seat, or empty for none. It is unset until the organiser has said. */
function DoYouPlay({
  seats,
  plays,
  onPlays,
}: {
  seats: Seat[];
  plays: string | undefined;
  onPlays: (seat: string) => void;
}) {
  const answers = [
    { id: "", title: "I only referee", what: "You get no side." },
    ...seats.map(({ id }) => ({
      id,
      title: `I play ${seatName(seats, id)}`,
      what: "Other sides' secrets are sealed from you.",
    })),
  ];
  return (
    <Section title="Do you play?">
      <div class="choices" role="radiogroup" aria-label="Do you play?">
        {answers.map(({ id, title, what }) => (
          <label key={id} class="choice">
            <input type="radio" name="plays" checked={id === plays} onChange={() => onPlays(id)} />
            <span>
              <b>{title}</b>
              <small>{what}</small>
            </span>
          </label>
        ))}
      </div>
      {plays && (
        <p class="notice">
          You get a link of your own, and this browser forgets the owner's token. To start another
          campaign, paste that token again.
        </p>
      )}
    </Section>
  );
}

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

function CampaignEditor({ api, name, preset }: { api: Api; name: string; preset: Preset }) {
  const { schema } = preset;
  const original = useMemo(() => readSettings(preset.toml), [preset]);
  const [settings, onChange] = useState(original);
  const [picture, setPicture] = useState<Picture>();
  const editing = { schema, preset: original, settings, onChange };
  const territories = territoryListsOf(schema);
  const hexes = useMemo(() => hexSettingsOf(schema), [schema]);
  const source = () => ({
    case: "toml" as const,
    value: new TextEncoder().encode(writeSettings(settings)),
  });

  const preview = useQuery(
    async (signal) => {
      await pause(CHECK_AFTER_MS, signal);
      return api.campaigns.createCampaign(
        {
          name: name.trim() || "A campaign with no name yet",
          source: source(),
          validateOnly: true,
        },
        { signal },
      );
    },
    [api, name, settings],
  );
  const view = preview.data?.view;
  const [answer, setAnswer] = useState<string>();
  const plays = answer === "" || view?.seats.some(({ id }) => id === answer) ? answer : undefined;
  const [own, setOwn] = useState<{ campaign: string; token: string }>();
  const creating = useAction();
  const create = () =>
    creating.run(async (send) => {
      if (plays === undefined) {
        document.querySelector<HTMLElement>("[name=plays]")?.focus();
        throw new Error("first say whether you play");
      }
      const mapPicture = picture && { name: picture.name, content: picture.content };
      // So that no referee, nor the owner's token, sees a secret without a public record.
      const sealed = plays ? [{ key: "referee", value: "playing" }] : [];
      const { campaign = "", token } = await send("createCampaign", {
        settings: { name, source: source(), settings: sealed, mapPicture },
        plays,
      });
      if (token) setOwn({ campaign, token });
      else openSetUp(campaign);
    });
  const onPlays = (seat: string) => {
    creating.clear();
    setAnswer(seat);
  };

  const places = view?.map?.places.length ?? 0;
  const drawn = [
    territories?.places,
    territories?.routes,
    hexes?.hexes,
    hexes?.sides,
    ...(hexes?.size ?? []),
  ];
  return (
    <>
      {preset.modules.length > 0 && (
        <Section title="Modules">
          <Modules {...editing} offered={preset.modules} />
        </Section>
      )}
      <Section title="From your spreadsheets">
        <TableImport api={api} preset={preset.id} settings={settings} onChange={onChange} />
      </Section>
      {territories && (
        <Section title="Map">
          <PicturePicker
            title="Your own picture, to lie under the map"
            accept="image/png,image/jpeg,image/gif,image/webp"
            onPick={async (file) => setPicture(await pictureOf(file.name, file))}
          />
          <TerritoryEditor {...editing} lists={territories} picture={picture} />
        </Section>
      )}
      {hexes && (
        <Section title="Map">
          <HexEditor {...editing} lists={hexes} view={view} />
        </Section>
      )}
      <Section title="Settings">
        <Sections {...editing} offered={preset.modules} drawn={drawn} />
        <details class="setup-part">
          <summary>As a file</summary>
          <div class="stack">
            <p class="quiet">The file also holds the settings that have no control here.</p>
            <button
              type="button"
              onClick={() => save(new Blob([writeSettings(settings)]), "campaign.toml")}
            >
              Download these settings
            </button>
            <SettingsImport api={api} settings={settings} onChange={onChange} />
          </div>
        </details>
      </Section>
      {view?.map && places > 0 && (
        <Section title="How it begins">
          <div class="setup-preview">
            <CampaignMap
              map={view.map}
              seats={view.seats}
              picture={picture?.image}
              title="The map at the start"
              printed
            />
          </div>
        </Section>
      )}
      <DoYouPlay seats={view?.seats ?? []} plays={plays} onPlays={onPlays} />
      {own && <OwnLink {...own} />}
      <div class="setup-verdict">
        <Refused refusal={preview.refusal ?? creating.refusal} />
        {!preview.refusal && (
          <p class="quiet" role="status">
            {view && !preview.loading
              ? `Ready to play: ${counted(view.seats.length, "side")}${places > 0 ? ` and ${counted(places, "place")}` : ""}.`
              : "Checking…"}
          </p>
        )}
        <button type="button" class="primary" disabled={creating.busy} onClick={create}>
          Start the campaign
        </button>
      </div>
    </>
  );
}

export function NewCampaign({ api }: { api: Api }) {
  const [name, setName] = useState("");
  const [picked, setPicked] = useState<string>();
  const presets = useQuery(
    (signal) =>
      allPages(
        (page) => api.campaigns.listPresets(page, { signal }),
        (page) => page.presets,
      ),
    [api],
  );
  const id = picked ?? presets.data?.[0]?.id;
  const whole = useQuery(
    async (signal) =>
      id ? (await api.campaigns.getPreset({ preset: id }, { signal })).preset : undefined,
    [api, id],
  );
  return (
    <Page title="A new campaign" lead="Nothing is written until you start it.">
      <div class="setup-name">
        <Labelled title="Name of the campaign">
          <input type="text" value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </Labelled>
      </div>
      <Section title="Rules">
        <Loaded query={presets}>
          {(all) => (
            <div class="setup-cards" role="radiogroup" aria-label="Rules">
              {all.map((preset) => (
                <label key={preset.id} class="choice">
                  <input
                    type="radio"
                    name="preset"
                    checked={preset.id === id}
                    onChange={() => setPicked(preset.id)}
                  />
                  <span>
                    <b>{titled(preset.id)}</b>
                    <small>{preset.summary}</small>
                  </span>
                </label>
              ))}
            </div>
          )}
        </Loaded>
      </Section>
      <Refused refusal={whole.refusal} />
      {whole.data && (
        <CampaignEditor key={whole.data.id} api={api} name={name} preset={whole.data} />
      )}
    </Page>
  );
}
