// Changing the settings of a campaign that has begun, with the forms that set it up.
import { useMemo, useRef, useState } from "preact/hooks";
import type { Preset } from "@muster/campaign_service_pb";
import { pause } from "../api/retry";
import { Correction } from "../corrections/correction";
import { useMapPicture } from "../map/picture";
import { differences } from "../settings/changes";
import { faultWithin } from "../settings/fault";
import { CHECK_AFTER_MS, useVerdict, VerdictRefusal } from "../settings/fault-notes";
import { Fold } from "../settings/fold";
import { MapEditor, settingsOfMap } from "../settings/map-editor";
import { firstPresetOf, systemOf } from "../settings/presets";
import { RulesNote } from "../settings/rules-note";
import { readSettings, type TomlTable, valueAt, withValue } from "../settings/toml";
import { Topics } from "../settings/topics";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Dialog, Loaded } from "../ui/components";
import { useQuery } from "../ui/hooks";

interface Props {
  inForce: TomlTable;
  onClose: () => void;
}

function SettingsForms({ preset, inForce, onClose }: Props & { preset: Preset }) {
  const { api, campaign } = useCampaign();
  const { schema } = preset;
  const picture = useMapPicture();
  const [reviewing, setReviewing] = useState(false);
  // `base` is what was in force at the last edit. Whatever the draft leaves alone follows the campaign.
  const [draft, setDraft] = useState({ base: inForce, settings: inForce });
  const { edited, overtaken, settings } = useMemo(() => {
    const edited = differences(schema, draft.base, draft.settings);
    const theirs = differences(schema, draft.base, inForce).map(({ setting }) => setting);
    return {
      edited,
      overtaken: edited.find(({ setting }) => theirs.includes(setting)),
      settings:
        draft.base === inForce
          ? draft.settings
          : edited.reduce(
              (all, { path }) => withValue(all, path, valueAt(draft.settings, path)),
              inForce,
            ),
    };
  }, [schema, draft, inForce]);
  const change = {
    case: "settings" as const,
    value: { changes: edited.flatMap(({ changes }) => changes) },
  };

  const check = useQuery(
    async (signal) => {
      if (edited.length === 0 || overtaken) return;
      await pause(CHECK_AFTER_MS, signal);
      await api.corrections.adjust(
        { campaign, change, reason: "A check", validateOnly: true },
        { signal },
      );
    },
    [api, campaign, edited],
  );
  const verdict = useVerdict(schema, settings, check);
  const editing = {
    schema,
    preset: inForce,
    begun: true,
    settings,
    onChange: (next: TomlTable) =>
      setDraft({ base: overtaken ? draft.base : inForce, settings: next }),
    fault: verdict.fault,
  };
  const ofMap = settingsOfMap(schema).map(({ path }) => path);
  const titles = edited.map(({ setting }) => setting.title).join(", ");
  const review = () => {
    if (verdict.fault && !check.loading) verdict.seek();
    else setReviewing(edited.length > 0);
  };

  return (
    <div>
      <RulesNote {...editing} onOpen={() => location.assign(href("setup", "rules"))} />
      <Topics {...editing} offered={preset.modules} />
      {ofMap.length > 0 && (
        <Fold title="Map" fault={faultWithin(verdict.fault, ...ofMap)} lazy>
          <div class="stack">
            <MapEditor {...editing} picture={picture} />
          </div>
        </Fold>
      )}
      <div class="setup-verdict">
        {verdict.refusal ? (
          <VerdictRefusal {...verdict} />
        ) : (
          <p class={overtaken ? "refusal" : "quiet"} role="status">
            {overtaken
              ? `“${overtaken.setting.title}” has changed since you began. Cancel, and make your change again.`
              : titles
                ? `Changed: ${titles}.`
                : "Nothing is changed yet."}
          </p>
        )}
        <div class="row">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="button" class="primary" disabled={!!overtaken} onClick={review}>
            Review…
          </button>
        </div>
      </div>
      {reviewing && !overtaken && (
        <Dialog title="Change the settings" wide onClose={() => setReviewing(false)}>
          <Correction kind="adjust" request={{ change }} onDone={onClose}>
            <p class="quiet">
              Changed from now on: {titles}. What has been played stands as it is.
            </p>
          </Correction>
        </Dialog>
      )}
    </div>
  );
}

function Changing({ toml, onClose }: { toml: string; onClose: () => void }) {
  const { api } = useCampaign();
  const inForce = useMemo(() => readSettings(toml), [toml]);
  const system = systemOf(toml);
  const preset = useQuery((signal) => firstPresetOf(api, system, signal), [api, system]);
  return (
    <Loaded query={preset}>
      {(preset) => <SettingsForms {...{ preset, inForce, onClose }} />}
    </Loaded>
  );
}

/** `toml` is what is in force. The last that was read is kept, so that a lost connection loses no edit. */
export function ChangeSettings({ toml }: { toml: string | undefined }) {
  const [open, setOpen] = useState(false);
  const last = useRef(toml);
  last.current = toml ?? last.current;
  if (!last.current) return null;
  if (open) return <Changing toml={last.current} onClose={() => setOpen(false)} />;
  return (
    <div class="row">
      <button type="button" onClick={() => setOpen(true)}>
        Change the settings
      </button>
      <a class="button" href={href("setup", "rules")}>
        Edit the rules file
      </a>
    </div>
  );
}
