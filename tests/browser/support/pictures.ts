// Pictures for tests to upload.
import { PNG } from "pngjs";

/** A colour that the client has nowhere, even under the shading of the map's edge. */
const SEA = [0, 255, 255, 255];

/** Green land on a blue sea, 4 wide by 3 high. */
export function islandPng(): Buffer {
  const png = new PNG({ width: 400, height: 300 });
  for (let at = 0; at < png.width * png.height; at++) {
    const land = Math.hypot((at % png.width) - 200, 1.3 * (at / png.width - 150)) < 180;
    png.data.set(land ? [150, 180, 110, 255] : SEA, 4 * at);
  }
  return PNG.sync.write(png);
}

/** Where that picture lies in a screenshot, found by its sea. */
export function islandIn(screenshot: Buffer) {
  const { width, height, data } = PNG.sync.read(screenshot);
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (let at = 0; at < width * height; at++) {
    if (SEA.some((value, channel) => Math.abs(data.readUInt8(4 * at + channel) - value) > 40))
      continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    Object.assign(box, {
      left: Math.min(box.left, x),
      right: Math.max(box.right, x),
      top: Math.min(box.top, y),
      bottom: y,
    });
  }
  return { x: box.left, width: box.right - box.left, height: box.bottom - box.top };
}
