// Territories to drag and routes to draw, over the organiser's own picture if there is one.
import { useEffect, useRef, useState } from "preact/hooks";
import { type Setting, SettingRole } from "@muster/settings_schema_pb";
import { Drawing } from "../art/emblems";
import { PALETTES } from "../art/palette";
import { useTheme } from "../shell/theme";
import { addRow, type Editing, removeRows } from "./editing";
import { RowEditor } from "./editors";
import { FaultNote } from "./fault-notes";
import { nameOf } from "./names";
import { isWithin, textOf } from "./toml";
import { findByRole, type Located, newRow, readRows, type RoleRow, withRows } from "./schema";
import { Toolbar } from "./toolbar";

export interface TerritoryLists {
  places: Located;
  routes: Located;
}

export function territoryListsOf(schema: Setting[]): TerritoryLists | undefined {
  const [places, routes] = [
    findByRole(schema, SettingRole.TERRITORIES),
    findByRole(schema, SettingRole.ROUTES),
  ];
  return places && routes && { places, routes };
}

const TOOLS = {
  Move: "Drag a territory, or move it with the arrow keys. Pick a territory or a route to change it.",
  Add: "Click or tap where the new territory lies.",
  Route: "Pick one territory and then another, to join them.",
};
const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const onMap = (percent: number) => Math.min(100, Math.max(0, Math.round(percent)));
const positionOf = (place: RoleRow) => ({ x: Number(place.x ?? 0), y: Number(place.y ?? 0) });
const pinnedAt = ({ x, y }: { x: number; y: number }) => ({ left: `${x}%`, top: `${y}%` });
const touches = (route: RoleRow, place: RoleRow) =>
  route.from === place.id || route.to === place.id;

export function TerritoryEditor({
  lists,
  picture,
  ...editing
}: Editing & { lists: TerritoryLists; picture?: HTMLImageElement }) {
  const { preset, settings, onChange, fault } = editing;
  const startedBlank = readRows(preset, lists.places).length === 0;
  const [tool, setTool] = useState<keyof typeof TOOLS>(startedBlank ? "Add" : "Move");
  const [picked, setPicked] = useState<{ list: keyof TerritoryLists; index: number }>();
  const [start, setStart] = useState<number>();
  const board = useRef<HTMLDivElement>(null);
  const grip = useRef({ x: 0, y: 0 });
  const palette = PALETTES[useTheme()];
  const places = readRows(settings, lists.places);
  const routes = readRows(settings, lists.routes);

  useEffect(() => {
    if (!fault?.sought) return;
    for (const list of ["places", "routes"] as const) {
      const index = fault.path[lists[list].path.length];
      if (isWithin(fault.path, lists[list].path) && typeof index === "number")
        setPicked({ list, index });
    }
    // eslint-disable-next-line react-hooks/exhaustive-deps -- only when someone asks to be shown
  }, [fault?.sought]);

  const setMap = (nextPlaces: RoleRow[], nextRoutes: RoleRow[]) =>
    onChange(withRows(withRows(settings, lists.places, nextPlaces), lists.routes, nextRoutes));
  const moveTo = (index: number, x: number, y: number) =>
    setMap(places.with(index, { ...places[index], x: onMap(x), y: onMap(y) }), routes);
  const under = ({ clientX, clientY }: MouseEvent) => {
    const box = board.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    return { x: (100 * (clientX - box.x)) / box.width, y: (100 * (clientY - box.y)) / box.height };
  };

  const add = (x: number, y: number) => {
    const place = newRow(settings, preset, lists.places, "New territory");
    addRow(editing, lists.places, { ...place, x: onMap(x), y: onMap(y) });
    setPicked({ list: "places", index: places.length });
  };
  const join = (from: RoleRow, to: RoleRow) => {
    const known = routes.findIndex((route) => touches(route, from) && touches(route, to));
    if (known < 0)
      setMap(places, [
        ...routes,
        { ...newRow(settings, preset, lists.routes, ""), from: from.id, to: to.id },
      ]);
    setPicked({ list: "routes", index: known < 0 ? routes.length : known });
  };
  const pick = (place: RoleRow, index: number) => {
    const from = start === index ? undefined : places[start ?? -1];
    if (from) join(from, place);
    else setPicked({ list: "places", index });
    setStart(tool === "Route" && start === undefined ? index : undefined);
  };
  const row = picked && { places, routes }[picked.list][picked.index];
  const remove = (list: Located, index?: number, question?: string) => {
    if (!removeRows(editing, list, index, question)) return;
    setPicked(undefined);
    setStart(undefined);
  };

  const ends = routes.map((route) =>
    [route.from, route.to].map((id) => positionOf(places.find((place) => place.id === id) ?? {})),
  );
  const lines = ends.map((pair) => `M${pair.map(({ x, y }) => `${x} ${y}`).join("L")}`).join("");
  return (
    <div class="setup-map">
      <div class="stack">
        <Toolbar
          title="Tool"
          tools={Object.keys(TOOLS) as (keyof typeof TOOLS)[]}
          chosen={tool}
          onChoose={(next) => {
            setTool(next);
            setStart(undefined);
          }}
        />
        <p class="quiet" role="status">
          {TOOLS[tool]}
        </p>
        <div class="setup-sheet" style={{ background: palette.land }}>
          <div
            ref={board}
            class={startedBlank ? "setup-board fitted" : "setup-board"}
            data-tool={tool}
            style={{
              aspectRatio: picture ? `${picture.width} / ${picture.height}` : "1.25",
            }}
            onClick={(event) =>
              tool === "Add" &&
              event.target === board.current &&
              add(under(event).x, under(event).y)
            }
          >
            {picture && <img src={picture.src} alt="" />}
            <svg
              class="route-lines"
              viewBox="0 0 100 100"
              preserveAspectRatio="none"
              aria-hidden="true"
            >
              <path d={lines} />
              <path d={lines} />
            </svg>
            {routes.map((route, index) => {
              const [a = positionOf({}), b = a] = ends[index] ?? [];
              const badge = textOf(route.difficulty || "");
              return (
                <button
                  key={index}
                  type="button"
                  class="setup-route"
                  style={pinnedAt({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 })}
                  aria-label={`Route: ${places
                    .filter((place) => touches(route, place))
                    .map(nameOf)
                    .join(" and ")}${badge && `, ${badge}`}`}
                  aria-pressed={route === row}
                  onClick={() => setPicked({ list: "routes", index })}
                >
                  {badge}
                </button>
              );
            })}
            {places.map((place, index) => (
              <button
                key={index}
                type="button"
                class="setup-place"
                style={pinnedAt(positionOf(place))}
                aria-pressed={place === row}
                onClick={() => pick(place, index)}
                onPointerDown={(event) => {
                  if (tool === "Route") return;
                  event.currentTarget.setPointerCapture(event.pointerId);
                  grip.current = {
                    x: under(event).x - positionOf(place).x,
                    y: under(event).y - positionOf(place).y,
                  };
                }}
                onPointerMove={(event) => {
                  if (event.currentTarget.hasPointerCapture(event.pointerId) && tool !== "Route") {
                    moveTo(index, under(event).x - grip.current.x, under(event).y - grip.current.y);
                  }
                }}
                onKeyDown={(event) => {
                  const nudge = NUDGES[event.key];
                  if (!nudge) return;
                  event.preventDefault();
                  moveTo(index, positionOf(place).x + nudge[0], positionOf(place).y + nudge[1]);
                }}
              >
                <Drawing kind={textOf(place.kind)} palette={palette} />
                <span>{nameOf(place)}</span>
              </button>
            ))}
          </div>
        </div>
      </div>
      <div class="stack">
        <FaultNote fault={fault} path={lists.places.path} />
        <FaultNote fault={fault} path={lists.routes.path} />
        {picked && row && (
          <div class="card" role="group" aria-label="What is picked">
            <h3>{picked.list === "places" ? nameOf(row) : "Route"}</h3>
            <RowEditor
              key={`${picked.list}/${picked.index}`}
              {...editing}
              list={lists[picked.list]}
              index={picked.index}
              terse
            />
            <button type="button" onClick={() => remove(lists[picked.list], picked.index)}>
              Remove it
            </button>
          </div>
        )}
        <div class="row">
          <button type="button" onClick={() => add(50, 50)}>
            Add a territory
          </button>
          {!editing.begun && (
            <button
              type="button"
              onClick={() => remove(lists.places, undefined, "Remove every territory and route?")}
            >
              Clear the map
            </button>
          )}
        </div>
      </div>
    </div>
  );
}
