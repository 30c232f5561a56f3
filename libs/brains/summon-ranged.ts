import type { Npc } from "../sim/npc.ts";
import { approach, enemyOf, mayMove, ownerOrWait, stayNear } from "./summon.ts";
import { face, keepDistance, RANGED, rangedBox, tileBrain } from "./tile-brain.ts";

function think(npc: Npc): void {
  const owner = ownerOrWait(npc);
  if (!owner) return;
  const enemy = enemyOf(npc, owner, { box: rangedBox(npc) });
  if (!face(npc, enemy)) stayNear(npc, owner, 3);
  else if (npc.inBox(enemy, rangedBox(npc))) keepDistance(npc, enemy, mayMove(npc));
  else approach(npc, enemy);
}

export const summonRanged = tileBrain("summon-ranged", think, RANGED);
