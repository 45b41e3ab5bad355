// Making a campaign from an archive, which only the server's owner may do.
import { useState } from "preact/hooks";
import type { Api } from "../api/client";
import { WRITES } from "../outbox/writes";
import { href } from "../shell/address";
import { Labelled, Refused } from "../ui/components";
import { useAction } from "../ui/hooks";
import { linkTo } from "./invitation-card";

/** The web port takes a body of 64 MiB, and the framing needs a little of that. */
const MOST_MIB = 63;

async function contentOf(file: File): Promise<Uint8Array> {
  if (file.size > MOST_MIB << 20)
    throw new Error(
      `${file.name} is over ${MOST_MIB} MB, which is all that a browser can send. A larger archive is imported from the command line`,
    );
  return new Uint8Array(await file.arrayBuffer());
}

export function ImportForm({ api }: { api: Api }) {
  const [file, setFile] = useState<File>();
  const [name, setName] = useState("");
  const [verdict, setVerdict] = useState("");
  const action = useAction();
  const changed = () => {
    setVerdict("");
    action.clear();
  };
  const check = ({ currentTarget: { form } }: { currentTarget: HTMLButtonElement }) => {
    if (!form?.reportValidity() || !file) return;
    action.run(async () => {
      const request = { content: await contentOf(file), name, validateOnly: true };
      const { campaign } = await WRITES.importArchive.call(api, request);
      setVerdict(`The archive is sound, and would make ${campaign?.name}. Nothing has changed.`);
    });
  };
  const restore = (event: SubmitEvent) => {
    event.preventDefault();
    if (!file) return;
    action.run(async (send) => {
      const { campaign } = await send("importArchive", { content: await contentOf(file), name });
      if (campaign) location.assign(linkTo(campaign.id) + href("setup"));
    });
  };
  return (
    <form class="stack" onSubmit={restore} onInput={changed}>
      <p class="quiet">
        An archive holds nobody's link, so invite its members again on the Set-up page, which opens
        next. If play has moved here, close the original as moved.
      </p>
      <Labelled title="The archive">
        <input type="file" required onChange={(event) => setFile(event.currentTarget.files?.[0])} />
      </Labelled>
      <Labelled title="A new name, if it is not to keep its own">
        <input value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </Labelled>
      <p role="status">{action.busy ? "Sending the archive…" : verdict}</p>
      <div class="dialog-foot">
        <Refused refusal={action.refusal} />
        <button type="button" aria-disabled={action.busy} onClick={check}>
          Only check it
        </button>
        <button class="primary" aria-disabled={action.busy}>
          Import
        </button>
      </div>
    </form>
  );
}
