import { Atlas } from "../protocol/atlas.ts";
import type { WorldContent } from "./content.ts";

export function atlasOf({ zones }: WorldContent): Atlas {
  return new Atlas(
    zones.map(({ name, terrain: { width, height }, regionTiles }) => ({ name, width, height, regionTiles })),
  );
}
