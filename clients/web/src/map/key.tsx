// What the signs on a map with roads, water or castles mean. It lists only those that are there.
import type { ComponentChildren } from "preact";
import type { Map as GameMap, Place } from "@muster/view_pb";
import { Drawing } from "../art/emblems";
import { groundOf, type Palette, PALETTES } from "../art/palette";
import { BRIDGE, strokesOf, WATERS } from "../art/ways";
import { useTheme } from "../shell/theme";
import { groupBy } from "../view/rows";
import { titled } from "../ui/text";
import { TrailArt } from "./trails";

const TRAILS = { supply: "Supply line", plan: "Sealed plan", rest: "Beyond this turn" };

export function WaySign({ kind, palette }: { kind: string; palette: Palette }) {
  const line = (of: string, d: string) =>
    strokesOf(of, palette).map(({ colour, width, dashes }) => (
      <path
        key={width}
        d={d}
        stroke={colour}
        stroke-width={width}
        stroke-dasharray={dashes?.join(" ")}
      />
    ));
  return (
    <svg
      class="drawing"
      viewBox="-16 -12 32 24"
      aria-hidden="true"
      fill="none"
      stroke-linecap="round"
    >
      {kind === "bridge" ? line("river", "M0-8V8") : line(kind, "M-12 3C-4-9 4 9 12-3")}
      {kind === "bridge" && <path d={BRIDGE.deck} fill={palette.ways.road} />}
      {kind === "bridge" && <path d={BRIDGE.parapets} stroke={palette.ink} stroke-width="1.4" />}
    </svg>
  );
}

function Sign({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ComponentChildren;
}) {
  return (
    <li>
      {children}
      <span>
        {title} {note && <small>{note}</small>}
      </span>
    </li>
  );
}

const commonNote = (places: Place[]) =>
  places[0]?.notes.find((note) => places.every(({ notes }) => notes.includes(note)));

export function MapKey({ map, printed }: { map: GameMap; printed?: boolean }) {
  const theme = useTheme();
  const palette = PALETTES[printed ? "light" : theme];
  const ways = ["road", "bridge", ...WATERS].filter((way) =>
    map.links.some(({ kind }) => kind === way),
  );
  const sites = [...new Set(map.places.map(({ site }) => site))].filter(Boolean);
  if (ways.length + sites.length === 0) return null;
  return (
    <ul class="map-key" aria-label="Key to the map">
      {[...groupBy(map.places, ({ kind }) => kind)].map(([kind, alike]) => (
        <Sign key={kind} title={titled(kind)} note={commonNote(alike)}>
          <span class="map-key-hex" style={{ background: groundOf(kind, palette) }}>
            <Drawing kind={kind} palette={palette} />
          </span>
        </Sign>
      ))}
      {sites.map((site) => (
        <Sign key={site} title={titled(site)}>
          <Drawing kind={site} palette={palette} />
        </Sign>
      ))}
      {ways.map((way) => (
        <Sign key={way} title={titled(way)}>
          <WaySign kind={way} palette={palette} />
        </Sign>
      ))}
      {Object.entries(TRAILS)
        .filter(([trail]) => map.trails.some(({ kind }) => kind === trail))
        .map(([kind, title]) => (
          <Sign key={kind} title={title}>
            <svg class="drawing" viewBox="0 -12 38 24" aria-hidden="true">
              <TrailArt
                kind={kind}
                points={[
                  { x: 3, y: 0 },
                  { x: 43, y: 0 },
                ]}
                ink={palette.ink}
                palette={palette}
              />
            </svg>
          </Sign>
        ))}
    </ul>
  );
}
