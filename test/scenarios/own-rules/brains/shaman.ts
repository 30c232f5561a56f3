import { brains, defineBrain, setting } from "droveway";

/** A guard that counts the signals it gets, and casts what they name. */
export default defineBrain({
  name: "shaman",
  settings: { power: setting.number(10) },
  memory: { signals: 0 },
  think(npc) {
    for (const { name, data } of npc.signals) {
      npc.show({ signals: ++npc.memory.signals });
      if (name === "quake") npc.emit("quake", { struck: npc.damageArea(npc, 3, npc.settings.power) });
      if (name === "imp") npc.spawnHelper("imp");
      if (name === "echo") npc.emit("echo", data);
    }
    brains.guard.think(npc);
  },
});
