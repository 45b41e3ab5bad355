// Starting a campaign: a preset, changed with forms or as a file, and checked by the server as it changes.
import { useMemo, useRef, useState } from "preact/hooks";
import type { Preset } from "@muster/campaign_service_pb";
import type { Seat } from "@muster/member_pb";
import type { View } from "@muster/view_pb";
import type { Api } from "../api/client";
import { pause } from "../api/retry";
import { CampaignMap } from "../map/campaign-map";
import type { Picture } from "../map/picture";
import { lineIn, withoutLine } from "../rules/check-report";
import { forgetDraft, keepAsSource, useDraft } from "../rules/drafts";
import { RulesEditor } from "../rules/rules-editor";
import { endTrial } from "../rules/trial";
import { CHECK_AFTER_MS, useVerdict, VerdictRefusal } from "../settings/fault-notes";
import { hasTerritories } from "../settings/map-editor";
import { firstPresetOf, listPresets, systemOf, withDefaults } from "../settings/presets";
import { readSettings } from "../settings/toml";
import { useTextAsSettings } from "../settings/use-text-as-settings";
import { href } from "../shell/address";
import { useAction, useQuery } from "../ui/hooks";
import { Dialog, Labelled, Loaded, Page, Refused, Section } from "../ui/components";
import { counted, seatName, titled } from "../ui/text";
import { InvitationCard, linkTo } from "./invitation-card";
import { SetUpForms } from "./setup-forms";

const DRAFTS = {
  name: "new/name",
  preset: "new/preset",
  manner: "new/manner",
  textOf: (preset: string) => `new/text/${preset}`,
};
const MANNERS = { forms: "With forms", file: "As a rules file" };
/** A file is checked when its author stops typing. */
const TYPING_PAUSE_MS = 800;

const openSetUp = (campaign: string) => location.replace(linkTo(campaign) + href("setup"));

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

/** The first preset of the system that the text names. While it names none that the server has, the last one stays. */
function useSystem(api: Api, text: string): Preset | undefined {
  const system = systemOf(text);
  const first = useQuery((signal) => firstPresetOf(api, system, signal), [api, system]);
  const last = useRef<Preset>();
  return (last.current = first.data ?? last.current);
}

function CampaignEditor({ api, name, preset }: { api: Api; name: string; preset: Preset }) {
  const [typed, setTyped] = useDraft(DRAFTS.textOf(preset.id));
  const text = typed ?? preset.toml;
  const onText = (next: string) => setTyped(next === preset.toml ? undefined : next);
  const system = useSystem(api, text) ?? preset;
  const { schema } = system;
  const defaults = useMemo(() => readSettings(system.toml), [system]);
  const original = useMemo(
    () => withDefaults(readSettings(preset.toml), defaults),
    [preset, defaults],
  );
  const { readable, settings, onChange } = useTextAsSettings(text, onText, defaults);
  const [manner, setManner] = useDraft(DRAFTS.manner);
  const asFile = manner === "file" || !readable;
  const [sought, setSought] = useState<{ line: number }>();
  const [picture, setPicture] = useState<Picture>();
  const source = () => ({ case: "toml" as const, value: new TextEncoder().encode(text) });

  const preview = useQuery(
    async (signal) => {
      await pause(asFile ? TYPING_PAUSE_MS : CHECK_AFTER_MS, signal);
      return api.campaigns.createCampaign(
        {
          name: name.trim() || "A campaign with no name yet",
          source: source(),
          validateOnly: true,
        },
        { signal },
      );
    },
    [api, name, text],
  );
  const verdict = useVerdict(schema, settings, preview);
  const fault = asFile ? undefined : verdict.fault;
  const faultyLine = fault ? 0 : lineIn(verdict.refusal?.sentence ?? "");
  const onTyped = (next: string) => {
    // Or the forms would come back as soon as the text was TOML again.
    setManner("file");
    onText(next);
  };
  const openFile = (line: number) => {
    setManner("file");
    setSought({ line });
  };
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
      if (fault && !preview.loading) return verdict.seek();
      if (faultyLine > 0 && !preview.loading) return openFile(faultyLine);
      if (plays === undefined) {
        document.querySelector<HTMLElement>("[name=plays]")?.focus();
        throw new Error("first say whether you play");
      }
      const mapPicture = shownPicture && { name: shownPicture.name, content: shownPicture.content };
      // So that no referee, nor the owner's token, sees a secret without a public record.
      const sealed = plays ? [{ key: "referee", value: "playing" }] : [];
      // Afterwards this browser may no longer hold the owner's token.
      if (plays) await endTrial(api);
      const { campaign = "", token } = await send("createCampaign", {
        settings: { name, source: source(), settings: sealed, mapPicture },
        plays,
      });
      [DRAFTS.name, DRAFTS.preset, DRAFTS.manner, DRAFTS.textOf(preset.id)].forEach(forgetDraft);
      // A playing referee is a setting that the text does not have.
      if (!plays) await Promise.allSettled([keepAsSource(api, campaign, text), endTrial(api)]);
      if (token) setOwn({ campaign, token });
      else openSetUp(campaign);
    });
  const onPlays = (seat: string) => {
    creating.clear();
    setAnswer(seat);
  };

  const places = view?.map?.places.length ?? 0;
  return (
    <>
      <div class="setup-manner">
        <div role="group" aria-label="How to edit">
          {Object.entries(MANNERS).map(([id, title]) => (
            <button
              key={id}
              type="button"
              aria-pressed={(id === "file") === asFile}
              disabled={id === "forms" && !readable}
              onClick={() => {
                setManner(id);
                setSought(undefined);
              }}
            >
              {title}
            </button>
          ))}
        </div>
        {typed !== undefined && (
          <button
            type="button"
            class="link"
            onClick={() => confirm("Discard your changes to this preset?") && setTyped(undefined)}
          >
            Discard your changes
          </button>
        )}
      </div>
      {systemOf(system.toml) !== systemOf(preset.toml) && (
        <p class="notice section">
          Your file is for the {systemOf(system.toml)} rules, and takes the place of{" "}
          {titled(preset.id)}.
        </p>
      )}
      {asFile ? (
        <Section title="The rules file">
          <RulesEditor {...{ api, name, schema, text, sought }} onText={onTyped} owner />
        </Section>
      ) : (
        <SetUpForms
          editing={{ schema, preset: original, settings, onChange, fault }}
          {...{ api, system, text, onText, view, picture }}
          onPicture={setPicture}
          onRules={() => openFile(1)}
        />
      )}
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
      <div class={asFile ? "setup-verdict unpinned" : "setup-verdict"}>
        {faultyLine > 0 ? (
          <p class="refusal" role="alert">
            <button type="button" class="link" onClick={() => openFile(faultyLine)}>
              Line {faultyLine}
            </button>{" "}
            {withoutLine(verdict.refusal?.sentence ?? "")}
          </p>
        ) : verdict.refusal ? (
          <VerdictRefusal {...verdict} fault={fault} />
        ) : (
          <Refused refusal={creating.refusal} />
        )}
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
  const [name = "", setName] = useDraft(DRAFTS.name);
  const [picked, setPicked] = useDraft(DRAFTS.preset);
  const presets = useQuery((signal) => listPresets(api, signal), [api]);
  const chosen = presets.data?.find(({ id }) => id === picked) ?? presets.data?.[0];
  const id = chosen?.id;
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
            <div class="setup-cards setup-presets" role="radiogroup" aria-label="Rules">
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
        <p class="setup-preset-summary">{chosen?.summary}</p>
      </Section>
      <Refused refusal={whole.refusal} />
      {whole.data && (
        <CampaignEditor key={whole.data.id} api={api} name={name} preset={whole.data} />
      )}
    </Page>
  );
}
