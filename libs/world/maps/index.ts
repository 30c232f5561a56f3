import type { TileGrid } from "../../terrain/terrain.ts";
import { decodeText, type Files } from "../files.ts";
import { quote } from "../problems.ts";
import type { Drawing } from "./drawing.ts";
import { formatOf } from "./format.ts";
import { type GameMap, type Origin, refuse } from "./game-map.ts";
import { readLdtk } from "./ldtk/index.ts";
import { readMovingAiMap, readTextMap } from "./letters.ts";
import { findPortals } from "./portals.ts";
import type { MapRules } from "./rules.ts";
import { findSpawns } from "./spawns.ts";
import { readTiled } from "./tiled/index.ts";
import { paintWalls } from "./walls.ts";

export { isMap } from "./format.ts";
export type { GameMap, MapEntry } from "./game-map.ts";
export { mapRuleKeys } from "./rules.ts";

/** A map file, or a text map inside a world file, with the line of its first row. */
export type MapSource = { readonly path: string } | (Origin & { readonly text: string });

/**
 * Reads a map of any format, or throws an `InputError`. Paths in `source` and `rules` are already
 * resolved. `npcTypes` names the world's types, so that a rule's `npc` can stand in for any other.
 */
export function readMap(
  source: MapSource,
  rules: MapRules,
  files: Files,
  npcTypes: readonly string[] = [],
): GameMap {
  if ("text" in source) return bare(readTextMap(source.text, source));
  const origin = { file: source.path };
  const text = decodeText(files.read(source.path));
  switch (formatOf(text)) {
    case "text":
      return bare(readTextMap(text, origin));
    case "moving-ai":
      return bare(readMovingAiMap(text, origin));
    case "tiled":
      return interpret(readTiled(text, source.path, rules, files), rules, npcTypes);
    case "ldtk":
      return interpret(readLdtk(text, source.path, rules, files), rules, npcTypes);
    default:
      return refuse(origin, describeStranger(text.trimStart()), "Give a Tiled, LDtk, Moving AI or text map.");
  }
}

function describeStranger(text: string): string {
  return text === "" ? "the file is empty" : `this is not a map, since it starts ${quote(text.slice(0, 24))}`;
}

function bare(grid: TileGrid): GameMap {
  return { grid, spawns: [], portals: [], warnings: [] };
}

function interpret(drawing: Drawing, rules: MapRules, npcTypes: readonly string[]): GameMap {
  const warnings = [...drawing.warnings];
  const grid = paintWalls(drawing, rules, warnings);
  const spawns = findSpawns(drawing, grid, rules.mapSpawns ?? [], npcTypes, warnings);
  return { grid, spawns, portals: findPortals(drawing, warnings), warnings };
}
