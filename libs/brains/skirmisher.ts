import type { Npc } from "../sim/npc.ts";
import { face, keepDistance, nearestEnemy, RANGED, rangedBox, tileBrain } from "./tile-brain.ts";

export function skirmish(npc: Npc): void {
  const enemy = nearestEnemy(npc, { box: rangedBox(npc) });
  if (face(npc, enemy)) keepDistance(npc, enemy);
  else npc.wait(1000);
}

export const skirmisher = tileBrain("skirmisher", skirmish, RANGED);
