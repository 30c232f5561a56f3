import type { JsonObject } from "../../protocol/spawns.ts";
import type { TileGrid } from "../../terrain/terrain.ts";
import { InputError, type Problem } from "../problems.ts";

/** Where something stands in a user's file. */
export type Origin = Pick<Problem, "line" | "field"> & { readonly file: string };

/** A spawn or a portal that a map holds. */
export interface MapEntry extends Origin {
  /** Unique in its map, and unchanged by edits to anything else: `object:12`, `tile:mobs:4,7`. */
  readonly key: string;
  /**
   * As a user would write it in a world file, and not yet validated. It has one of `at`, `area` and
   * `tiles`, which lists `y * width + x` for an area of any shape.
   */
  readonly entry: JsonObject;
}

/** What a zone takes from its map, whatever the format. */
export interface GameMap {
  readonly grid: TileGrid;
  readonly spawns: readonly MapEntry[];
  readonly portals: readonly MapEntry[];
  readonly warnings: readonly Problem[];
}

export function refuse({ file, line, field }: Origin, message: string, fix?: string): never {
  throw new InputError({ file, line, field, message, fix });
}
