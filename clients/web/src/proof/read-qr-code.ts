// Finding a QR code in a photograph.

/** Longest sides to try, in pixels. A close-up reads best when small, and a whole poster when large. */
const SIZES = [800, 1600, 3200];

/** What the code says, or else what went wrong. */
export async function readQrCode(file: Blob): Promise<{ text: string } | { problem: string }> {
  const decoder = await import("jsqr").catch(() => undefined);
  if (!decoder) return { problem: "The code reader could not be fetched. Reload the page." };
  const picture = await createImageBitmap(file).catch(() => undefined);
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!picture || !context) return { problem: "This browser cannot read that file as a picture." };
  try {
    for (const size of SIZES) {
      const scale = Math.min(1, size / Math.max(picture.width, picture.height));
      const width = (canvas.width = Math.ceil(picture.width * scale));
      const height = (canvas.height = Math.ceil(picture.height * scale));
      context.imageSmoothingQuality = "high";
      context.drawImage(picture, 0, 0, width, height);
      const { data } = context.getImageData(0, 0, width, height);
      const code = decoder.default(data, width, height, { inversionAttempts: "dontInvert" });
      if (code?.data) return { text: code.data };
      if (scale === 1) break;
    }
    return { problem: "No QR code could be read in that picture. Take it closer, and square on." };
  } finally {
    picture.close();
  }
}
