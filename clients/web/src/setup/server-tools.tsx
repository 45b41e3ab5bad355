// What the server's owner does for the server as a whole.
import { useState } from "preact/hooks";
import type { Api } from "../api/client";
import { save } from "../api/files";
import { Refused, Section } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { useAction } from "../ui/hooks";
import { counted, grouped, sentence } from "../ui/text";
import { type Backup, fetchBackup } from "./backup";
import { DailyBackups } from "./daily-backups";
import { ImportForm } from "./importing";

const kilobytes = (bytes: number) => `${grouped(Math.ceil(bytes / 1024))} KB`;

function Fetched({ file, name, summary: { campaigns, entries, damage } }: Backup) {
  return (
    <>
      <p>
        Downloaded {name}: {counted(campaigns, "campaign")}, {counted(entries, "entry", "entries")},{" "}
        {kilobytes(file.size)}. Keep it on another machine than the server.
      </p>
      {damage.length > 0 && (
        <div class="refusal">
          <p>
            The server's store is damaged, and this copy holds only what is sound. Keep your earlier
            backups, and repair the server.
          </p>
          <ul>
            {damage.map((fault, index) => (
              <li key={index}>{sentence(fault)}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

export function ServerTools({ api }: { api: Api }) {
  const [received, setReceived] = useState(0);
  const [backup, setBackup] = useState<Backup>();
  const action = useAction();
  const backUp = () =>
    action.run(async () => {
      setReceived(0);
      setBackup(undefined);
      const fetched = await fetchBackup(api, setReceived);
      save(fetched.file, fetched.name);
      setBackup(fetched);
    });
  return (
    <Section title="This server">
      <DailyBackups api={api} />
      <p class="quiet">
        A backup is one file with every campaign and every secret, so keep it safe. An archive holds
        one campaign, from this server or another.
      </p>
      <div class="row">
        <button type="button" aria-disabled={action.busy} onClick={backUp}>
          Download a backup
        </button>
        <DialogButton label="Import an archive">{() => <ImportForm api={api} />}</DialogButton>
      </div>
      {action.busy && <p class="quiet">Received {kilobytes(received)}…</p>}
      <div class="stack" role="status">
        {backup && <Fetched {...backup} />}
      </div>
      <Refused refusal={action.refusal} />
    </Section>
  );
}
