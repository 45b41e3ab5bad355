// Shields, banners and the map's drawings, as SVG.
import type { Seat } from "@muster/member_pb";
import { seatName } from "../ui/text";
import { glyphOf } from "./glyphs";
import { type Arms, armsOf } from "./heraldry";
import type { Palette } from "./palette";

const PALE = "#fdf6e3";
const OUTLINE = "#21160d";

export function Shield({ arms }: { arms: Arms }) {
  return (
    <svg class="shield" viewBox="-14 -14 28 32" aria-hidden="true">
      <path
        d="M-13-13h26V2C13 10 6 14 0 17-6 14-13 10-13 2z"
        fill={arms.colour}
        stroke={arms.bright}
        stroke-width="1.5"
      />
      {arms.division && <path d={arms.division} fill={OUTLINE} opacity=".55" />}
      <path d={arms.device} fill={PALE} transform="scale(.9)" />
    </svg>
  );
}

export function SeatLabel({ seats, seat }: { seats: Seat[]; seat: string }) {
  return (
    <span class="seat-label">
      <Shield arms={armsOf(seats, seat)} />
      {seatName(seats, seat)}
    </span>
  );
}

/** The hatching that marks a seat's land. */
export function Swatch({ arms }: { arms: Arms }) {
  return (
    <svg class="swatch" viewBox="0 0 24 12" aria-hidden="true">
      <path d="M0 0h24v12H0z" fill={arms.bright} />
      {[0, 12].map((x) => (
        <path
          key={x}
          d={arms.hatching}
          transform={`translate(${x})`}
          fill="none"
          stroke={arms.colour}
          stroke-width="1.4"
        />
      ))}
    </svg>
  );
}

/** An army's standard. One that is not in its usual state is torn. */
export function Banner({ arms, torn }: { arms: Arms; torn?: boolean }) {
  const hem = torn ? "v20l-4 6-3-7-4 9-4-8-4 5-5-6z" : "v31L0 31-12 38z";
  return (
    <svg class="banner" viewBox="-16 0 32 48" aria-hidden="true">
      <ellipse cy="45" rx="9" ry="2.6" fill={OUTLINE} opacity=".55" />
      <path d="M0 3v42" stroke={OUTLINE} stroke-width="2.4" />
      <path
        d={`M-12 7h24${hem}`}
        fill={arms.colour}
        stroke={PALE}
        stroke-width="1.4"
        stroke-linejoin="round"
      />
      <path
        d="M-14.5 5.5h29v2.6h-29zM0 0l2.5 4h-5z"
        fill="#e3bd6b"
        stroke={OUTLINE}
        stroke-width=".8"
      />
      <path d={arms.device} fill={PALE} transform="translate(0 19) scale(.82)" />
    </svg>
  );
}

export function Swords() {
  return (
    <svg class="swords" viewBox="-20 -20 40 40" aria-hidden="true">
      <path
        d="M0-19l4 7 7-4v8l8 1-5 7 5 7-8 1v8l-7-4-4 7-4-7-7 4V8l-8-1 5-7-5-7 8-1v-8l7 4z"
        fill="#eab541"
        stroke={OUTLINE}
        stroke-linejoin="round"
      />
      {[45, -45].map((angle) => (
        <path
          key={angle}
          d="M0-18l2.4 4V7H6v2.5H1.4V16h-2.8V9.5H-6V7h3.6v-21z"
          transform={`rotate(${angle})`}
          fill={PALE}
          stroke={OUTLINE}
          stroke-width="1.2"
        />
      ))}
    </svg>
  );
}

/** A wax seal, for a sealed order or a mark of a kind with no drawing of its own. */
export function Seal({ arms }: { arms: Arms }) {
  return (
    <svg class="seal" viewBox="-16 -16 32 32" aria-hidden="true">
      <circle r="14" fill={arms.colour} stroke={PALE} stroke-width="2" stroke-dasharray="4 2.77" />
      <path d={arms.device} fill={PALE} transform="scale(.8)" />
    </svg>
  );
}

export function Drawing({ kind, palette }: { kind: string; palette: Palette }) {
  return (
    <svg
      class="drawing"
      viewBox="-21 -21 42 38"
      aria-hidden="true"
      stroke-width="1.2"
      stroke-linejoin="round"
      stroke-linecap="round"
    >
      {glyphOf(kind).map(([paint, d]) => (
        <path
          key={d}
          d={d}
          fill={palette.paints[paint]}
          stroke={paint === "shade" ? "none" : palette.ink}
        />
      ))}
    </svg>
  );
}
