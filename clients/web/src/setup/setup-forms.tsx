// The forms for a new campaign: its modules, its map and its settings.
import type { Preset } from "@muster/campaign_service_pb";
import type { View } from "@muster/view_pb";
import type { Api } from "../api/client";
import { save } from "../api/files";
import { type Picture, pictureOf } from "../map/picture";
import type { Editing } from "../settings/editing";
import { Fold } from "../settings/fold";
import { MapEditor, mapIsOptional, settingsOfMap } from "../settings/map-editor";
import { RulesNote } from "../settings/rules-note";
import { SettingsImport, TableImport } from "../settings/settings-import";
import { modulesOf, Topics } from "../settings/topics";
import { Labelled, Refused, Section } from "../ui/components";
import { useAction } from "../ui/hooks";
import { titled } from "../ui/text";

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

interface Props {
  api: Api;
  /** The first preset of the rule system. */
  system: Preset;
  editing: Editing;
  /** The settings as a file. */
  text: string;
  onText: (text: string) => void;
  /** How the campaign would begin. */
  view?: View;
  picture?: Picture;
  onPicture: (picture: Picture) => void;
  /** Opens the rules editor. */
  onRules: () => void;
}

export function SetUpForms(props: Props) {
  const { api, system, editing, text, onText, view, picture, onPicture, onRules } = props;
  const { schema, settings, onChange } = editing;
  const tableImport = (
    <TableImport api={api} preset={system.id} settings={settings} onChange={onChange} />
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
            onPick={async (file) => onPicture(await pictureOf(file.name, file))}
          />
        }
      />
    </Section>
  );
  // Where the map can be left out, the settings are what the campaign is made of, so they lead.
  const settingsLead = mapIsOptional(schema);
  return (
    <>
      {system.modules.length > 0 && (
        <Section title="Modules">
          <Modules {...editing} offered={system.modules} />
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
        <RulesNote {...editing} onOpen={onRules} />
        <Topics {...editing} offered={system.modules} />
        {settingsLead && <Fold title="From your spreadsheets">{tableImport}</Fold>}
        <Fold title="As a file">
          <div class="stack">
            <button type="button" onClick={() => save(new Blob([text]), "campaign.toml")}>
              Download these settings
            </button>
            <SettingsImport {...{ api, schema, settings, onText }} />
          </div>
        </Fold>
      </Section>
      {settingsLead && map}
    </>
  );
}
