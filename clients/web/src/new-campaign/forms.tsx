// The forms for a new campaign: its modules, its map and its settings.
import { useId } from "preact/hooks";
import type { Preset } from "@muster/campaign_service_pb";
import type { View } from "@muster/view_pb";
import type { Api } from "../api/client";
import { save } from "../api/files";
import type { Editing } from "../settings/editing";
import { MODULES_PATH } from "../settings/fault";
import { FaultNote } from "../settings/fault-notes";
import { Fold } from "../settings/fold";
import { MapEditor, mapIsOptional, settingsOfMap } from "../settings/map-editor";
import { RulesNote } from "../settings/rules-note";
import { modulesOf, Topics } from "../settings/topics";
import { Section } from "../ui/components";
import { titled } from "../ui/text";
import type { DraftFiles } from "./draft-files";
import { PicturePicker, SettingsImport, TableImport } from "./imports";

function Modules({ offered, schema, settings, onChange, fault }: Editing & { offered: string[] }) {
  const id = useId();
  const on = modulesOf(settings);
  const toggle = (module: string) =>
    onChange({
      ...settings,
      modules: offered.filter((other) => on.includes(other) !== (other === module)),
    });
  return (
    <>
      <div class="choices new-modules" role="group" aria-label="Modules">
        {offered.map((module) => (
          <label key={module} class="choice">
            <input
              type="checkbox"
              aria-labelledby={`${id}-${module}`}
              aria-describedby={`${id}-${module}-help`}
              checked={on.includes(module)}
              onChange={() => toggle(module)}
            />
            <span>
              <b id={`${id}-${module}`}>{titled(module)}</b>
              <small id={`${id}-${module}-help`}>
                {schema.find(({ key }) => key === module)?.help}
              </small>
            </span>
          </label>
        ))}
      </div>
      <FaultNote fault={fault} path={MODULES_PATH} />
    </>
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
  files: DraftFiles;
  aside: [string | undefined, (text: string) => void];
  /** Opens the rules editor. */
  onRules: () => void;
}

export function SetUpForms(props: Props) {
  const { api, system, editing, text, onText, view, files, aside, onRules } = props;
  const picking = { api, preset: system.id, editing, files };
  const tableImport = <TableImport {...picking} />;
  const map = settingsOfMap(editing.schema).length > 0 && (
    <Section title="Map">
      <MapEditor
        {...editing}
        {...{ view, aside }}
        picture={files.picture?.image}
        picturePicker={<PicturePicker {...picking} />}
      />
    </Section>
  );
  // Where the map can be left out, the settings are what the campaign is made of, so they lead.
  const settingsLead = mapIsOptional(editing.schema);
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
            <SettingsImport {...picking} onText={onText} />
          </div>
        </Fold>
      </Section>
      {settingsLead && map}
    </>
  );
}
