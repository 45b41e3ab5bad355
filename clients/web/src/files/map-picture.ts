// A picture that an organiser has picked to lie under the map, made ready to send.
import { rasterType } from "../api/files";
import { type Picture, pictureOf } from "../map/picture";
import { shrinkPicture } from "./shrink-picture";

/** HEIC is not named, since Safari would then turn other pictures into it. */
export const PICTURE_TYPES = "image/*";

const isHeic = (start: Uint8Array) =>
  /^ftyp(he[iv][cxms]|m[is]f1)$/.test(String.fromCharCode(...start.subarray(4)));

/** It is shrunk if it is large. A file that this browser cannot show is refused, with the reason. */
export async function readMapPicture(picked: File): Promise<Picture> {
  const file = await shrinkPicture(picked);
  const start = new Uint8Array(await file.slice(0, 12).arrayBuffer());
  if (!rasterType(start) && isHeic(start))
    throw new Error(
      `this browser cannot read ${file.name}, which is a HEIC photograph. Save it as a JPEG, or pick it in Safari`,
    );
  return pictureOf(file.name, file);
}
