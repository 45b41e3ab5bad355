// One preset, changed with forms or as a file, checked by the server as it changes, and then started.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Preset } from "@muster/campaign_service_pb";
import type { View } from "@muster/view_pb";
import type { Api } from "../api/client";
import { pause } from "../api/retry";
import { CampaignMap } from "../map/campaign-map";
import { lineIn, withoutLine } from "../rules/check-report";
import { keepAsSource } from "../rules/drafts";
import { RulesEditor } from "../rules/rules-editor";
import { endTrial } from "../rules/trial";
import { CHECK_AFTER_MS, useVerdict, VerdictRefusal } from "../settings/fault-notes";
import { hasTerritories } from "../settings/map-editor";
import { listed } from "../settings/names";
import { firstPresetOf, systemOf, withDefaults } from "../settings/presets";
import { seatsOf } from "../settings/schema";
import { readSettings, textOf, type TomlTable } from "../settings/toml";
import { useTextAsSettings } from "../settings/use-text-as-settings";
import { Refused, Section } from "../ui/components";
import { useAction, useQuery } from "../ui/hooks";
import { counted, titled } from "../ui/text";
import { DoYouPlay } from "./do-you-play";
import type { Draft } from "./draft";
import type { Slot } from "./draft-files";
import { SetUpForms } from "./forms";
import { NO_NAME_YET, pickerId } from "./imports";
import { leftOutOf, LeftOutNote, showPicker } from "./left-out";

const MANNERS = { forms: "With forms", file: "As a rules file" };
/** A file is checked when its author stops typing. */
const TYPING_PAUSE_MS = 800;

const NAME_TAKEN = "There is already a campaign with this name. Try another.";

const focusOn = (name: string) => document.querySelector<HTMLElement>(`[name=${name}]`)?.focus();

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

interface Props {
  api: Api;
  draft: Draft;
  preset: Preset;
  /** The campaign exists. It can be opened once `tidied` is done. `token` is that of an organiser who plays. */
  onMade: (made: { campaign: string; token?: string }, tidied: Promise<unknown>) => void;
}

export function CampaignEditor({ api, draft, preset, onMade }: Props) {
  const name = draft.read("name") ?? "";
  const files = draft.filesOf(preset.id);
  const text = draft.read(`text/${preset.id}`) ?? preset.toml;
  const onText = (next: string) =>
    draft.write(`text/${preset.id}`, next === preset.toml ? undefined : next);
  const system = useSystem(api, text) ?? preset;
  const { schema } = system;
  const defaults = useMemo(() => readSettings(system.toml), [system]);
  const original = useMemo(
    () => withDefaults(readSettings(preset.toml), defaults),
    [preset, defaults],
  );
  const { readable, settings, onChange: setSettings } = useTextAsSettings(text, onText, defaults);
  const answer = draft.read(`plays/${preset.id}`);
  const onChange = (next: TomlTable) => {
    // The organiser's own seat follows a new name too.
    const [before = [], after = []] = [settings, next].map((one) =>
      seatsOf(schema, one).map(({ id }) => textOf(id)),
    );
    const renamed = after[before.indexOf(answer ?? "")];
    if (renamed && before.length === after.length && !after.includes(answer ?? ""))
      draft.write(`plays/${preset.id}`, renamed);
    setSettings(next);
  };
  const setManner = (manner: string) => draft.write("manner", manner);
  const asFile = draft.read("manner") === "file" || !readable;
  const [sought, setSought] = useState<{ line: number }>();
  const source = () => ({ case: "toml" as const, value: new TextEncoder().encode(text) });

  const preview = useQuery(
    async (signal) => {
      await pause(asFile ? TYPING_PAUSE_MS : CHECK_AFTER_MS, signal);
      return api.campaigns.createCampaign(
        { name: name.trim() || NO_NAME_YET, source: source(), validateOnly: true },
        { signal },
      );
    },
    [api, name, text],
  );
  const edits = { schema, preset: original, settings, onChange };
  const verdict = useVerdict(edits, preview);
  const fault = asFile ? undefined : verdict.fault;
  const line = lineIn(verdict.refusal?.sentence ?? "");
  const nameIsRefused = verdict.refusal?.field === "name";
  const onTyped = (next: string) => {
    // Or the forms would come back as soon as the text was TOML again.
    setManner("file");
    onText(next);
  };
  const openFile = (line: number) => {
    setManner("file");
    setSought({ line });
  };
  const onOpening = (file: string, opened: Promise<boolean>) =>
    void files.read("rules", [file], async () => ((await opened) ? undefined : {}));
  const showFile = (slot: Slot) => {
    setManner(slot === "rules" ? "file" : "forms");
    showPicker(slot);
  };

  // The last that could be played stays on the page while a setting is refused.
  const lastView = useRef<View>();
  const view = (lastView.current = preview.data?.view ?? lastView.current);
  const places = view?.map?.places.length ?? 0;
  const chosen = answer === "" || view?.seats.some(({ id }) => id === answer) ? answer : undefined;
  const plays = view?.seats.length === 0 ? "" : chosen;
  const { picture } = files;
  const leftOut = leftOutOf(files, !readable || hasTerritories(schema, settings));

  const creating = useAction();
  const create = () =>
    creating.run(async (send) => {
      if (leftOut) return showFile(leftOut.slot);
      if (fault) return verdict.seek();
      if (line > 0) return asFile && openFile(line);
      if (nameIsRefused) return focusOn("campaign");
      if (!name.trim()) {
        focusOn("campaign");
        throw new Error("first give the campaign a name");
      }
      if (plays === undefined) {
        focusOn("plays");
        throw new Error("first say whether you play");
      }
      const mapPicture = picture && { name: picture.name, content: picture.content };
      // So that no referee, nor the owner's token, sees a secret without a public record.
      const sealed = plays ? [{ key: "referee", value: "playing" }] : [];
      // Afterwards this browser may no longer hold the owner's token.
      if (plays) await endTrial(api);
      if (!preview.refusal) draft.write("sent", preset.id);
      const { campaign = "", token } = await send("createCampaign", {
        settings: { name, source: source(), settings: sealed, mapPicture },
        plays,
      }).catch((error) => {
        draft.write("sent", undefined);
        throw error;
      });
      // A playing referee is a setting that the text does not have.
      const kept = plays ? [] : [keepAsSource(api, campaign, text), endTrial(api)];
      onMade({ campaign, token }, Promise.allSettled([draft.finish(preset.id), ...kept]));
    });

  // Start waits for every file that is being read, and for the check of what they change.
  const reading = [...files.reading.values()].flat();
  const settled = files.restored && reading.length === 0 && !preview.loading;
  const [starting, setStarting] = useState(false);
  useEffect(() => {
    if (!starting || !settled) return;
    setStarting(false);
    create();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `create` is new at every render
  }, [starting, settled]);
  const { clear } = creating;
  useEffect(clear, [clear, name, answer]);

  const status = () => {
    if (reading.length > 0)
      return `Reading ${listed(reading)}…${starting ? " The campaign starts after that." : ""}`;
    return view && settled ? readiness(view.seats.length, places) : "Checking…";
  };
  const refusal = () => {
    if (leftOut) return <LeftOutNote {...leftOut} onShow={() => showFile(leftOut.slot)} />;
    if (!verdict.refusal) return <Refused refusal={creating.refusal} />;
    if (nameIsRefused) {
      const box = { path: [], where: ["Name of the campaign"], text: "" };
      const text = verdict.refusal.reason === "NAME_TAKEN" ? NAME_TAKEN : verdict.text;
      return <VerdictRefusal text={text} fault={box} seek={() => focusOn("campaign")} />;
    }
    if (!asFile)
      return (
        <VerdictRefusal {...verdict}>
          {(verdict.inRules || (!fault && line > 0)) && (
            <button type="button" class="link" onClick={() => openFile(line || 1)}>
              Open the rules file
            </button>
          )}
        </VerdictRefusal>
      );
    if (line === 0) return <Refused refusal={verdict.refusal} />;
    return (
      <p class="refusal" role="alert">
        <button type="button" class="link" onClick={() => openFile(line)}>
          Line {line}
        </button>{" "}
        {withoutLine(verdict.refusal.sentence)}
      </p>
    );
  };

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
        {draft.hasChanged(preset.id) && (
          <button
            type="button"
            class="link"
            onClick={() => {
              if (confirm("Discard your changes to this preset?")) void draft.discard(preset.id);
            }}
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
      {files.unsaved && (
        <p class="notice section" role="status">
          This browser has no room to keep your files, so a reload would lose them.
        </p>
      )}
      {asFile ? (
        <Section title="The rules file">
          <div id={pickerId("rules")}>
            <RulesEditor
              {...{ api, name, schema, text, sought, onOpening }}
              onText={onTyped}
              owner
            />
          </div>
        </Section>
      ) : (
        <SetUpForms
          editing={{ ...edits, fault }}
          {...{ api, system, text, onText, view, files }}
          aside={[
            draft.read(`aside/${preset.id}`),
            (maps) => draft.write(`aside/${preset.id}`, maps),
          ]}
          onRules={() => openFile(1)}
        />
      )}
      {view?.map && places > 0 && (
        <Section title="How it begins">
          <div class="setup-preview">
            <CampaignMap
              map={view.map}
              seats={view.seats}
              picture={hasTerritories(schema, settings) ? picture?.image : undefined}
              title="The map at the start"
              printed
            />
          </div>
        </Section>
      )}
      <DoYouPlay
        seats={view?.seats}
        plays={plays}
        onPlays={(seat) => draft.write(`plays/${preset.id}`, seat)}
      />
      <div class={asFile ? "setup-verdict unpinned" : "setup-verdict"}>
        {refusal()}
        {(reading.length > 0 || !(verdict.refusal || leftOut)) && (
          <p class="quiet new-status" role="status">
            {status()}
          </p>
        )}
        <button
          type="button"
          class="primary"
          disabled={creating.busy}
          aria-disabled={starting}
          onClick={() => setStarting(true)}
        >
          Start the campaign
        </button>
      </div>
    </>
  );
}
