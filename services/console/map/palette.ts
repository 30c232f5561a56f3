export const INK = {
  night: "#0a0e14",
  floor: "#161d27",
  wall: "#0c1118",
  wallRim: "#5b6d85",
  gap: "#17466b",
  gapRim: "#2f76a6",
  text: "#eaf1f8",
  muted: "#93a3b5",
  you: "#ffc857",
  harm: "#ff6257",
  heal: "#6fe39a",
  aggro: "#ff9d5c",
  leash: "#6cc4ff",
  route: "#ffffff",
  patrol: "#9fe870",
  portal: "#d9a6ff",
};

const SHARDS = ["#35d0b0", "#a48bff", "#e9b44c", "#f47fb8", "#9bd854", "#58b7ff", "#f28d5e", "#c9d3de"];
const FACTIONS = ["#ff8f4d", "#ffffff", "#5cc8ff", "#ff5c7a", "#c9a2ff", "#ffe066", "#8be78b", "#4fe3d0"];
const GOLDEN_ANGLE = 137.5;

export function shardColour(slot: number): string {
  return SHARDS[slot] ?? `hsl(${Math.round(slot * GOLDEN_ANGLE) % 360} 65% 66%)`;
}

export function factionColour(index: number): string {
  return FACTIONS[index % FACTIONS.length];
}

/** A state has a shape as well as a colour. Each is an SVG path round the origin, about 10 in radius. */
export const GLYPHS = [
  { state: "idle", colour: "#dbe6f0", path: "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0" },
  { state: "attacking", colour: INK.harm, path: "M0-11L10.5 8H-10.5Z" },
  { state: "fleeing", colour: "#ffe066", path: "M0-11L9 0L0 11L-9 0Z" },
  { state: "returning", colour: INK.leash, path: "M-7-7H7V7H-7Z" },
  { state: "dead", colour: "#7d8a99", path: "M-7-5l2-2l5 5l5-5l2 2l-5 5l5 5l-2 2l-5-5l-5 5l-2-2l5-5Z" },
  { state: "other", colour: INK.portal, path: "M-3-9h6v6h6v6h-6v6h-6v-6h-6v-6h6Z" },
  { state: "player", colour: INK.you, path: "M0-12l3.5 7.5l8 1l-6 5.5l1.5 8l-7-4l-7 4l1.5-8l-6-5.5l8-1Z" },
];

const BY_STATE = new Map(GLYPHS.slice(0, -2).map(({ state }, index) => [state, index]));

/** The index of a unit's glyph. A brain's own states share one. */
export function glyphOf(state: string, isPlayer: boolean): number {
  if (isPlayer && state !== "dead") return GLYPHS.length - 1;
  return BY_STATE.get(state) ?? GLYPHS.length - 2;
}
