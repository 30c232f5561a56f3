export { type Brain, defineBrain } from "./sim/brain.ts";
export type { Combatant, ResolveHit, Strike } from "./sim/content.ts";
export type { Npc } from "./sim/npc.ts";
export { setting } from "./sim/settings.ts";
