import { lengthOf, type Point } from "../protocol/segment.ts";
import type { Pair } from "../protocol/spawns.ts";

export type Heading = "N" | "NE" | "E" | "SE" | "S" | "SW" | "W" | "NW";

export const HEADINGS: readonly Heading[] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

export const OFFSETS: Readonly<Record<Heading, Point>> = {
  N: { x: 0, y: -1 },
  NE: { x: 1, y: -1 },
  E: { x: 1, y: 0 },
  SE: { x: 1, y: 1 },
  S: { x: 0, y: 1 },
  SW: { x: -1, y: 1 },
  W: { x: -1, y: 0 },
  NW: { x: -1, y: -1 },
};

/** Each heading, followed by those to try if it is refused. */
export const WITH_FALLBACKS: Readonly<Record<Heading, readonly Heading[]>> = {
  N: ["N", "NE", "NW", "E", "W"],
  NE: ["NE", "N", "E", "NW", "SE"],
  E: ["E", "NE", "SE", "N", "S"],
  SE: ["SE", "E", "S", "SW", "NE"],
  S: ["S", "SW", "SE", "W", "E"],
  SW: ["SW", "S", "W", "SE", "NW"],
  W: ["W", "SW", "NW", "S", "N"],
  NW: ["NW", "W", "N", "NE", "SW"],
};

const SPAN = [-3, -2, -1, 0, 1, 2, 3];

/** The offsets of the tiles in box 3 round one, the nearest first. */
export const AROUND: readonly Pair[] = SPAN.flatMap((dy) => SPAN.map((dx): Pair => [dx, dy]))
  .sort((a, b) => lengthOf(...a) - lengthOf(...b))
  .slice(1);

const BY_SIGNS = ["NW", "N", "NE", "W", null, "E", "SW", "S", "SE"] as const;

/** From one place's tile to another's, by the signs alone. Null on the same tile. */
export function headingTo(from: Point, to: Point): Heading | null {
  const east = Math.sign(Math.round(to.x) - Math.round(from.x));
  const south = Math.sign(Math.round(to.y) - Math.round(from.y));
  return BY_SIGNS[(south + 1) * 3 + east + 1];
}
