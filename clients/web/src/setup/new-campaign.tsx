// Starting a campaign: a preset, its modules, its map and its settings, checked by the server as they change.
import { useMemo, useRef, useState } from "preact/hooks";
import type { Preset } from "@muster/campaign_service_pb";
import type { Seat } from "@muster/member_pb";
import type { View } from "@muster/view_pb";
import { allPages, type Api } from "../api/client";
import { save } from "../api/files";
import { pause } from "../api/retry";
import { SettingsImport, TableImport } from "../settings/settings-import";
import { CampaignMap } from "../map/campaign-map";
import { href } from "../shell/address";
import { useAction, useQuery } from "../ui/hooks";
import { Dialog, Labelled, Loaded, Page, Refused, Section } from "../ui/components";
import { counted, seatName, titled } from "../ui/text";
import type { Editing } from "../settings/editing";
import { CHECK_AFTER_MS, useVerdict, VerdictRefusal } from "../settings/fault-notes";
import { Fold } from "../settings/fold";
import { hasTerritories, MapEditor, mapIsOptional, settingsOfMap } from "../settings/map-editor";
import { InvitationCard, linkTo } from "./invitation-card";
import { type Picture, pictureOf } from "../map/picture";
import { readSettings, writeSettings } from "../settings/toml";
import { modulesOf, Topics } from "../settings/topics";

const openSetUp = (campaign: string) => location.replace(linkTo(campaign) + href("setup"));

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
  seats: Seat[] | undefined;
  plays: string | undefined;
  onPlays: (seat: string) => void;
}) {
  const answers = [
    { id: "", title: "I only referee", what: "You get no side." },
    ...(seats ?? []).map(({ id }) => ({
      id,
      title: `I play ${seatName(seats ?? [], id)}`,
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
      {seats?.length === 0 && (
        <p class="quiet">To play, first add yourself to the players above.</p>
      )}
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

function readiness(seats: number, places: number): string {
  if (seats === 0) return "Ready to play. Players can join later.";
  return `Ready to play: ${counted(seats, "side")}${places > 0 ? ` and ${counted(places, "place")}` : ""}.`;
}

function CampaignEditor({ api, name, preset }: { api: Api; name: string; preset: Preset }) {
  const { schema } = preset;
  const original = useMemo(() => readSettings(preset.toml), [preset]);
  const [settings, onChange] = useState(original);
  const [picture, setPicture] = useState<Picture>();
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
  const verdict = useVerdict(schema, settings, preview);
  const editing = { schema, preset: original, settings, onChange, fault: verdict.fault };
  // The last that could be played stays on the page while a setting is refused.
  const lastView = useRef<View>();
  const view = (lastView.current = preview.data?.view ?? lastView.current);
  const shownPicture = hasTerritories(schema, settings) ? picture : undefined;
  const [answer, setAnswer] = useState<string>();
  const chosen = answer === "" || view?.seats.some(({ id }) => id === answer) ? answer : undefined;
  const plays = view?.seats.length === 0 ? "" : chosen;
  const [own, setOwn] = useState<{ campaign: string; token: string }>();
  const creating = useAction();
  const create = () =>
    creating.run(async (send) => {
      if (verdict.fault && !preview.loading) return verdict.seek();
      if (plays === undefined) {
        document.querySelector<HTMLElement>("[name=plays]")?.focus();
        throw new Error("first say whether you play");
      }
      const mapPicture = shownPicture && { name: shownPicture.name, content: shownPicture.content };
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
  const tableImport = (
    <TableImport api={api} preset={preset.id} settings={settings} onChange={onChange} />
  );
  const map = settingsOfMap(schema).length > 0 && (
    <Section title="Map">
      <MapEditor
        {...editing}
        view={view}
        picture={picture?.image}
        picturePicker={
          <PicturePicker
            title="Your own picture, to lie under the map"
            accept="image/png,image/jpeg,image/gif,image/webp"
            onPick={async (file) => setPicture(await pictureOf(file.name, file))}
          />
        }
      />
    </Section>
  );
  // Where the map can be left out, the settings are what the campaign is made of, so they lead.
  const settingsLead = mapIsOptional(schema);
  return (
    <>
      {preset.modules.length > 0 && (
        <Section title="Modules">
          <Modules {...editing} offered={preset.modules} />
        </Section>
      )}
      {!settingsLead && <Section title="From your spreadsheets">{tableImport}</Section>}
      {!settingsLead && map}
      <Section title="Settings">
        {settingsLead && (
          <p class="quiet">
            Open only what your club uses. You can add the rest once play has begun.
          </p>
        )}
        <Topics {...editing} offered={preset.modules} />
        {settingsLead && <Fold title="From your spreadsheets">{tableImport}</Fold>}
        <Fold title="As a file">
          <div class="stack">
            <button
              type="button"
              onClick={() => save(new Blob([writeSettings(settings)]), "campaign.toml")}
            >
              Download these settings
            </button>
            <SettingsImport api={api} settings={settings} onChange={onChange} />
          </div>
        </Fold>
      </Section>
      {settingsLead && map}
      {view?.map && places > 0 && (
        <Section title="How it begins">
          <div class="setup-preview">
            <CampaignMap
              map={view.map}
              seats={view.seats}
              picture={shownPicture?.image}
              title="The map at the start"
              printed
            />
          </div>
        </Section>
      )}
      <DoYouPlay seats={view?.seats} plays={plays} onPlays={onPlays} />
      {own && <OwnLink {...own} />}
      <div class="setup-verdict">
        {verdict.refusal ? <VerdictRefusal {...verdict} /> : <Refused refusal={creating.refusal} />}
        {!verdict.refusal && (
          <p class="quiet" role="status">
            {view && !preview.loading ? readiness(view.seats.length, places) : "Checking…"}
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
