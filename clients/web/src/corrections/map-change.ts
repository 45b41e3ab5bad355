// The map after a change, from the map before it.
import type { Map as GameMap, MapChange } from "@muster/view_pb";

function replaced<T>(
  items: T[],
  removed: T[] = [],
  added: T[] = [],
  keyOf: (item: T) => string,
): T[] {
  const gone = new Set(removed.map(keyOf));
  const result = new Map(items.map((item) => [keyOf(item), item]));
  // An item that changed keeps its place in the order.
  for (const item of added) {
    result.set(keyOf(item), item);
    gone.delete(keyOf(item));
  }
  return [...result].filter(([key]) => !gone.has(key)).map(([, item]) => item);
}

export function mapAfter(before: GameMap, change: MapChange | undefined): GameMap {
  const { removed, added } = change ?? {};
  return {
    ...before,
    places: replaced(before.places, removed?.places, added?.places, ({ id }) => id),
    links: replaced(
      before.links,
      removed?.links,
      added?.links,
      ({ kind, from, to }) => `${kind}/${from}/${to}`,
    ),
    marks: replaced(before.marks, removed?.marks, added?.marks, ({ kind, id }) => `${kind}/${id}`),
    trails: replaced(
      before.trails,
      removed?.trails,
      added?.trails,
      ({ kind, id, places }) => `${kind}/${id}/${places[0]}`,
    ),
  };
}

/** The places where something differs. */
export function changedPlaces(change: MapChange | undefined): string[] {
  const sides = [change?.removed, change?.added].filter((side) => side !== undefined);
  return [
    ...new Set(
      sides.flatMap(({ places, marks }) => [
        ...places.map(({ id }) => id),
        ...marks.map(({ place }) => place),
      ]),
    ),
  ];
}
