// Each seat's arms: a colour, a device and a hatching, so that no one has to rely on the colour.

export interface Arms {
  /** Dark enough to carry a pale device. */
  colour: string;
  /** The same hue, for lines on a dark ground. */
  bright: string;
  /** A path that darkens part of the shield, which tells hundreds of seats apart. May be empty. */
  division: string;
  /** A filled path in a box from -10 to 10. */
  device: string;
  /** A stroked path that tiles a square of 12. */
  hatching: string;
  /** For lines in charts. */
  dashes: string;
}

const TINCTURES = [
  ["#a82a22", "#f0796b"],
  ["#1f5596", "#7db1f2"],
  ["#2c6e3a", "#7cc98a"],
  ["#6d3a91", "#c79bea"],
  ["#a85a08", "#f2ad55"],
  ["#0f6e73", "#5ccdd1"],
  ["#a12a6a", "#f28cc0"],
  ["#3a3a40", "#c4c4cc"],
  ["#6b6410", "#d6cd5c"],
] as const;

const DEVICES = [
  "M0-10L2.6-3.4 9.5-3.1 4.1 1.3 5.9 8.1 0 4.3-5.9 8.1-4.1 1.3-9.5-3.1-2.6-3.4z", // star
  "M-4-9h8L2-2l7-2v8L2 2l2 7h-8l2-7-7 2v-8l7 2z", // cross
  "M3-8.5A9 9 0 1 0 8.5 3.5 7 7 0 0 1 3-8.5z", // crescent
  "M-7-9h3v3h2.5v-3h3v3H4v-3h3v6L5-1v7l2 3H-7l2-3v-7l-2-2z", // tower
  "M0-9A9 9 0 1 0 0 9 9 9 0 1 0 0-9zM0-4.5a4.5 4.5 0 1 1 0 9 4.5 4.5 0 1 1 0-9z", // ring
  "M-9 7L-10-6l5.5 5L0-9l4.5 8L10-6 9 7z", // crown
  "M3-10L-7 2h6l-2 8L7-2H1z", // bolt
  "M0-10L7 0 0 10-7 0z", // lozenge
  "M0-9l9 9v6L0-3-9 6V0z", // chevron
  "M-8-8h8V8h8V0H-8z", // quarters
  "M0 9C-14-1-6-13 0-5 6-13 14-1 0 9z", // heart
] as const;

const HATCHINGS = [
  "M-3 3l6-6M0 12L12 0M9 15l6-6",
  "M0 3h12M0 9h12",
  "M3 2.5v1M9 8.5v1M2.5 3h1M8.5 9h1",
  "M3 0v12M9 0v12",
  "M0 0l12 12M0 12L12 0",
  "M0 8l6-5 6 5",
  "M-3 9l6 6M0 0l12 12M9-3l6 6",
  "M0 6h12M6 0v12",
  "M3 6a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  "M3 6h6M6 3v6",
] as const;

const DIVISIONS = [
  "",
  "M0-13h13V2C13 10 6 14 0 17z", // per pale
  "M-13 1h26v1C13 10 6 14 0 17-6 14-13 10-13 2z", // per fess
  "M-13-13h26V2C13 6 11 9 9 11z", // per bend
  "M-13-13H0V17C6 14 13 10 13 2h-26z", // quarterly
  "M-13-13h26L0 17z", // pile
  "M-5-13H5V14L0 17-5 14z", // pale
] as const;

/** Each hue is a golden angle from the one before, so no two are the same. */
function furtherTincture(index: number): [string, string] {
  const hue = ((index * 137.508) % 360).toFixed(1);
  return [`hsl(${hue} 58% ${29 + (index % 3) * 3}%)`, `hsl(${hue} 68% 70%)`];
}

const DASHES = ["", "9 4", "2 4", "12 4 2 4", "5 5"] as const;

const nth = <T>(list: readonly [T, ...T[]], index: number): T =>
  list[index % list.length] ?? list[0];

/** By the seat's place in the list. The lists differ in length, so a tenth seat is not the first again. */
export function armsOf(seats: { id: string }[], seat: string): Arms {
  const index = seats.findIndex(({ id }) => id === seat);
  if (index < 0)
    return {
      colour: "#6b5d4a",
      bright: "#c9b99c",
      division: "",
      device: "",
      hatching: "",
      dashes: "",
    };
  const [colour, bright] = TINCTURES[index] ?? furtherTincture(index);
  return {
    colour,
    bright,
    division: nth<string>(DIVISIONS, Math.floor(index / TINCTURES.length)),
    device: nth<string>(DEVICES, index),
    hatching: nth<string>(HATCHINGS, index),
    dashes: nth<string>(DASHES, index),
  };
}
