import { childId, idOf, randomOf } from "../../protocol/ids.ts";
import type { Area, Pair, SpawnSpec } from "../../protocol/spawns.ts";
import type { Terrain } from "../../terrain/terrain.ts";

/** One of the units that a spawn stands for. */
export interface Member {
  readonly id: number;
  readonly name: string | null;
  readonly home: Pair;
}

/** Tries for a tile of its own. After that, a crowded area's units share tiles. */
const DRAWS = 24;

/** Names and places a spawn's units. Raising `count` leaves the earlier ones as they were. */
export function membersOf(spec: SpawnSpec, key: number, terrain: Terrain, seed: number): Member[] {
  const taken = new Set<number>();
  const ground = spec.tiles ?? (spec.area ? openTiles(spec.area, terrain) : []);
  return Array.from({ length: spec.count }, (_, index) => {
    const name = spec.name === undefined ? null : spec.count > 1 ? `${spec.name}-${index + 1}` : spec.name;
    const id = name === null ? childId(key, index) : idOf(name);
    if (spec.at) return { id, name, home: spec.at };
    let tile = 0;
    for (let draw = 0; draw === 0 || (draw < DRAWS && taken.has(tile)); draw++) {
      tile = ground[Math.floor(randomOf(seed, id, 0, draw) * ground.length)] ?? 0;
    }
    taken.add(tile);
    return { id, name, home: [tile % terrain.width, Math.floor(tile / terrain.width)] };
  });
}

function openTiles([left, top, width, height]: Area, terrain: Terrain): Int32Array {
  const [right, bottom] = [Math.min(left + width, terrain.width), Math.min(top + height, terrain.height)];
  const [firstX, firstY] = [Math.max(Math.ceil(left), 0), Math.max(Math.ceil(top), 0)];
  const tiles = new Int32Array(
    Math.max(Math.ceil(right - firstX), 0) * Math.max(Math.ceil(bottom - firstY), 0),
  );
  let count = 0;
  for (let y = firstY; y < bottom; y++) {
    for (let x = firstX; x < right; x++) if (terrain.isOpen(x, y)) tiles[count++] = y * terrain.width + x;
  }
  return tiles.subarray(0, count);
}
