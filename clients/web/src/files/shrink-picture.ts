// Making a picture small enough to send, in the page.
import { rasterType } from "../api/files";

/** The longest side that is kept, in pixels. A page of an army list is legible at this size. */
const LONGEST_SIDE = 2560;
/** A picture that is no larger than this, and of a kind that every browser shows, is left alone. */
const SMALL_BYTES = 1 << 20;
const JPEG_QUALITY = 0.85;

/** A phone's HEIC photograph often comes with no type. SVG is a document, and is sent as it is. */
const mayBePicture = ({ type, name }: File) =>
  (type.startsWith("image/") && type !== "image/svg+xml") || /\.hei[cf]$/i.test(name);

function jpegOf(picture: ImageBitmap): Promise<Blob | null> {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(picture.width * scale));
  canvas.height = Math.max(1, Math.round(picture.height * scale));
  const context = canvas.getContext("2d");
  if (!context) return Promise.resolve(null);
  // JPEG has no transparency, and would make it black.
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
}

/**
 * A large picture as a smaller JPEG, and likewise one that other browsers could not show, such as HEIC.
 * Any other file, and a picture that this browser cannot read, is given back as it is.
 */
export async function shrinkPicture(file: File): Promise<File> {
  const shownEverywhere = !!rasterType(new Uint8Array(await file.slice(0, 12).arrayBuffer()));
  if (shownEverywhere ? file.size <= SMALL_BYTES : !mayBePicture(file)) return file;
  const picture = await createImageBitmap(file).catch(() => undefined);
  if (!picture) return file;
  const jpeg = await jpegOf(picture);
  picture.close();
  if (!jpeg || (shownEverywhere && jpeg.size >= file.size)) return file;
  return new File([jpeg], `${file.name.replace(/\.[^.]*$/, "")}.jpg`, { type: jpeg.type });
}
