import { defineBrain, setting } from "droveway";

export const archer = defineBrain({
  name: "archer",
  fields: { weaponRange: 12 },
  settings: { keepAway: setting.range(3) },
  memory: { arrows: 0 },
  keepsThreat: false,

  think(npc) {
    const owner = npc.owner();
    if (!owner) return npc.wait(500);

    const enemy = npc.nearest({ is: "enemy", box: npc.fields.weaponRange / 2, visible: true });
    if (!enemy) {
      npc.disengage("target-lost");
      if (npc.inBox(owner, 3) || !npc.stepTowards(owner)) npc.wait(500);
      return;
    }

    npc.engage(enemy, "sighted");
    if (npc.inBox(enemy, npc.settings.keepAway) && npc.stepAway(enemy)) return;
    if (npc.strike(enemy)) npc.memory.arrows++;
    npc.wait(npc.fields.attackDelayMs);
  },
});
