import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { MapChangeSchema, MapSchema } from "@muster/view_pb";
import { glyphOf } from "../src/art/glyphs";
import { armsOf } from "../src/art/heraldry";
import { changedPlaces, mapAfter } from "../src/corrections/map-change";
import {
  corner,
  distance,
  HEX_HEIGHT,
  hexCentre,
  layOut,
  midway,
  neighbours,
  sideAt,
  sideBetween,
  spotAt,
} from "../src/map/layout";

test("even columns lie half a hex lower", () => {
  assert(Math.abs(hexCentre(2, 1).y - hexCentre(1, 1).y - HEX_HEIGHT / 2) < 1e-9);
});

test("each side of a hex faces the neighbour listed for it", () => {
  for (const column of [3, 4]) {
    const centre = hexCentre(column, 5);
    neighbours(column, 5).forEach((across, side) => {
      const [a, b] = [corner(centre, side), corner(centre, side + 1)];
      assert(
        distance({ x: a.x + b.x - centre.x, y: a.y + b.y - centre.y }, hexCentre(...across)) < 1e-9,
      );
    });
  }
});

test("a tap finds the hex under it, and nothing off the map", () => {
  const places = [1, 2, 3].flatMap((column) =>
    [1, 2].map((row) => ({ id: `${column}/${row}`, hex: { column, row } })),
  );
  const layout = layOut(create(MapSchema, { places }), 1);
  for (const site of layout.spots.values()) {
    for (let index = 0; index < 6; index++)
      assert.equal(spotAt(layout, corner(site, index, 28)), site);
  }
  assert.equal(spotAt(layout, { x: 0, y: 0 }), undefined);
});

test("a side lies between its two hexes, and a tap finds it only near its middle", () => {
  const spots: [number, number][] = [[4, 5], ...neighbours(4, 5)];
  const layout = layOut(
    create(MapSchema, {
      places: spots.map(([column, row]) => ({ id: `${column}/${row}`, hex: { column, row } })),
    }),
    1,
  );
  const centre = hexCentre(4, 5);
  for (const across of neighbours(4, 5)) {
    const other = hexCentre(...across);
    const ends = sideBetween(centre, other);
    assert(distance(midway(...ends), midway(centre, other)) < 1e-9);
    assert.deepEqual(
      sideAt(layout, midway(centre, other))?.sort(),
      ["4/5", across.join("/")].sort(),
    );
    assert.equal(sideAt(layout, ends[0]), undefined);
  }
  assert.equal(sideAt(layout, centre), undefined);
});

test("a river that freezes keeps its road, and a supply line follows its army", () => {
  const side = (kind: string) => ({ from: "a", to: "b", kind });
  const supply = (...places: string[]) => ({ id: "host", kind: "supply", places });
  const before = create(MapSchema, {
    links: [side("river"), side("road")],
    trails: [supply("a", "c")],
  });
  const change = create(MapChangeSchema, {
    removed: { links: [side("river")], trails: before.trails },
    added: { links: [side("ice")], trails: [supply("b", "a", "c")] },
  });
  assert.deepEqual(
    mapAfter(before, change),
    create(MapSchema, { links: [side("road"), side("ice")], trails: [supply("b", "a", "c")] }),
  );
});

test("territories spread to fill the map, except over a picture", () => {
  const map = create(MapSchema, {
    places: [
      { id: "a", x: 25, y: 50 },
      { id: "b", x: 75, y: 50 },
    ],
  });
  const apart = (exact: boolean) =>
    distance(
      ...([...layOut(map, 1, exact).spots.values()] as unknown as Parameters<typeof distance>),
    );
  assert.equal(Math.round(apart(true)), 425);
  assert(apart(false) > 700);
});

test("nine seats differ in colour, device and hatching, and forty differ without colour", () => {
  const seats = Array.from({ length: 40 }, (_, index) => ({ id: `seat-${index}` }));
  const arms = seats.map(({ id }) => armsOf(seats, id));
  for (const part of ["colour", "device", "hatching"] as const)
    assert.equal(new Set(arms.slice(0, 9).map((each) => each[part])).size, 9);
  assert.equal(new Set(arms.map(({ device, hatching }) => device + hatching)).size, 40);
});

test("an unknown kind of place is still drawn", () => {
  assert(glyphOf("volcano").length > 0);
  assert.equal(glyphOf("constructor"), glyphOf("volcano"));
});

test("a change gives the map after it, and where to look", () => {
  const army = (id: string, place: string) => ({ id, kind: "army", place });
  const before = create(MapSchema, {
    places: [{ id: "a" }, { id: "b" }, { id: "c" }],
    marks: [army("moves", "a"), army("dies", "b")],
  });
  const change = create(MapChangeSchema, {
    removed: { places: [{ id: "a" }], marks: before.marks },
    added: { places: [{ id: "a", owner: "red" }], marks: [army("moves", "b")] },
  });
  assert.deepEqual(
    mapAfter(before, change),
    create(MapSchema, {
      places: [{ id: "a", owner: "red" }, { id: "b" }, { id: "c" }],
      marks: [army("moves", "b")],
    }),
  );
  assert.deepEqual(changedPlaces(change), ["a", "b"]);
});
