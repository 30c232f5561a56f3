import { brains, defineBrain, setting } from "droveway";

/** Fights as a guard does, but once in each fight it stops to mend its wounds. */
export const mender = defineBrain({
  name: "mender",
  // Raise it when `memory` changes shape.
  version: 1,
  settings: { mend: setting.number(50, { min: 0 }), pause: setting.duration(2000) },
  memory: { hasMended: false },

  think(npc) {
    if (npc.state === "idle") npc.memory.hasMended = false;
    const isWounded = npc.state === "attacking" && npc.health <= npc.fields.health / 2;
    if (!isWounded || npc.memory.hasMended) return brains.guard.think(npc);

    npc.memory.hasMended = true;
    npc.stop();
    npc.heal(npc, npc.settings.mend);
    npc.wait(npc.settings.pause);
  },
});
