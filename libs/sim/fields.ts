import type { Fields } from "../protocol/spawns.ts";
import type { WorldContent } from "./content.ts";

/** A type's fields with every default filled in, and `fleeBelow` in points. */
export type FullFields = Readonly<Fields & { fleeBelow: number }>;

export const DEFAULT_BRAIN = "guard";

const NPC_DEFAULTS: Omit<Fields, "walkSpeed"> = {
  brain: DEFAULT_BRAIN,
  faction: "monsters",
  health: 100,
  regen: 0,
  speed: 3,
  damage: [5, 5],
  weaponRange: 1.5,
  attackDelayMs: 1000,
  lifetimeMs: 300_000,
  aggroRange: 6,
  leashRange: 20,
  leashTimerMs: 0,
  fleeBelow: 0,
  assistRange: 0,
  respawnMs: 30_000,
  respawnGraceMs: 2000,
  attackable: true,
  healing: 10,
  pathfinding: false,
  maxSummons: 3,
  data: {},
  settings: {},
};

const PLAYER_DEFAULTS: Partial<Fields> = { speed: 4, faction: "players" };

/** Lays a spawn's own fields over those of its type, its brain and the defaults. A player has no `npc`. */
export function fillFields(
  world: Pick<WorldContent, "npcs" | "brains">,
  npc: string | undefined,
  own: Partial<Fields>,
): FullFields {
  const type = npc === undefined ? PLAYER_DEFAULTS : world.npcs.get(npc);
  const brain = world.brains.get(own.brain ?? type?.brain ?? DEFAULT_BRAIN);
  const fields = { ...NPC_DEFAULTS, ...brain?.fields, ...type, ...own };
  const declared: Record<string, { fallback: unknown }> = brain?.settings ?? {};
  const fallbacks = Object.fromEntries(
    Object.entries(declared).map(([key, { fallback }]) => [key, fallback]),
  );
  const { fleeBelow, health, speed } = fields;
  return {
    ...fields,
    walkSpeed: fields.walkSpeed ?? speed / 2,
    fleeBelow: typeof fleeBelow === "number" ? fleeBelow : (health * fleeBelow.percent) / 100,
    data: { ...type?.data, ...own.data },
    settings: { ...(fallbacks as Fields["settings"]), ...type?.settings, ...own.settings },
  };
}
