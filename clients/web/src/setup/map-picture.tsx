// Replacing or removing the picture under the map of a campaign that has begun.
import { useState } from "preact/hooks";
import type { Map as GameMap } from "@muster/view_pb";
import { PICTURE_TYPES, readMapPicture } from "../files/map-picture";
import { CampaignMap } from "../map/campaign-map";
import { useCampaign } from "../shell/campaign";
import { Labelled, Refused } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { useAction, useQuery } from "../ui/hooks";

function PictureForm({ map, onDone }: { map: GameMap; onDone: () => void }) {
  const { campaign, view } = useCampaign();
  const [file, setFile] = useState<File>();
  const read = useQuery(async () => file && readMapPicture(file), [file]);
  const picture = read.loading ? undefined : read.data;
  const action = useAction();
  const replace = (event: SubmitEvent) => {
    event.preventDefault();
    if (!picture) return;
    const { name, content } = picture;
    action.run((send) =>
      send("setMapPicture", { campaign, picture: { name, content } }).then(onDone),
    );
  };
  return (
    <form class="stack" onSubmit={replace} onChange={action.clear}>
      <Labelled title="A picture, to lie under the map">
        <input
          type="file"
          required
          accept={PICTURE_TYPES}
          onChange={(event) => setFile(event.currentTarget.files?.[0])}
        />
      </Labelled>
      <p class="quiet" role="status">
        {file && read.loading
          ? "Reading the picture…"
          : "Every member sees it. If the places do not fit it, move them afterwards with “Change the map”."}
      </p>
      {picture && (
        <div class="setup-preview">
          <CampaignMap
            map={map}
            seats={view.seats}
            picture={picture.image}
            title="The map on its new picture"
          />
        </div>
      )}
      <div class="dialog-foot">
        <Refused refusal={read.refusal ?? action.refusal} />
        <button class="primary" aria-disabled={action.busy || (!!file && !picture)}>
          Use this picture
        </button>
      </div>
    </form>
  );
}

function RemovalForm({ onDone }: { onDone: () => void }) {
  const { campaign } = useCampaign();
  const action = useAction();
  const remove = () => action.run((send) => send("setMapPicture", { campaign }).then(onDone));
  return (
    <div class="stack">
      <p>The map will be drawn without it. The file stays in the chronicle, with its entry.</p>
      <div class="dialog-foot">
        <Refused refusal={action.refusal} />
        <button type="button" class="primary" aria-disabled={action.busy} onClick={remove}>
          Remove it
        </button>
      </div>
    </div>
  );
}

/** A map of hexes has no picture. */
export function MapPictureButtons() {
  const { about, view } = useCampaign();
  const { map } = view;
  if (!map?.places[0] || map.places[0].hex) return null;
  const present = about.mapPicture && !about.mapPicture.withdrawn;
  return (
    <>
      <DialogButton label={present ? "Change the picture" : "Add a picture"} wide>
        {(close) => <PictureForm map={map} onDone={close} />}
      </DialogButton>
      {present && (
        <DialogButton label="Remove the picture">
          {(close) => <RemovalForm onDone={close} />}
        </DialogButton>
      )}
    </>
  );
}
