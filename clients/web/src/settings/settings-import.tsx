// The settings of a new campaign, from spreadsheets or from a settings file.
import { useState } from "preact/hooks";
import type { Findings } from "@muster/file_service_pb";
import type { Setting } from "@muster/settings_schema_pb";
import type { Api } from "../api/client";
import type { Upload } from "../api/files";
import { holdsRules } from "./schema";
import { readSettings, type TomlTable, textOf, writeSettings } from "./toml";
import { useAction, useQuery } from "../ui/hooks";
import {
  FindingsList,
  isForSetUp,
  hasNoFaults,
  SPREADSHEET_TYPES,
  Templates,
  UploadPicker,
} from "../files/file-import";

interface Props {
  api: Api;
  settings: TomlTable;
  onChange: (settings: TomlTable) => void;
}

/** Tables that do not fit yet are held, since a new map needs its routes and armies with it. */
export function TableImport({ api, preset, settings, onChange }: Props & { preset: string }) {
  const templates = useQuery(
    (signal) => api.files.getTemplates({ preset }, { signal }),
    [api, preset],
  );
  const [held, setHeld] = useState<Upload[]>([]);
  const [findings, setFindings] = useState<Findings>();
  const reading = useAction();
  const read = async (files: Upload[]) => {
    const source = {
      case: "toml" as const,
      value: { content: new TextEncoder().encode(writeSettings(settings)) },
    };
    const reply = await api.files.readSettings({ source, tables: files.map((file) => ({ file })) });
    setFindings(reply.findings);
    setHeld(hasNoFaults(reply.findings) ? [] : files);
    if (hasNoFaults(reply.findings)) onChange(readSettings(reply.toml));
  };
  const add = (files: Upload[]) =>
    read([...held.filter(({ name }) => !files.some((file) => file.name === name)), ...files]);
  const forget = () => {
    setHeld([]);
    setFindings(undefined);
  };
  return (
    <div class="stack">
      <UploadPicker
        title="Tables as CSV, one or several"
        accept={SPREADSHEET_TYPES}
        multiple
        action={reading}
        onPick={add}
      />
      <Templates title="Templates" templates={templates.data?.templates.filter(isForSetUp)} />
      <FindingsList
        findings={findings}
        files={held}
        onResend={(file) => reading.run(() => add([file]))}
      />
      {held.length > 0 && (
        <>
          <p>
            Waiting to be imported: {held.map(({ name }) => name).join(", ")}. Pick a mended file or
            another table, and all are read again.
          </p>
          <div class="row">
            <button type="button" onClick={() => reading.run(() => read(held))}>
              Read them again
            </button>
            <button type="button" onClick={forget}>
              Forget them
            </button>
          </div>
        </>
      )}
    </div>
  );
}

interface FileProps extends Omit<Props, "onChange"> {
  schema: Setting[];
  onText: (text: string) => void;
}

export function SettingsImport({ api, schema, settings, onText }: FileProps) {
  const [picked, setPicked] = useState<Upload[]>([]);
  const [findings, setFindings] = useState<Findings>();
  const reading = useAction();
  const read = async ([file = { name: "", content: new Uint8Array() }]: Upload[]) => {
    const reply = await api.files.readSettings({ source: { case: "toml", value: file } });
    setPicked([file]);
    setFindings(reply.findings);
    if (!hasNoFaults(reply.findings)) return;
    const given = readSettings(reply.toml);
    if (given.system !== settings.system)
      throw new Error(
        `that file is for the ${textOf(given.system)} rules; pick their preset first`,
      );
    // Errors in scripts are to name the lines of the file itself.
    onText(holdsRules(schema, given) ? reply.source : reply.toml);
  };
  return (
    <>
      <UploadPicker
        title="Read settings from a file"
        accept=".toml"
        action={reading}
        onPick={read}
      />
      <FindingsList
        findings={findings}
        files={picked}
        onResend={(file) => reading.run(() => read([file]))}
      />
    </>
  );
}
