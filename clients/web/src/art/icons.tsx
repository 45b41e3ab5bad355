// Line drawings for controls, in a box of 24.

const ICONS = {
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  standings: "M9 21V8h6v13M3 21v-8h6M15 16h6v5M2 21h20M12 8V2l4 1.5L12 5",
  force: "M5 3h14v9c0 5-4 7.5-7 9-3-1.5-7-4-7-9zM12 3v18M5 11h14",
  now: "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9M10 19h4",
  battles:
    "M4 3l14 14M20 3L6 17M4 3v3M4 3h3M20 3v3M20 3h-3M15 19l5-5M9 19l-5-5M18 17l3 4M6 17l-3 4",
  books: "M12 3v18M7 21h10M4 6h16M5 6l-3 8c1 2 5 2 6 0zM19 6l-3 8c1 2 5 2 6 0z",
  chronicle:
    "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zv14M6 9l3 .5M6 13l3 .5M15 9.5l3-.5",
  disputes: "M11 4l7 7M7 8l7 7M12 5l-4 4M17 10l-4 4M10.5 11.5L3 19l1 1 7.5-7.5M13 21h8",
  armies: "M6 2v20M6 4h14l-4 4.5 4 4.5H6",
  poster: "M5 4h14v17H5zM12 2v3M8 10h8M8 14h8M8 17h5",
  proof: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  compare: "M3 5h7v14H3zM14 5h7v14h-7zM5.5 12h2M16.5 12h2M17.5 11v2",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  table: "M5 5h14v14H5zM9 9v.1M15 9v.1M12 12v.1M9 15v.1M15 15v.1",
  briefing: "M6 3h9l4 4v14H6zM15 3v4h4M9 11h7M9 14h7M9 17h4",
  setup: "M12 2v3M10 7a2 2 0 104 0 2 2 0 10-4 0M11 9L5 22M13 9l6 13M5 15c4 3 10 3 14 0",
  more: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  leave: "M13 4H5v16h8M10 12h11M17 8l4 4-4 4",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  tick: "M4 13l5 5L20 6",
  warning: "M12 3L2 20h20zM12 9v5M12 17v.1",
  secret: "M6 11h12v9H6zM9 11V8a3 3 0 016 0v3",
  unfold: "M6 9l6 6 6-6",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
