import { approach, enemyOf, ownerOrWait, stayNear } from "./summon.ts";
import { attack, face, tileBrain } from "./tile-brain.ts";

export const summonMelee = tileBrain("summon-melee", (npc) => {
  const owner = ownerOrWait(npc);
  if (!owner) return;
  const inReach = enemyOf(npc, owner, { range: npc.fields.weaponRange, visible: true });
  const enemy = inReach ?? enemyOf(npc, owner, { box: 5 });
  if (!face(npc, enemy)) stayNear(npc, owner, 1);
  else if (!attack(npc, enemy)) approach(npc, enemy);
});
