// Erasing a campaign from the server, which only its owner may do.
import { useState } from "preact/hooks";
import type { DeleteCampaignResponse } from "@muster/campaign_service_pb";
import type { Api } from "../api/client";
import { save } from "../api/files";
import { Loaded, Refused } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { useAction, useQuery } from "../ui/hooks";

interface Props {
  api: Api;
  campaign: string;
  onDeleted: () => void;
}

function DeletingForm({ api, campaign, onDeleted }: Props) {
  const [archives, setArchives] = useState(0);
  const [requestId] = useState(() => crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const action = useAction();
  // Taking an archive adds an entry, so the preview is asked for again.
  const preview = useQuery(
    (signal) => api.campaigns.deleteCampaign({ campaign, validateOnly: true }, { signal }),
    [api, campaign, archives],
  );
  const archive = () =>
    action.run(async (send) => {
      const { file, name } = await send("takeArchive", { campaign });
      if (file && name) save(file, name);
      setArchives(archives + 1);
    });
  // Not through the outbox, which might send it days later.
  const erase = ({ entries }: DeleteCampaignResponse) =>
    action.run(() =>
      api.campaigns.deleteCampaign({ campaign, requestId, expectedHead: entries }).then(onDeleted),
    );
  return (
    <Loaded query={preview}>
      {(doomed) => (
        <div class="stack">
          <p class="notice">
            Deleting erases {doomed.campaign?.name}, with its {doomed.entries.toLocaleString()}{" "}
            entries and its files, and ends every member's link. It cannot be undone.
          </p>
          <p>
            {doomed.damage
              ? `No archive can be taken, since ${doomed.damage}.`
              : "An archive holds all of it, secrets too, and can be imported later."}
          </p>
          <div class="dialog-foot">
            <Refused refusal={action.refusal} />
            {!doomed.damage && (
              <button type="button" class="primary" aria-disabled={action.busy} onClick={archive}>
                Download an archive
              </button>
            )}
            <button
              type="button"
              aria-disabled={action.busy || preview.loading}
              onClick={() => preview.loading || erase(doomed)}
            >
              Delete it for good
            </button>
          </div>
        </div>
      )}
    </Loaded>
  );
}

export function DeleteCampaign({ name, ...props }: Props & { name: string }) {
  return (
    <DialogButton label={`Delete ${name}…`} title={`Delete ${name}`}>
      {() => <DeletingForm {...props} />}
    </DialogButton>
  );
}
