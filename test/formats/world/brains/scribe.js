export const scribe = {
  name: "scribe",
  memory: { lines: 0 },
  think(npc) {
    npc.memory.lines++;
    npc.show({ mood: "busy" });
    npc.startTimer("ink", 60_000);
    npc.note("wrote", "one line");
    npc.spawnHelper("pet");
    npc.moveTo({ x: 9, y: 4 }, 0.25);
    npc.wait(60_000);
  },
};
