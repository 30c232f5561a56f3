import { brains, defineBrain, type Npc, type ResolveHit, setting } from "../../../libs/index.ts";

/** A guard that at times takes over, to use every part of the API that the built-in brains do not. */
export const warlock = defineBrain({
  name: "warlock",
  settings: { scouts: setting.boolean(false) },
  memory: { casts: 0, heard: [] as unknown[] },
  think(npc) {
    if (npc.settings.scouts) return scout(npc);
    for (const { name, data, from } of npc.signals) {
      if (name === "break") throw new Error("broken on purpose");
      npc.memory.heard = [...npc.memory.heard.slice(-3), [data, from]];
    }
    const target = npc.target();
    if (!target || npc.isTiming("cast")) return brains.guard.think(npc);
    npc.startTimer("cast", 300 + npc.random() * 900);
    npc.show({ casts: ++npc.memory.casts });
    const around = npc.all({ box: 6 });
    npc.emit("cast", {
      ...npc.memory,
      around: around.map((one) => [one.id, one.health, one.state, one.shown]),
    });
    npc.damageArea(target, 3, 4);
    for (const other of around.slice(0, 2)) npc.signal(other, "hello", npc.memory.casts);
    if (npc.helpers.length < 2) npc.spawnHelper("chaser", npc.random() < 0.5 ? target : undefined);
    if (npc.health < npc.fields.health) npc.heal(npc, 3);
  },
});

/** Puts all that it sees in each tick into the hash, so that a ghost missing at the edge of sight shows. */
function scout(npc: Npc) {
  const sum = npc.all({}).reduce((sum, { x, y, health, state }) => sum + x * y + health + state.length, 0);
  npc.emit("seen", sum);
  npc.roam();
  npc.watch(0, 50);
}

export const resolveHit: ResolveHit = ({ source, target, amount, random }) => {
  if (random() < 0.002) throw new Error("broken on purpose");
  const dealt = amount - Number(target.data.armour ?? 0) + (source.health % 2);
  return random() < 0.2 ? { amount: 2 * dealt, tags: ["critical"] } : dealt;
};
