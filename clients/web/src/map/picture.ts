// The organiser's picture of the map: from their disk, and back from the campaign's log.
import { useContext, useMemo } from "preact/hooks";
import { gather, rasterType, type Upload } from "../api/files";
import { CampaignContext } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import { hex } from "../ui/text";

export interface Picture extends Upload {
  image: HTMLImageElement;
}

export async function pictureOf(name: string, file: Blob): Promise<Picture> {
  const content = new Uint8Array(await file.arrayBuffer());
  const type = rasterType(content);
  if (!type) throw new Error(`${name} is not a PNG, JPEG, GIF or WebP picture`);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([content], { type }));
  await image
    .decode()
    .catch(() => Promise.reject(new Error(`${name} is damaged, and cannot be shown`)));
  return { name, content, image };
}

/** By hash, so that each is fetched once however many maps are drawn. */
const fetched = new Map<string, Promise<Picture>>();

/** The open campaign's picture, if it has one that can be shown. */
export function useMapPicture(): HTMLImageElement | undefined {
  const open = useContext(CampaignContext);
  const file = open?.about.mapPicture?.withdrawn ? undefined : open?.about.mapPicture;
  const key = useMemo(() => hex(file?.sha256), [file]);
  return useQuery(async () => {
    if (!open || !file) return undefined;
    const fetch = async () =>
      pictureOf(
        file.name,
        await gather(
          open.api.ledger.getAttachment({
            campaign: open.campaign,
            entry: open.about.mapPictureEntry,
            sha256: file.sha256,
          }),
        ),
      );
    const picture = fetched.get(key) ?? fetch();
    fetched.set(key, picture);
    picture.catch(() => fetched.delete(key));
    return (await picture).image;
  }, [key]).data;
}
