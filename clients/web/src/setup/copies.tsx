// Copies of a whole campaign: an archive to keep, or a fork to play.
import { save } from "../api/files";
import { UnsealButton } from "../corrections/unseal";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Refused, Section } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { useAction } from "../ui/hooks";

export function UnsealFirst() {
  const { about } = useCampaign();
  return (
    <div class="stack">
      <p class="quiet">
        An archive or a fork holds every secret, and some are hidden from you. Unseal them first.
      </p>
      <div class="row">{(!about.closed || about.moved) && <UnsealButton />}</div>
    </div>
  );
}

function ArchiveForm({ onDone }: { onDone: () => void }) {
  const { campaign, about } = useCampaign();
  const action = useAction();
  const download = () =>
    action.run(async (send) => {
      const { file, name } = await send("takeArchive", { campaign });
      if (file && name) save(file, name);
      onDone();
    });
  return (
    <div class="stack">
      <p>
        The file holds the whole campaign with its secrets, but nobody's link. The owner of any
        server can import it.
        {!about.closed && " The chronicle will say that you took it."}
      </p>
      <div class="dialog-foot">
        <Refused refusal={action.refusal} />
        <button type="button" class="primary" aria-disabled={action.busy} onClick={download}>
          Download
        </button>
      </div>
    </div>
  );
}

export function Copies() {
  const { about } = useCampaign();
  return (
    <Section title="Copies">
      {about.seesEverything ? (
        <>
          <p class="quiet">
            An archive is a file to keep, or to move to another server. A fork is a separate
            campaign, for trying things out.
          </p>
          <div class="row">
            <DialogButton label="Download an archive">
              {(close) => <ArchiveForm onDone={close} />}
            </DialogButton>
            <a class="button" href={href("setup", "fork")}>
              Fork the campaign
            </a>
          </div>
        </>
      ) : (
        <UnsealFirst />
      )}
    </Section>
  );
}
