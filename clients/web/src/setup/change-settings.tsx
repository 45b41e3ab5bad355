// Changing the settings of a campaign that has begun, with the forms that set it up.
import { useMemo, useState } from "preact/hooks";
import type { Preset } from "@muster/campaign_service_pb";
import type { Setting } from "@muster/settings_schema_pb";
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
import type { SettingsDraft } from "./settings-draft";

interface Props {
  draft: SettingsDraft;
  /** With none, the forms close. */
  onDraft: (draft: SettingsDraft | undefined) => void;
}

/** What an edit still asks for, and the settings that it would make of those in force. */
function applied(schema: Setting[], edit: SettingsDraft["edit"], inForce: TomlTable) {
  if (!edit) return { edited: [], overtaken: undefined, settings: inForce };
  const own = differences(schema, edit.base, edit.settings);
  if (edit.base === inForce) return { edited: own, overtaken: undefined, settings: edit.settings };
  const differing = (from: TomlTable) =>
    new Set(differences(schema, from, inForce).map(({ setting }) => setting));
  const [theirs, unmet] = [differing(edit.base), differing(edit.settings)];
  // The edit may have been put in force by a page that was closed before the reply came.
  const edited = own.filter(({ setting }) => unmet.has(setting));
  return {
    edited,
    overtaken: edited.find(({ setting }) => theirs.has(setting)),
    settings: edited.reduce(
      (all, { path }) => withValue(all, path, valueAt(edit.settings, path)),
      inForce,
    ),
  };
}

function SettingsForms(props: Props & { preset: Preset; inForce: TomlTable }) {
  const { preset, inForce, draft, onDraft } = props;
  const { api, campaign } = useCampaign();
  const { schema } = preset;
  const { forms, edit } = draft;
  const picture = useMapPicture();
  const [reviewing, setReviewing] = useState(false);
  const onClose = () => onDraft(undefined);
  const { edited, overtaken, settings } = useMemo(
    () => applied(schema, edit, inForce),
    [schema, edit, inForce],
  );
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
  const edits = {
    schema,
    preset: inForce,
    begun: true,
    settings,
    onChange: (next: TomlTable) =>
      onDraft({ forms, edit: { base: overtaken && edit ? edit.base : inForce, settings: next } }),
  };
  const verdict = useVerdict(edits, check);
  const editing = { ...edits, fault: verdict.fault };
  const ofMap = settingsOfMap(schema).map(({ path }) => path);
  const map = (
    <div class="stack">
      <MapEditor {...editing} picture={picture} />
    </div>
  );
  const titles = edited.map(({ setting }) => setting.title).join(", ");
  const cancel = () => {
    if (!titles || confirm(`Discard your changes to ${titles}?`)) onClose();
  };
  const review = () => {
    if (verdict.fault && !check.loading) verdict.seek();
    else setReviewing(edited.length > 0);
  };

  return (
    <div>
      {forms === "map" ? (
        <>
          {map}
          {verdict.fault && !faultWithin(verdict.fault, ...ofMap) && (
            <Topics {...editing} offered={preset.modules} />
          )}
        </>
      ) : (
        <>
          <RulesNote {...editing} onOpen={() => location.assign(href("setup", "rules"))} />
          <Topics {...editing} offered={preset.modules} />
          {ofMap.length > 0 && (
            <Fold title="Map" fault={faultWithin(verdict.fault, ...ofMap)} lazy>
              {map}
            </Fold>
          )}
        </>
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
          <button type="button" onClick={cancel}>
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

/** `toml` is what is in force. */
export function ChangeSettings({ toml, ...props }: Props & { toml: string }) {
  const { api } = useCampaign();
  const inForce = useMemo(() => readSettings(toml), [toml]);
  const system = systemOf(toml);
  const preset = useQuery((signal) => firstPresetOf(api, system, signal), [api, system]);
  return (
    <Loaded query={preset}>
      {(preset) => <SettingsForms {...props} {...{ preset, inForce }} />}
    </Loaded>
  );
}
