// Each preset's map as it opens on a phone: every name can be read, and every banner is on its hex.
import assert from "node:assert/strict";
import { see } from "./support/actions";
import { eventually, PHONE, SMALL_PHONE, test } from "./support/fixture";
import { hexesUnderPieces, inSight, labelFlaws } from "./support/geometry";

const PRESETS = [
  { options: "storm-of-chaos --with reserves,weather", seat: "empire" },
  { options: "hex-conquest", seat: "north", columns: 12 },
  { options: "grand-march --set physical_dice=anyone", seat: "wildwood", columns: 12 },
  { options: "tile-empires", seat: "referee" },
];

test("labels are whole and uncovered, and banners stand on their hexes", async (fixture) => {
  for (const [index, { options, seat, columns }] of PRESETS.entries()) {
    const muster = await fixture.server.create(`war-${index}`, `--preset ${options}`);
    // 2D6 of 2 is heavy rain in the first season.
    if (seat === "wildwood") await muster("do begin-turn --dice 1,1");
    const { marks = [], places } = JSON.parse(await muster("map --json")) as {
      marks?: { id: string; place: string }[];
      places: { hex?: unknown; site?: string }[];
    };
    const page = await fixture.open(await muster(`invite ${seat}`), SMALL_PHONE);
    for (const { viewport } of [SMALL_PHONE, PHONE]) {
      assert(viewport);
      await page.setViewportSize(viewport);
      await eventually(async () => {
        const frame = await page.locator(".map-frame").boundingBox();
        const layer = await page.locator(".map-layer").boundingBox();
        assert(frame && layer && layer.height > frame.height * 0.7, "the map is not drawn yet");
        const labels = await page.locator(".territory-name, .site-name").count();
        assert(labels >= places.filter(({ hex, site }) => !hex || site).length);
        assert.deepEqual(await labelFlaws(page), [], `${options} at ${viewport.width}`);
        if (columns) {
          assert.deepEqual(
            await hexesUnderPieces(page, columns),
            Object.fromEntries(marks.map(({ id, place }) => [id, [place]])),
          );
        }
      });
      if (seat === "wildwood") await see(page.locator(".fact-strip"), "Heavy rain");
      await inSight(...(await page.locator(".fact-strip dd").all()));
    }
    await page.context().close();
  }
});
