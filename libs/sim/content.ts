import type { Area, Fields, JsonObject, Pair, SpawnSpec } from "../protocol/spawns.ts";
import type { Terrain } from "../terrain/terrain.ts";
import type { Brain } from "./brain.ts";

export type Stance = "hostile" | "neutral" | "friendly";

export interface Factions {
  /** At most 255. `monsters` and `players` are always there. */
  readonly names: readonly string[];
  /** `stances[a][b]` is the stance of faction `a` towards faction `b`, by index in `names`. */
  readonly stances: readonly (readonly Stance[])[];
}

export interface DeclaredSpawn extends SpawnSpec {
  /** Unique in the world, and the same after edits elsewhere in the file. Nameless units' ids come from it. */
  readonly key: string;
}

/** A player that walks into `area` jumps to `to` in `zone`. */
export interface Portal {
  readonly area: Area;
  readonly zone: string;
  readonly to: Pair;
}

export interface ZoneContent {
  readonly name: string;
  readonly terrain: Terrain;
  readonly regionTiles: number;
  readonly sight: number;
  readonly alwaysAwake: boolean;
  readonly pvp: boolean;
  /** NPCs and players. An `at` is on an open tile, and an `area` holds at least one. */
  readonly spawns: readonly DeclaredSpawn[];
  readonly portals: readonly Portal[];
}

/** One side of a strike. */
export interface Combatant {
  readonly id: number;
  /** The unit's type, or null for a player. */
  readonly npc: string | null;
  readonly faction: string;
  readonly health: number;
  readonly data: Readonly<JsonObject>;
}

export interface Strike {
  readonly source: Combatant;
  readonly target: Combatant;
  /** The damage that the strike would do without the hook. */
  readonly amount: number;
  /** A number in [0, 1). The same strike always draws the same numbers. */
  random(): number;
}

/** The game's own damage rule. It must be pure. */
export type ResolveHit = (strike: Strike) => number | { amount: number; tags?: readonly string[] };

/** A world file with its maps and brains, read and validated. It never changes. */
export interface WorldContent {
  readonly seed: number;
  readonly factions: Factions;
  /** Only the fields that each type states. `brain` is a name in `brains`, never a number alias. */
  readonly npcs: ReadonlyMap<string, Partial<Fields>>;
  /** The built-in brains and the world's own. */
  readonly brains: ReadonlyMap<string, Brain>;
  readonly resolveHit?: ResolveHit;
  readonly zones: readonly ZoneContent[];
  /** A digest of each part, such as `npc wolf` or `map of forest`, so that a difference can be named. */
  readonly fingerprints: Readonly<Record<string, string>>;
}
