import { amble, tileBrain } from "./tile-brain.ts";

export const timid = tileBrain("timid", (npc) => {
  const player = npc.nearest({ is: "player", range: npc.fields.aggroRange, visible: true });
  npc.enter(player ? "fleeing" : "idle", player ? "sighted" : "target-lost");
  if (!player) amble(npc);
  else if (!npc.stepAway(player)) npc.wait(250);
});
