import type { Pair, SpawnSpec } from "../../../libs/protocol/spawns.ts";
import type { WorldContent, ZoneContent } from "../../../libs/sim/content.ts";
import { fillFields } from "../../../libs/sim/fields.ts";
import { GAP, OPEN, type Terrain, WALL } from "../../../libs/terrain/terrain.ts";
import { attacksPlayers } from "../hostility.ts";
import { Canvas, type Colour } from "./canvas.ts";

const GROUND = { [OPEN]: "open", [WALL]: "wall", [GAP]: "gap" } as const;

export function drawZone(world: WorldContent, zone: ZoneContent, scale: number): Canvas {
  const { terrain, regionTiles, spawns, portals } = zone;
  const { width, height } = terrain;
  const canvas = new Canvas(width, height, scale);
  canvas.paint((x, y) => GROUND[terrain.tileAt(x, y)]);
  for (let x = regionTiles; x < width; x += regionTiles) canvas.outline([x, 0, 0, height], "region");
  for (let y = regionTiles; y < height; y += regionTiles) canvas.outline([0, y, width, 0], "region");
  for (const spawn of spawns) drawPatrol(canvas, terrain, spawn);
  for (const { area } of portals) canvas.outline(area, "portal");
  for (const spawn of spawns) {
    const colour = colourOf(world, spawn);
    if (spawn.at) canvas.dot(spawn.at, 0.4, 2, colour);
    if (spawn.area) canvas.outline(spawn.area, colour);
    for (const tile of spawn.tiles ?? [])
      canvas.dot([tile % width, Math.floor(tile / width)], 0.15, 0, colour);
  }
  return canvas;
}

/** By the routes that the NPC will take, since a long detour is what a designer needs to see. */
function drawPatrol(canvas: Canvas, terrain: Terrain, { at, patrol = [] }: SpawnSpec): void {
  if (patrol.length === 0) return;
  let from: Pair = at ?? patrol[0].at;
  for (const stop of [...patrol, patrol[0]]) {
    const route = terrain.route(...from, ...stop.at) ?? [];
    for (let turn = 0; turn < route.length; turn += 2) {
      const to: Pair = [route[turn], route[turn + 1]];
      canvas.line(from, to, "patrol");
      from = to;
    }
    canvas.dot(stop.at, 0.2, 1, "patrol");
  }
}

function colourOf(world: WorldContent, { npc, fields }: SpawnSpec): Colour {
  if (npc === undefined) return "player";
  const { faction } = fillFields(world, npc, fields);
  return attacksPlayers(world, faction) ? "hostile" : "peaceful";
}
