import { attack, enemyInReach, face, nearestEnemy, tileBrain } from "./tile-brain.ts";

export const chaser = tileBrain("chaser", (npc) => {
  const enemy = enemyInReach(npc) ?? nearestEnemy(npc, { range: npc.fields.aggroRange, visible: true });
  if (!face(npc, enemy)) return npc.wait(1000);
  if (!attack(npc, enemy) && !npc.stepTowards(enemy)) npc.wait(1000);
});
