import { attack, enemyInReach, face, tileBrain } from "./tile-brain.ts";

export const chaser = tileBrain("chaser", (npc) => {
  const enemy =
    enemyInReach(npc) ?? npc.nearest({ is: "enemy", range: npc.fields.aggroRange, visible: true });
  if (!face(npc, enemy)) return npc.wait(1000);
  if (!attack(npc, enemy) && !npc.stepTowards(enemy)) npc.wait(1000);
});
