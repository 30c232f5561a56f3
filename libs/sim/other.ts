import type { Json } from "../protocol/spawns.ts";

/** Another unit, as it was seen at the end of the last tick. To remember it, keep its `id`. */
export interface Other {
  readonly id: number;
  readonly name: string | null;
  /** Its type, or null for a player. */
  readonly npc: string | null;
  readonly faction: string;
  readonly x: number;
  readonly y: number;
  /** From the unit that looked. */
  readonly distance: number;
  readonly health: number;
  readonly maxHealth: number;
  readonly state: string;
  readonly targetId: number | null;
  readonly ownerId: number | null;
  readonly isMoving: boolean;
  /** What its brain shows. */
  readonly shown: Json;
}

/** Which living units to look for. Nothing beyond the zone's `sight` is ever found. */
export interface Query {
  /**
   * - `enemy`: hostile, attackable and not given up on. There are none in the grace after a respawn.
   * - `ally`: of its own faction.
   */
  readonly is?: "enemy" | "ally" | "player";
  /** Euclidean and inclusive. */
  readonly range?: number;
  /** At most this far on each axis. */
  readonly box?: number;
  /** Only those in line of sight. */
  readonly visible?: boolean;
  readonly where?: (other: Other) => boolean;
}
