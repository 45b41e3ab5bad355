// An army list from a file or the clipboard: read, looked over and corrected, and only then filed.
import { useState } from "preact/hooks";
import { Templates } from "../files/file-import";
import { OneFileFindings, OneFilePicker, useOneFile } from "../files/one-file";
import { useTemplates } from "../files/use-templates";
import { useCampaign } from "../shell/campaign";
import { Labelled } from "../ui/components";
import { type Filing, RosterPreview } from "./roster-preview";

export function RosterImport({ name, ...filing }: Filing & { name?: string }) {
  const { api } = useCampaign();
  const [pasted, setPasted] = useState("");
  const list = useOneFile((file) =>
    api.files.readRoster({ file, army: filing.army, armyName: name, answers: file.answers }),
  );
  const templates = useTemplates(({ table }) => table === "roster");
  const read = list.reply && list.reply.units.length > 0 ? list.reply : undefined;
  return (
    <div class="stack import">
      {/* Any file may be picked, since phones grey out the kinds that they do not know. */}
      <OneFilePicker
        title="A BattleScribe, New Recruit or Old World Builder file, a text file or a spreadsheet"
        of={list}
      />
      <details open={!read}>
        <summary>Or paste the list</summary>
        <div class="stack">
          <Labelled title="The list, as text from any builder or as you would type it">
            <textarea
              rows={5}
              placeholder={"Captain [120 pts]\n20 Spearmen [180 pts]"}
              value={pasted}
              onInput={(event) => setPasted(event.currentTarget.value)}
            />
          </Labelled>
          <button
            type="button"
            disabled={!pasted.trim()}
            onClick={() =>
              list.read({ name: "The pasted list", content: new TextEncoder().encode(pasted) })
            }
          >
            Read this list
          </button>
        </div>
      </details>
      {!read && <Templates title="Template" templates={templates} />}
      <OneFileFindings of={list} />
      {read && list.findings?.questions.length !== 0 && (
        <p class="quiet">Say how to read its columns first. That starts the preview again.</p>
      )}
      {read && <RosterPreview {...filing} read={read} />}
    </div>
  );
}
