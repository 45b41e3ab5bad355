// The pickers of a new campaign: spreadsheets, a settings file and the map's picture.
import { useRef, useState } from "preact/hooks";
import type { Findings } from "@muster/file_service_pb";
import type { Api } from "../api/client";
import { type Upload, uploadsOf } from "../api/files";
import { refusalOf } from "../api/refusal";
import { isUnanswered } from "../api/retry";
import {
  FileInput,
  FindingsList,
  hasNoFaults,
  isForSetUp,
  SPREADSHEET_TYPES,
  Templates,
} from "../files/file-import";
import { PICTURE_TYPES, readMapPicture } from "../files/map-picture";
import { sheetsAndFilesOf } from "../files/sheets";
import type { Editing } from "../settings/editing";
import { inPlainWords } from "../settings/plain-words";
import { holdsRules } from "../settings/schema";
import { readSettings, textOf, writeSettings } from "../settings/toml";
import { Refused } from "../ui/components";
import { useQuery } from "../ui/hooks";
import type { DraftFiles, Slot } from "./draft-files";

/** For the checks that are made before the campaign has a name. */
export const NO_NAME_YET = "A campaign with no name yet";

/** That of the element which holds a picker and what it has to say. */
export const pickerId = (slot: Slot) => `picker-${slot}`;

const namesOf = (files: { name: string }[]) => files.map(({ name }) => name);

interface Props {
  api: Api;
  preset: string;
  editing: Editing;
  files: DraftFiles;
}

/** Tables that are in the settings, which can be read afresh until those are changed. */
interface Imported {
  findings: Findings | undefined;
  tables: Upload[];
  /** The settings as TOML. */
  before: string;
  after: string;
}

/** Tables that do not fit yet are held, since a new map needs its routes and armies with it. */
export function TableImport({ api, preset, editing, files }: Props) {
  const templates = useQuery(
    (signal) => api.files.getTemplates({ preset }, { signal }),
    [api, preset],
  );
  const [imported, setImported] = useState<Imported>();
  const latest = useRef(editing);
  latest.current = editing;
  const unread = files.unread.get("tables");
  const held = unread?.files ?? [];

  // Tables that are read again replace all that they did before, such as growing the map.
  const layOver = async (tables: Upload[], wanted: () => boolean, earlier?: Imported) => {
    for (;;) {
      const now = writeSettings(latest.current.settings);
      const before = now === earlier?.after ? earlier.before : now;
      const reply = await api.files.readSettings({
        source: { case: "toml", value: { content: new TextEncoder().encode(before) } },
        tables: tables.map((file) => ({ file, answers: file.answers })),
      });
      if (!wanted()) return;
      // A control that was changed meanwhile must not be put back.
      if (writeSettings(latest.current.settings) !== now) continue;
      if (!hasNoFaults(reply.findings)) {
        setImported(undefined);
        if (before !== now) latest.current.onChange(readSettings(before));
        return { files: tables, findings: reply.findings };
      }
      const settings = readSettings(reply.toml);
      setImported({ findings: reply.findings, tables, before, after: writeSettings(settings) });
      return latest.current.onChange(settings);
    }
  };
  const redoable = !unread && imported?.after === writeSettings(editing.settings);
  const read = (names: string[], added: Promise<Upload[]>) => {
    const isReplaced = ({ name, workbook = name }: Upload) =>
      names.includes(name) || names.includes(workbook);
    const earlier = redoable && imported.tables.some(isReplaced) ? imported : undefined;
    const kept = (earlier?.tables ?? held).filter((file) => !isReplaced(file));
    if (!earlier) setImported(undefined);
    void files.read("tables", [...namesOf(kept), ...names], async (wanted) => {
      const tables = [...kept, ...(await added)];
      return layOver(tables, wanted, earlier).catch((error) => ({
        files: tables,
        refusal: refusalOf(error),
      }));
    });
  };
  // A fault that is in none of the files is in the settings, which were seen only as forms.
  const findings = unread?.findings && {
    ...unread.findings,
    faults: unread.findings.faults.map((fault) =>
      fault.file
        ? fault
        : { ...fault, sentence: inPlainWords(editing.schema, editing.settings, fault.sentence) },
    ),
  };
  return (
    <div class="stack" id={pickerId("tables")}>
      <div class="import-picker">
        <FileInput
          title="Tables as CSV or .xlsx, or a Text Mapper map"
          accept={SPREADSHEET_TYPES}
          multiple
          busy={!files.restored || files.reading.has("tables")}
          onPick={(picked) => read(namesOf(picked), sheetsAndFilesOf(picked))}
        />
        <Refused refusal={unread?.refusal} />
      </div>
      <Templates title="Templates" templates={templates.data?.templates.filter(isForSetUp)} />
      <FindingsList
        findings={findings ?? imported?.findings}
        files={redoable ? imported.tables : held}
        onResend={(changed) => read(namesOf(changed), Promise.resolve(changed))}
      />
      {held.length > 0 && (
        <>
          <p>
            Waiting to be imported: {namesOf(held).join(", ")}. Pick a mended file or another table,
            and all are read again.
          </p>
          <div class="row">
            <button type="button" onClick={() => read([], Promise.resolve([]))}>
              Read them again
            </button>
            <button type="button" onClick={() => files.dismiss("tables")}>
              Forget them
            </button>
          </div>
        </>
      )}
    </div>
  );
}

export function SettingsImport(props: Props & { onText: (text: string) => void }) {
  const { api, editing, files, onText } = props;
  const [imported, setImported] = useState<Findings>();
  const unread = files.unread.get("settings");
  const read = (names: string[], picked: Promise<Upload[]>) =>
    void files.read("settings", names, async (wanted) => {
      setImported(undefined);
      const [file = { name: "", content: new Uint8Array() }] = await picked;
      const reply = await api.files.readSettings({ source: { case: "toml", value: file } });
      if (!hasNoFaults(reply.findings)) return { files: [file], findings: reply.findings };
      const given = readSettings(reply.toml);
      if (given.system !== editing.settings.system)
        throw new Error(
          `that file is for the ${textOf(given.system)} rules; pick their preset first`,
        );
      setImported(reply.findings);
      // Errors in scripts are to name the lines of the file itself.
      const text = holdsRules(editing.schema, given) ? reply.source : reply.toml;
      return wanted() ? onText(text) : undefined;
    });
  return (
    <div class="stack" id={pickerId("settings")}>
      <div class="import-picker">
        <FileInput
          title="Read settings from a file"
          accept=".toml"
          busy={files.reading.has("settings")}
          onPick={(picked) => read(namesOf(picked), uploadsOf(picked))}
        />
        <Refused refusal={unread?.refusal} />
      </div>
      <FindingsList
        findings={unread?.findings ?? imported}
        files={unread?.files ?? []}
        onResend={(changed) => read(namesOf(changed), Promise.resolve(changed))}
      />
    </div>
  );
}

export function PicturePicker({ api, preset, files }: Props) {
  const read = (file: File) =>
    void files.read("picture", [file.name], async (wanted) => {
      const picture = await readMapPicture(file);
      // The server is stricter than a browser, and must not first say so at Start.
      await api.campaigns
        .createCampaign({
          name: NO_NAME_YET,
          source: { case: "preset", value: preset },
          mapPicture: { name: picture.name, content: picture.content },
          validateOnly: true,
        })
        .catch((error) => {
          if (!isUnanswered(error)) throw error;
        });
      if (wanted()) files.setPicture(picture);
    });
  return (
    <div class="import-picker" id={pickerId("picture")}>
      <FileInput
        title="Your own picture, to lie under the map"
        accept={PICTURE_TYPES}
        busy={files.reading.has("picture")}
        onPick={(picked) => picked.forEach(read)}
      />
      <Refused refusal={files.unread.get("picture")?.refusal} />
      {files.picture && (
        <p class="new-picture">
          The picture is {files.picture.name}.{" "}
          <button type="button" class="link" onClick={() => files.setPicture(undefined)}>
            Remove the picture
          </button>
        </p>
      )}
    </div>
  );
}
