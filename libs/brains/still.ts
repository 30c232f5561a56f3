import { defineBrain } from "../sim/brain.ts";

export const still = defineBrain({ name: "still", keepsThreat: false, think: (npc) => npc.watch(0) });
