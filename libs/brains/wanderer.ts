import { amble, attack, enemyInReach, face, tileBrain } from "./tile-brain.ts";

export const wanderer = tileBrain("wanderer", (npc) => {
  const enemy = enemyInReach(npc);
  if (face(npc, enemy)) attack(npc, enemy);
  else amble(npc);
});
