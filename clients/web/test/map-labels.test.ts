import assert from "node:assert/strict";
import { test } from "node:test";
import { type Box, type Label, layOutLabels, overlap } from "../src/map/label-layout";
import { standsIn } from "../src/map/stands";

const box = (x: number, y: number, width: number, height: number): Box => ({ x, y, width, height });
const label = (anchor: Box): Label => ({ anchor, width: 60, height: 10, side: "below" });

test("a label lies under what it names, unless that is taken or off the map", () => {
  const anchor = box(90, 90, 20, 20);
  const place = (obstacles: Box[], bounds: Box) =>
    layOutLabels([label(anchor)], [anchor, ...obstacles], bounds);
  assert.deepEqual(place([], box(0, 0, 200, 200)), [box(70, 110, 60, 10)]);
  assert.deepEqual(place([box(95, 112, 10, 10)], box(0, 0, 200, 200)), [box(70, 80, 60, 10)]);
  assert.deepEqual(place([], box(0, 0, 115, 112)), [box(55, 80, 60, 10)]);
  assert.deepEqual(place([], anchor), [undefined]);
});

test("a label moves aside for one that has nowhere else to go", () => {
  const anchors = [box(20, 20, 20, 20), box(20, 50, 20, 20)];
  assert.deepEqual(layOutLabels(anchors.map(label), anchors, box(0, 0, 60, 70)), [
    box(0, 10, 60, 10),
    box(0, 40, 60, 10),
  ]);
});

test("in a crowd, no label that is shown covers anything", () => {
  const anchors = Array.from({ length: 200 }, (_, index) =>
    box((index * 137) % 580, (index * 89) % 570, 14, 14),
  );
  const shown = layOutLabels(anchors.map(label), anchors, box(0, 0, 600, 600)).flatMap(
    (each) => each ?? [],
  );
  assert(shown.length > 50 && shown.length < anchors.length);
  for (const one of shown)
    assert(![...shown, ...anchors].some((other) => other !== one && overlap(one, other)));
});

test("every piece has its foot in its hex, and a button of its own", () => {
  for (const hex of [7, 21, 54, 180])
    for (let armies = 0; armies <= 8; armies++)
      for (const battles of [0, 1]) {
        const stands = standsIn(hex, armies, battles, true);
        assert.equal(stands.length, armies + battles);
        for (const { x, y } of stands) {
          assert(Math.abs(y) < hex * 0.433);
          // A hex is half as wide at its foot as at its middle.
          assert(Math.abs(x) + Math.abs(y) / Math.sqrt(3) <= hex / 2);
        }
        for (let index = 1; index < armies; index++) {
          const [left, right] = [stands[index - 1], stands[index]];
          assert(left && right && right.x - left.x >= left.room - 1e-9);
        }
      }
});
