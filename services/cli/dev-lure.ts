import type { Pair } from "../../libs/protocol/spawns.ts";
import type { DeclaredSpawn, WorldContent, ZoneContent } from "../../libs/sim/content.ts";
import { fillFields } from "../../libs/sim/fields.ts";
import { attacksPlayers } from "./hostility.ts";

/** An NPC that will chase a player who appears `at` this place and runs `towards` a region border. */
export interface Lure {
  readonly zone: string;
  readonly unit: string;
  readonly at: Pair;
  readonly towards: string;
}

const HEADINGS: Record<string, Pair> = { east: [1, 0], west: [-1, 0], south: [0, 1], north: [0, -1] };
/** Past the border by enough for a handoff, and for the player who runs ahead. */
const OVERRUN_TILES = 5;
/** Each is measured against every spawn, and a world may have a million. */
const MAX_CANDIDATES = 20;

/** For the console's tour: of the named guards that stand near a border, the one with the least company. */
export function lureIn(world: WorldContent): Lure | null {
  const candidates = world.zones
    .flatMap((zone) =>
      zone.spawns.flatMap((spawn) => luresOf(world, zone, spawn).map((lure) => ({ zone, lure }))),
    )
    .slice(0, MAX_CANDIDATES)
    .map(({ zone, lure }) => ({ lure, tiles: tilesToCompany(zone, lure) }));
  return candidates.sort((a, b) => b.tiles - a.tiles)[0]?.lure ?? null;
}

function luresOf(world: WorldContent, zone: ZoneContent, spawn: DeclaredSpawn): Lure[] {
  const { name: unit, npc, at, count, patrol, wander, follows } = spawn;
  if (!unit || !npc || !at || count !== 1 || patrol || wander || follows) return [];
  const { brain, faction, aggroRange, leashRange } = fillFields(world, npc, spawn.fields);
  if (brain !== "guard" || !attacksPlayers(world, faction)) return [];
  const [x, y] = at;
  return Object.entries(HEADINGS).flatMap(([towards, [dx, dy]]): Lure[] => {
    const inRegion = ((dx === 0 ? y : x) + 0.5) % zone.regionTiles;
    const toBorder = dx + dy > 0 ? zone.regionTiles - inRegion : inRegion;
    const run = toBorder + OVERRUN_TILES;
    const near = Math.floor(Math.min(aggroRange * 0.7, toBorder));
    if (near < 1 || run >= leashRange || !zone.terrain.canWalk(x, y, x + dx * run, y + dy * run)) return [];
    return [{ zone: zone.name, unit, at: [x + dx * near, y + dy * near], towards }];
  });
}

function tilesToCompany({ spawns, sight }: ZoneContent, { unit, at: [x, y] }: Lure): number {
  return spawns.reduce((nearest, { name, at, area = at && [...at, 0, 0] }) => {
    if (!area || name === unit) return nearest;
    const [left, top, width, height] = area;
    const [dx, dy] = [Math.max(left - x, x - left - width, 0), Math.max(top - y, y - top - height, 0)];
    return Math.min(nearest, Math.hypot(dx, dy));
  }, sight);
}
